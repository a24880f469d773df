// Shrinks a picture before it is sent. Drawing it turns it upright, and leaves its location and other data behind.

import { element } from "../common/dom.js";

// These repeat companion/engine/pictures.py and companion/web/picture_uploads.py.
const LONGEST_SIDE = 1600;
const LARGEST_FILE = 500 * 1024;
const MOST_PIXELS = 52_000_000;

const QUALITIES = [0.85, 0.7, 0.55];
const UNREADABLE = "That is not a picture that can be read. Choose a JPEG, PNG, WebP or GIF file.";
const TOO_LARGE = `That picture unpacks too large: the limit is ${MOST_PIXELS / 1e6} million pixels.`;

const load = (src) =>
  new Promise((resolve, reject) => {
    const image = element("img", { onload: () => resolve(image), onerror: () => reject(new Error(UNREADABLE)), src });
  });

function draw(image, side) {
  const scale = Math.min(1, side / Math.max(image.naturalWidth, image.naturalHeight));
  const [width, height] = [image.naturalWidth, image.naturalHeight].map((each) => Math.round(each * scale) || 1);
  const canvas = element("canvas", { width, height });
  // A JPEG has no transparency, so what was clear becomes the white of paper.
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "white", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(image, 0, 0, width, height);
  return canvas;
}

/** Resolves with a picture as a small JPEG. It rejects with an error whose message is for the user. */
export async function shrink(file) {
  const address = URL.createObjectURL(file);
  try {
    const image = await load(address);
    if (image.naturalWidth * image.naturalHeight > MOST_PIXELS) throw new Error(TOO_LARGE);
    for (let side = LONGEST_SIDE; ; side *= 0.8) {
      const canvas = draw(image, side);
      for (const quality of QUALITIES) {
        const jpeg = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", quality));
        if (!jpeg) throw new Error(UNREADABLE);
        if (jpeg.size <= LARGEST_FILE) return jpeg;
      }
    }
  } finally {
    URL.revokeObjectURL(address);
  }
}
