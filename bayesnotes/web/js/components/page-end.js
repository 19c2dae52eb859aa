// The end of a lecture page.

import { watchReading } from "../coach/reading.js";

/** @param {HTMLElement} element */
export function mount(element) {
  watchReading(/** @type {HTMLElement} */ (element.parentElement));
}
