// Makes the page match new HTML by changing only what differs, so that typing, focus and scroll stay.
//
// Only attributes are copied. A browser ignores them on a control that the user has touched.

// The user or a script sets these attributes, and the server knows nothing of them.
const BROWSER_ATTRIBUTES = new Set(["open", "aria-disabled", "inputmode"]);

function keyOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  // On a form, a field named "id" would hide `node.id`.
  const [id, name] = [node.getAttribute("id"), node.getAttribute("name")];
  const choice = node.matches("[type=radio], [type=checkbox]") ? node.value : "";
  return id ? `${node.nodeName}#${id}` : `${node.nodeName} ${name} ${choice}`;
}

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  // A script fills an element that is marked `data-ours`.
  if (old.hasAttribute("data-ours") && fresh.hasAttribute("data-ours")) return;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !BROWSER_ATTRIBUTES.has(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !BROWSER_ATTRIBUTES.has(name)) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}

function morphChildren(old, fresh) {
  const unmatched = new Map();
  for (const node of old.childNodes) {
    const key = keyOf(node);
    unmatched.set(key, [...(unmatched.get(key) ?? []), node]);
  }
  const pairs = [...fresh.childNodes].map((node) => [unmatched.get(keyOf(node))?.shift(), node]);
  for (const unused of [...unmatched.values()].flat()) unused.remove();

  // Moving a node costs it the focus, so text nodes are moved and elements stay in place where they can.
  let cursor = old.firstChild;
  for (const [kept, node] of pairs) {
    while (kept?.nodeType === Node.ELEMENT_NODE && cursor && cursor !== kept && cursor.nodeType !== Node.ELEMENT_NODE) {
      const text = cursor;
      cursor = cursor.nextSibling;
      text.remove();
    }
    if (kept && kept === cursor) cursor = cursor.nextSibling;
    else old.insertBefore(kept ?? node, cursor);
    if (kept) morph(kept, node);
  }
}
