// Stores a player's last page, to show after a reload with no server. Only the referee's phone can play offline.

import { gameAt } from "../common/addresses.js";
import { element } from "../common/dom.js";
import { recall, remember } from "../common/storage.js";

const currentSeat = () => gameAt() && `${gameAt().id} ${gameAt().seat}`;

export function storeLastView() {
  const game = document.querySelector("#game:not([data-may-hold])");
  if (game) remember("last view", { seat: currentSeat(), html: game.querySelector("main").innerHTML });
}

export function showLastView() {
  const stored = recall("last view");
  if (!stored || stored.seat !== currentSeat()) return;
  const note = element("p", { className: "note", role: "status" });
  note.textContent = "Out of date: this is what the game showed last. It catches up when the server is back.";
  const main = document.querySelector("main");
  main.innerHTML = stored.html; // this is safe, since the server wrote it
  for (const control of main.querySelectorAll("a, form, button")) control.inert = true;
  main.prepend(note);
}
