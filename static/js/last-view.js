// A player's phone cannot play alone. Reloaded with the server away, it shows what it showed last.

import { gameAt, recall, remember } from "./place.js";

const seatHere = () => gameAt() && `${gameAt().id} ${gameAt().seat}`;

export function keepLastView() {
  const game = document.querySelector("#game:not([data-may-hold])");
  if (game) remember("last view", { seat: seatHere(), html: game.querySelector("main").innerHTML });
}

export function showLastView() {
  const kept = recall("last view");
  if (!kept || kept.seat !== seatHere()) return;
  const note = Object.assign(document.createElement("p"), { className: "note", role: "status" });
  note.textContent = "Out of date: this is what the game showed last. It catches up when the server is back.";
  const main = document.querySelector("main");
  main.innerHTML = kept.html; // the server's own HTML
  for (const control of main.querySelectorAll("a, form, button")) control.inert = true;
  main.prepend(note);
}
