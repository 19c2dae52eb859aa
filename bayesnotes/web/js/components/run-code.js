// Offers to change and run the code block above. The editor loads on first use, or for a kept draft.

import { draftsOf } from "../code/drafts.js";

/** @type {(place: Element) => string[]} */
const programOf = (place) => JSON.parse(place.getAttribute("data-program") ?? "");

/** @param {HTMLElement} place */
function draftAt(place) {
  const places = [...document.querySelectorAll(".bn-run")];
  const originals = places.map((it) => programOf(it).at(-1)?.trimEnd() ?? "");
  return draftsOf(originals)[places.indexOf(place)];
}

/** @param {HTMLElement} place */
export function mount(place) {
  const button = document.createElement("button");
  button.type = "button";
  button.className = "bn-button";
  button.textContent = "Change and run";
  const notice = document.createElement("span");
  notice.className = "bn-hint";
  notice.setAttribute("role", "status");

  async function open() {
    try {
      const { openEditor } = await import("../python/editor.js");
      if (button.isConnected) openEditor(place, programOf(place), draftAt(place));
    } catch (error) {
      console.error(error);
      notice.textContent = " The editor could not be loaded. Check your connection and reload.";
    }
  }

  button.addEventListener("click", open);
  place.replaceChildren(button, notice);
  return draftAt(place) && open();
}
