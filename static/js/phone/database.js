// The worker's IndexedDB: `texts` for games, and `files` for Python and the compiled app.

// Raise this number with any change to what is stored. The browser then keeps an older Companion from opening it.
const FORMAT = 2;
const STAMP = "stamp"; // the key of a count of writes, by which a tab notices that another has written

export class StorageError extends Error {}

const ERROR_MESSAGES = {
  QuotaExceededError: "This phone's storage is full. Free some space and try again.",
  VersionError: "This phone's games were kept by a newer Companion. Update this one to open them.",
};
const REFUSED = "This browser refuses to store anything. Allow site data, or leave private browsing.";

let opened = null;

function open() {
  opened ??= new Promise((resolve, reject) => {
    // Each path has its own database, since a host may have several copies of the site.
    const request = indexedDB.open(`companion ${new URL("../../../../", import.meta.url).pathname}`, FORMAT);
    // An older database keeps its stores. Python migrates each game in them when it is first opened.
    request.onupgradeneeded = ({ oldVersion }) => {
      if (!oldVersion) for (const name of ["texts", "files"]) request.result.createObjectStore(name);
    };
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      request.result.onclose = () => (opened = null);
      // A newer Companion in another tab waits until this connection is closed.
      request.result.onversionchange = () => (request.result.close(), (opened = null));
      resolve(request.result);
    };
  });
  return opened;
}

/** Runs `work` in a transaction, and resolves once it is on disk. `work` may return a getter for the result. */
async function transact(name, mode, work) {
  try {
    const transaction = (await open()).transaction(name, mode, { durability: "strict" });
    return await new Promise((resolve, reject) => {
      const result = work(transaction.objectStore(name), (error) => (reject(error), transaction.abort()));
      transaction.oncomplete = () => resolve(result?.());
      transaction.onabort = () => reject(transaction.error);
    });
  } catch (error) {
    opened = null;
    throw new StorageError(ERROR_MESSAGES[error?.name] ?? REFUSED);
  }
}

const get = (name, key) =>
  transact(name, "readonly", (store) => {
    const request = store.get(key);
    return () => request.result;
  });

export const readStamp = async () => (await get("texts", STAMP)) ?? 0;
export const readFile = (name) => get("files", name);
export const writeFile = (name, value) => transact("files", "readwrite", (store) => void store.put(value, name));

/** Resolves with a folder's names and its texts, each joined by line breaks. */
export const readFolder = (folder) =>
  transact("texts", "readonly", (store) => {
    const range = IDBKeyRange.bound(`${folder}/`, `${folder}/\uffff`);
    const [keys, texts] = [store.getAllKeys(range), store.getAll(range)];
    return () => [keys.result.map((key) => key.slice(folder.length + 1)).join("\n"), texts.result.join("\n")];
  });

/** Stores all of the writes or none. Resolves with false if another tab has written since `stamp`. */
export const commit = (writes, stamp) =>
  transact("texts", "readwrite", (store, abort) => {
    const request = store.get(STAMP);
    const isCurrent = () => (request.result ?? 0) === stamp;
    request.onsuccess = () => {
      if (!isCurrent()) return;
      try {
        for (const [key, text] of Object.entries(writes)) {
          if (text === null) store.delete(key);
          else store.put(text, key);
        }
        store.put(stamp + 1, STAMP);
      } catch (error) {
        abort(error);
      }
    };
    return isCurrent;
  });
