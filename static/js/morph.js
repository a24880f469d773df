// Makes the page match new HTML by changing only what differs, so that typing, focus and scroll stay.
//
// Only attributes are copied. A browser ignores them on a control that the user has touched.

// What the user or a script has set, which the server knows nothing of.
const OURS = new Set(["open", "aria-disabled", "inputmode"]);

function keyOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  // Not `node.id`: on a form, a field of that name would hide it.
  const [id, name] = [node.getAttribute("id"), node.getAttribute("name")];
  const choice = node.matches("[type=radio], [type=checkbox]") ? node.value : "";
  return id ? `${node.nodeName}#${id}` : `${node.nodeName} ${name} ${choice}`;
}

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.hasAttribute("data-ours") && fresh.hasAttribute("data-ours")) return;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !OURS.has(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !OURS.has(name)) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}

function morphChildren(old, fresh) {
  const spare = new Map();
  for (const node of old.childNodes) {
    const key = keyOf(node);
    spare.set(key, [...(spare.get(key) ?? []), node]);
  }
  const pairs = [...fresh.childNodes].map((node) => [spare.get(keyOf(node))?.shift(), node]);
  for (const unused of [...spare.values()].flat()) unused.remove();

  // Moving a node costs it the focus, so text makes way and elements stay where they can.
  let at = old.firstChild;
  for (const [kept, node] of pairs) {
    while (kept?.nodeType === Node.ELEMENT_NODE && at && at !== kept && at.nodeType !== Node.ELEMENT_NODE) {
      const text = at;
      at = at.nextSibling;
      text.remove();
    }
    if (kept && kept === at) at = at.nextSibling;
    else old.insertBefore(kept ?? node, at);
    if (kept) morph(kept, node);
  }
}
