// Messages in the dock. None of them is a dialog, and none takes the focus.

export function showError(text) {
  document.getElementById("error").textContent = text;
}

export function hideNotice(name) {
  document.getElementById(`notice-${name}`)?.remove();
}

export function showNotice(name, text, label, onTap) {
  if (document.getElementById(`notice-${name}`)) return;
  const notice = Object.assign(document.createElement("div"), { id: `notice-${name}`, className: "note split" });
  notice.setAttribute("role", "status");
  notice.append(Object.assign(document.createElement("span"), { textContent: text }));
  if (label) {
    const button = Object.assign(document.createElement("button"), { textContent: label, className: "button small" });
    button.addEventListener("click", onTap);
    notice.append(button);
  }
  document.getElementById("notices").append(notice);
}

export function showInTouch(inTouch) {
  document.documentElement.toggleAttribute("data-out-of-touch", !inTouch);
  if (inTouch) hideNotice("unreachable");
}

export function offerUpdateTo(version) {
  if (version !== document.body.dataset.version) {
    showNotice("update", "A new version of Companion is ready.", "Update", () => location.reload());
  }
}
