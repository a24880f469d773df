// Saves a game's files through the share sheet in an installed iOS app. Anywhere else they are plain downloads.

import { hideNotice, showNoticeWithOk } from "../common/notices.js";
import { canShare, shareLinks } from "../common/share.js";

// Each is the end of a link's address, and the type and suffix of its file.
const FILES = [
  ["export", "application/json", ".json"],
  [".html", "text/html", ".html"],
  [".md", "text/markdown", ".md"],
  [".zip", "application/zip", ".zip"],
];

function showStatus(text) {
  hideNotice("save");
  if (text) showNoticeWithOk("save", text);
}

for (const [end, type, suffix] of FILES) {
  // Only iOS has `standalone`. Chrome says that it can share JSON, and then refuses to.
  if (navigator.standalone && canShare(`game${suffix}`, type)) {
    shareLinks(`a[download][href$="${end}"]`, { name: "file", type, suffix: () => suffix, advice: "Try again." }, showStatus);
  }
}
