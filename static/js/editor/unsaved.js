// What is typed and not yet saved outlives a reload and a closed tab. Each tab keeps its own.

// `crypto.randomUUID` is missing on plain HTTP.
const newName = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
const prefix = () => `unsaved ${location.pathname} `;
let tab = newName();

function attempt(work) {
  try {
    return work();
  } catch {
    return null; // storage is full or refused
  }
}

/** Whether it could be kept. `null` forgets. */
export const keep = (draft) =>
  !!attempt(() => {
    if (draft) localStorage.setItem(prefix() + tab, JSON.stringify({ ...draft, at: Date.now() }));
    else localStorage.removeItem(prefix() + tab);
    sessionStorage.setItem("editor tab", tab);
    return true;
  });

/** This tab's from before a reload, or else the latest of another's. It becomes this tab's. */
export const take = () =>
  attempt(() => {
    const before = prefix() + sessionStorage.getItem("editor tab");
    const names = Object.keys(localStorage).filter((name) => name.startsWith(prefix()));
    const read = (name) => JSON.parse(localStorage.getItem(name));
    const name = names.includes(before) ? before : names.sort((a, b) => read(b).at - read(a).at)[0];
    if (!name) return null;
    const draft = read(name);
    // A duplicated tab starts with its original's name.
    tab = newName();
    if (keep(draft)) localStorage.removeItem(name);
    return draft;
  });
