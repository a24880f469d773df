// Brings in the code for playing alone, only on a phone that has it or a seat that may.

import { alone, needsPhone, recall } from "./place.js";

const wanted = alone || recall("offline") === "installed" || !!document.querySelector("[data-may-hold]");

// The server's page shows the game as it no longer is.
if (wanted && needsPhone()) document.documentElement.setAttribute("data-opening", "");

/** The module, or null. */
export const phone = wanted ? import("./phone/phone.js").catch(() => null) : Promise.resolve(null);
