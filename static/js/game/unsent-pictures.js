// Keeps each picture that is chosen but not yet sent. Its form, its draft and its tap hold only its key, since
// localStorage has no room for pictures.

import { ROOT } from "../common/addresses.js";

const STORE = "pictures";
const KEPT_MS = 30 * 24 * 60 * 60 * 1000; // as long as unsent typing

// Each picture of this page, as the promise of its Blob, by its key.
const inMemory = new Map();

/** Runs `work` on the store, and resolves with its request's result. The open page does without a store that fails. */
function transact(mode, work) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(`companion unsent ${ROOT.pathname}`);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = reject;
    opening.onsuccess = () => resolve(opening.result);
  })
    .then((database) =>
      new Promise((resolve, reject) => {
        const transaction = database.transaction(STORE, mode, { durability: "strict" });
        const request = work(transaction.objectStore(STORE));
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = reject;
      }).finally(() => database.close()),
    )
    .catch(() => undefined);
}

/** Keeps the picture that `shrinking` resolves with, and returns its key at once. Keys are in the order of time. */
export function keepPicture(shrinking) {
  const key = String(Date.now());
  const store = async (picture) => {
    const bytes = await picture.arrayBuffer(); // Safari's private windows store no Blob.
    await transact("readwrite", (all) => {
      all.delete(IDBKeyRange.upperBound(String(Date.now() - KEPT_MS)));
      return all.put(bytes, key);
    });
    return picture;
  };
  inMemory.set(key, shrinking.then(store).catch(() => null));
  return key;
}

/** Resolves with the picture that is kept under a key, or with null. */
export async function keptPicture(key) {
  if (inMemory.has(key)) return inMemory.get(key);
  const bytes = await transact("readonly", (all) => all.get(key));
  return bytes ? new Blob([bytes], { type: "image/jpeg" }) : null;
}

export function forgetPicture(key) {
  inMemory.delete(key);
  transact("readwrite", (all) => all.delete(key));
}
