// Ticks off a route's links as the student does what they lead to, and each step once all its links are.

import { hasProgress, onProgress, readProgress } from "../progress/store.js";
import { siteUrl } from "../site.js";

/** @param {HTMLElement} element */
export async function mount(element) {
  async function draw() {
    if (!hasProgress() && !element.querySelector(".bn-ticked")) return;
    const [{ isDone }, course] = await Promise.all([
      import("../coach/route.js"),
      import("../coach/next-view.js").then(({ loadCourse }) => loadCourse()),
    ]);
    const progress = readProgress();
    for (const step of element.querySelectorAll("li")) {
      const ticks = [...step.querySelectorAll("a")].map((link) =>
        link.classList.toggle("bn-ticked", isDone(link.href.slice(siteUrl("").length), course, progress, Date.now())),
      );
      step.classList.toggle("bn-ticked", ticks.length > 0 && ticks.every(Boolean));
    }
  }

  onProgress(() => draw().catch(console.warn));
  await draw().catch(console.warn); // the route can be followed without its ticks
}
