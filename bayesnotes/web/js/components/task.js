// Offers an answer form before each solution of a lecture's task. The forms load on first use.

import { withHelp } from "../progress/records.js";
import { updateProgress } from "../progress/store.js";

/** @param {HTMLElement} block */
export function mount(block) {
  /** @type {Map<string, HTMLElement>} */
  const places = new Map();
  let started = false;

  /** @param {string} text */
  const say = (text) => places.forEach((place) => (place.textContent = text));

  async function start() {
    if (started) return;
    started = true;
    say("Loading…");
    try {
      const { addForms } = await import("../task/lecture.js");
      await addForms(block, places);
    } catch (error) {
      console.error(error);
      say("The form could not be loaded. Check your connection and reload the page.");
    }
  }

  for (const solution of block.querySelectorAll(":scope > details.solution[id]")) {
    const label = solution.id.slice(block.id.length + 1);
    const fold = document.createElement("details");
    const summary = document.createElement("summary");
    const place = document.createElement("div");
    fold.className = "bn-try";
    fold.dataset.part = label;
    summary.textContent = `Answer (${label}), or get a hint`;
    fold.append(summary, place);
    fold.addEventListener("toggle", start);
    solution.addEventListener("toggle", () => updateProgress(({ tasks }) => {
      tasks[block.id] = withHelp(tasks[block.id], label, Date.now());
    }));
    places.set(label, place);
    solution.before(fold);
  }
}
