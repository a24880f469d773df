// Saving the game as a file in an installed iOS app. Anywhere else it is a plain download.

import { hideNotice, showNotice } from "./notices.js";
import { canShare, shareLinks } from "./share.js";

const SAVED_GAME = { what: "file", type: "application/json", ending: () => ".json", advice: "Try again." };

function say(text) {
  hideNotice("save");
  if (text) showNotice("save", text, "OK", () => hideNotice("save"));
}

// Only iOS has `standalone`. Chrome says that it can share JSON, and then refuses to.
if (navigator.standalone && canShare("game.json", SAVED_GAME.type)) shareLinks("a[download]", SAVED_GAME, say);
