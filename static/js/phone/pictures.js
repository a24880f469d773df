// Shows a game's pictures from the phone's own copy, on a page that the phone made or when the server fails to.

import { askPython, copyAt } from "./answers.js";
import { engine } from "./engine.js";
import { fileIn } from "./files.js";

// The promise of each picture's local address, by its address on the server. It gives null if the phone lacks it.
const loaded = new Map();

async function load(address) {
  const { result } = await askPython(address);
  if (result?.file_name) return URL.createObjectURL(fileIn(result));
  loaded.delete(address);
  return null;
}

async function showFromPhone(image) {
  const named = image.dataset.picture;
  const address = new URL(named, location.href).href;
  if (!copyAt(address)) return;
  if (!loaded.has(address)) loaded.set(address, load(address));
  const source = await loaded.get(address);
  // A live update may have given the element another picture.
  if (source && image.dataset.picture === named && image.src !== source) image.src = source;
}

async function showMissing() {
  const isMissing = (image) => !image.src || (image.complete && !image.naturalWidth && image.currentSrc);
  // They are asked for one at a time, so that no tap waits behind them all.
  for (const image of [...document.querySelectorAll("[data-picture]")].filter(isMissing)) await showFromPhone(image);
}

addEventListener("error", ({ target }) => target.dataset?.picture && showFromPhone(target), true);
addEventListener("shown", showMissing);
engine.addEventListener("synced", showMissing);
