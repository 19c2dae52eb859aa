// Loads the next step only once there is progress to base it on.

import { hasProgress, onProgress } from "../progress/store.js";

/**
 * Leaves the element empty if it cannot load: every page has other ways on.
 * @param {HTMLElement} element
 * @param {(coach: typeof import("./next.js"), ...given: Parameters<typeof import("./next.js").nextStep>) =>
 *   import("./next.js").Step | undefined} choose
 */
export function offerNextStep(element, choose = ({ nextStep }, ...given) => nextStep(...given)) {
  async function start() {
    if (!hasProgress()) return;
    stop();
    const [coach, { showNextStep }] = await Promise.all([import("./next.js"), import("./next-view.js")]);
    await showNextStep(element, (...given) => (hasProgress() ? choose(coach, ...given) : undefined));
  }
  const stop = onProgress(() => start().catch(console.warn));
  start().catch(console.warn);
  return element;
}
