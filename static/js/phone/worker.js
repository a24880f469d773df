// The worker that runs the app's Python, one call at a time. It replies to a call only once its writes are stored.

import { StorageError, commit, readFolder, readStamp } from "./database.js";
import * as extras from "./extras.js";
import { start } from "./python.js";

const NO_PDF_WRITER = "This phone has yet to download the part that makes PDFs. Use Print, or try again with a signal.";

let [phone, python, extrasAddress] = [null, null, null];
let stamp = null; // the database's count of writes when Python last read it
let queue = Promise.resolve();

/** Calls Python. The call is repeated if Python needs a folder loaded, or if another tab wrote in the meantime. */
async function call(message) {
  for (;;) {
    const stored = await readStamp();
    if (stored !== stamp) phone.forget();
    stamp = stored;
    const { load, writes, ...reply } = JSON.parse(phone.call(JSON.stringify(message)));
    if (load) {
      phone.load(load, ...(await readFolder(load)));
    } else if (!writes || !Object.keys(writes).length) {
      return reply;
    } else {
      stamp = null; // if the commit fails, Python must forget what it holds
      if (await commit(writes, stored)) {
        stamp = stored + 1;
        return { ...reply, wrote: true };
      }
    }
  }
}

async function replyTo(message) {
  if (message.call === "start") {
    ({ phone, python, extrasAddress } = await start(message, (progress) => postMessage(progress)));
    return call({ call: "look" });
  }
  if (message.call === "keep_extras") return { result: await extras.keep(extrasAddress) };
  const isForPdf = message.address?.split("?")[0].endsWith(".pdf");
  if (isForPdf && !(await extras.unpack(python, extrasAddress))) return { error: NO_PDF_WRITER };
  // A workbook is a ZIP file, which starts with these letters in Base64. Python says so if it lacks the library.
  if (message.file?.startsWith("UEsD")) await extras.unpack(python, extrasAddress);
  return call(message);
}

async function answer({ number, message }) {
  try {
    postMessage({ number, ...(await replyTo(message)) });
  } catch (error) {
    if (error instanceof StorageError) return postMessage({ number, error: error.message, storage: true });
    console.warn(error);
    postMessage({ number, broken: true, cause: String(error) });
  }
}

addEventListener("message", ({ data }) => {
  // No tap should wait for a download.
  if (data.message.call === "keep_extras") queue.then(() => answer(data));
  else queue = queue.then(() => answer(data));
});
