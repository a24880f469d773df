// Keeps the libraries that write PDFs and read workbooks, and gives them to Python when one is first needed.
// They are stored under the name "pdf", as earlier versions stored theirs.

import { readFile, writeFile } from "./database.js";

const FOLDER = "/extras";
const TIMEOUT_MS = 60_000;

let unpacked = false;

/** Downloads the libraries unless they are stored already. Resolves with whether the phone has any. */
export async function keep(address) {
  const stored = await readFile("pdf address");
  if (stored === address) return true;
  try {
    const reply = await fetch(address, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    // This also throws for what is not the archive, such as a guest network's login page.
    await writeFile("pdf", await new Response(reply.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
    await writeFile("pdf address", address);
    return true;
  } catch {
    return !!stored; // those of an earlier version will do
  }
}

/** Makes the libraries importable. Resolves with false if they are neither stored nor within reach. */
export async function unpack(python, address) {
  if (unpacked) return true;
  if (!(await readFile("pdf address")) && !(await keep(address))) return false;
  python.unpackArchive(await readFile("pdf"), "tar", { extractDir: FOLDER });
  python.runPython(`import sys; sys.path.append("${FOLDER}")`);
  return (unpacked = true);
}
