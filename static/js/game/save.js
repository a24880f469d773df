// Saves the game as a file through the share sheet in an installed iOS app. Anywhere else it is a plain download.

import { hideNotice, showNoticeWithOk } from "../common/notices.js";
import { canShare, shareLinks } from "../common/share.js";

const SAVED_GAME = { name: "file", type: "application/json", suffix: () => ".json", advice: "Try again." };

function showStatus(text) {
  hideNotice("save");
  if (text) showNoticeWithOk("save", text);
}

// Only iOS has `standalone`. Chrome says that it can share JSON, and then refuses to.
if (navigator.standalone && canShare("game.json", SAVED_GAME.type)) shareLinks("a[download]", SAVED_GAME, showStatus);
