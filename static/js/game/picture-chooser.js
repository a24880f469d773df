// Works the control that adds a picture to a form: it shrinks the picture, keeps it, and shows it until it is sent.

import { element } from "../common/dom.js";
import { addError, clearErrors } from "./errors.js";
import { shrink } from "./shrinking.js";
import { forgetPicture, keepPicture, keptPicture } from "./unsent-pictures.js";

const BUTTON = "picture chooser"; // A new choice clears the error of the last.
const keyControl = (chooser) => chooser.querySelector("[name=_chosen]");

function type(control, value) {
  control.value = value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
}

function setKey(chooser, key) {
  type(keyControl(chooser), key);
  showChosen(chooser);
}

function remove(chooser) {
  forgetPicture(keyControl(chooser).value);
  type(chooser.querySelector("[name=words]"), "");
  setKey(chooser, "");
  chooser.querySelector("[type=file]").focus();
}

async function showChosen(chooser) {
  const [key, container] = [keyControl(chooser).value, chooser.querySelector(".chosen-picture")];
  if (key === (container.dataset.key ?? "")) return;
  container.dataset.key = key;
  URL.revokeObjectURL(container.querySelector("img")?.src);
  container.replaceChildren(...(key ? ["Shrinking the picture…"] : []));
  const picture = key && (await keptPicture(key));
  if (!key || key !== container.dataset.key) return;
  if (!picture) return setKey(chooser, "");
  const onclick = () => remove(chooser);
  container.replaceChildren(
    element("img", { src: URL.createObjectURL(picture), alt: "The picture to be sent" }),
    element("button", { type: "button", className: "link", textContent: "Leave it out", onclick }),
  );
}

addEventListener("change", ({ target }) => {
  const chooser = target.closest(".picture-chooser");
  if (!chooser || !target.files?.length) return;
  clearErrors({ at: Date.now(), button: BUTTON });
  const [file, earlier] = [target.files[0], keyControl(chooser).value];
  const shrinking = shrink(file);
  setKey(chooser, keepPicture(shrinking));
  shrinking
    .catch((error) => {
      addError(error.message, { button: BUTTON });
      setKey(chooser, earlier);
    })
    .finally(() => (target.value = "")); // The same file can then be chosen again.
});

addEventListener("shown", () => document.querySelectorAll(".picture-chooser").forEach(showChosen));
