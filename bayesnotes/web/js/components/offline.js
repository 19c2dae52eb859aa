// The "Save for offline" control. The build writes the site's size into data-megabytes.

import { removeCopy, saveCopy, watchCopy } from "../offline/copy.js";

const BLOCKED =
  "This browser does not allow saving here. It needs an https address, cookies allowed for this site, and a window that is not private.";
const LOST = "The connection was lost. Try again, and saving continues where it stopped.";
/** @type {Record<string, string>} by the name of the error */
const FAILURES = {
  QuotaExceededError: "There is not enough free space on this device. Free some and try again.",
  DataError: "The site sent a wrong file, perhaps because it is being updated. Try again later.",
  SecurityError: BLOCKED,
  NotSupportedError: BLOCKED,
};

/** @type {(state: import("../offline/copy.js").State, size: string) => [string, string]} */
function wording(state, size) {
  switch (state.stage) {
    case "unsaved":
      return ["Save for offline", `Takes about ${size} on this device.`];
    case "removed":
      return ["Save for offline", "The copy is removed. Your progress is kept."];
    case "saving":
      return ["Saving…", `Saving about ${size}. You can keep reading.`];
    case "saved":
      return [
        "Remove offline copy",
        `Saved${state.python ? ", with Python" : ""}. These notes now work without a network.`,
      ];
    case "failed":
      return ["Save for offline", `Not saved. ${FAILURES[state.cause] ?? LOST}`];
  }
}

function remove() {
  const question = "You are offline, so the notes will not open until you are online. Remove them?";
  if (navigator.onLine || confirm(question)) removeCopy();
}

/** @param {HTMLElement} element */
export async function mount(element) {
  const { megabytes } = element.dataset;
  if (!megabytes) return; // a preview, or the page for a wrong address

  const button = Object.assign(document.createElement("button"), { className: "bn-button" });
  const bar = Object.assign(document.createElement("progress"), { ariaLabel: "Saved so far" });
  const status = Object.assign(document.createElement("p"), { ariaLive: "polite" });

  await watchCopy((state) => {
    const [label, message] = wording(state, `${megabytes}\u00a0MB`);
    if (button.textContent !== label) button.textContent = label;
    if (status.textContent !== message) status.textContent = message;
    status.className = state.stage === "failed" ? "bn-notice bn-notice--wrong" : "";
    button.classList.toggle("bn-button--primary", state.stage !== "saved" && !element.closest("footer"));
    // Not `disabled`, which would take the keyboard's focus away.
    button.ariaDisabled = String(state.stage === "saving");
    if (state.stage === "saving") button.onclick = null;
    else button.onclick = state.stage === "saved" ? remove : saveCopy;
    bar.hidden = state.stage !== "saving";
    if (state.stage === "saving") bar.value = state.share;
  });
  element.replaceChildren(button, bar, status);
}
