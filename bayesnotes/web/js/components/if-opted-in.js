// A hidden part of a page, which shows once the student has opted in to the optional chapters.

import { hasOptedIn } from "../coach/scope.js";
import { hasProgress, onProgress, readProgress } from "../progress/store.js";

/** @param {HTMLElement} element */
export function mount(element) {
  const draw = () => (element.hidden = !(hasProgress() && hasOptedIn(readProgress())));
  onProgress(draw);
  draw();
}
