// Shows messages in the dock, the bar at the foot of the screen. None is a dialog, and none takes the focus.

import { element } from "./dom.js";

export function showError(text) {
  const line = document.getElementById("error");
  hideNotice("error");
  if (!line) showNoticeWithOk("error", text);
  else if (!line.textContent.includes(text)) line.append(element("span", { textContent: text }));
}

export function hideNotice(name) {
  document.getElementById(`notice-${name}`)?.remove();
}

/** Shows a notice, unless one of that name is showing. `buttons` maps each label to what a tap does. */
export function showNotice(name, text, buttons = {}) {
  if (document.getElementById(`notice-${name}`)) return;
  const notice = element("div", { id: `notice-${name}`, className: "note split" });
  notice.setAttribute("role", "status");
  notice.append(element("span", { textContent: text }));
  for (const [label, onclick] of Object.entries(buttons)) {
    notice.append(element("button", { textContent: label, type: "button", className: "button small", onclick }));
  }
  document.getElementById("notices")?.append(notice);
}

export const showNoticeWithOk = (name, text) => showNotice(name, text, { OK: () => hideNotice(name) });

export function offerUpdateTo(version) {
  if (version !== document.body.dataset.version) {
    showNotice("update", "A new version of Companion is ready.", { Update: () => location.reload() });
  }
}
