// The next step of a returning student.

import { offerNextStep } from "../coach/offer.js";

/** @param {HTMLElement} element */
export function mount(element) {
  offerNextStep(element);
}
