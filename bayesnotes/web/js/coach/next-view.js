// Shows the next step, and keeps it up to date.

import { html, nothing, render } from "lit-html";
import { loadDeck } from "../deck.js";
import { onProgress, readProgress } from "../progress/store.js";
import { loadData, siteUrl } from "../site.js";
import { loadSkills } from "./readiness.js";
import { markRead } from "./reading.js";

/** @returns {Promise<import("./next.js").Course>} */
export async function loadCourse() {
  const [pages, deck, families, skills] = await Promise.all([
    loadData("pages.json"),
    loadDeck(),
    loadData("tasks/index.json"),
    loadSkills(),
  ]);
  return { pages, deck, families, skills };
}

/**
 * @param {HTMLElement} element
 * @param {(...given: Parameters<typeof import("./next.js").nextStep>) => import("./next.js").Step | undefined} choose
 */
export async function showNextStep(element, choose) {
  const course = await loadCourse();
  function draw() {
    const step = choose(course, readProgress(), Date.now());
    render(step ? stepView(step) : nothing, element);
  }
  onProgress(draw);
  document.addEventListener("visibilitychange", draw);
  draw();
}

/** @param {import("./next.js").Step} step */
function stepView({ kind, title, reason, url }) {
  const skip = html`<button aria-label="I have read it" @click=${() => markRead(url)}>I have<br />read it</button>`;
  return html`<span class="bn-next" data-step=${kind} role="group" aria-label="Your next step">
    <a href=${siteUrl(url)}><strong>${title}</strong> <span>${reason}</span></a>
    ${kind === "read" ? skip : nothing}
  </span>`;
}
