// Lets the reader change the base rate in the picture that snippets/pictures/population.md draws.

import { scrollGuard } from "../explore/gestures.js";

/** @type {(part: number, whole: number) => string} */
const percent = (part, whole) => `${(100 * part) % whole ? "≈ " : ""}${Math.round((100 * part) / whole)}%`;

/**
 * @param {HTMLElement} element
 * @param {HTMLInputElement} slider
 * @param {number} prior
 */
function draw(element, slider, prior) {
  const people = Number(element.dataset.people);
  // A step of the slider is one column of the picture, so rounding removes only floating-point error.
  const ill = Math.round(people * prior);
  const truePositives = Math.round(ill * Number(element.dataset.ifIll));
  const falsePositives = Math.round((people - ill) * Number(element.dataset.ifHealthy));
  const positives = truePositives + falsePositives;
  const texts = {
    truePositives,
    falsePositives,
    positives,
    falseNegatives: ill - truePositives,
    trueNegatives: people - ill - falsePositives,
    prior: percent(ill, people),
    posterior: percent(truePositives, positives),
  };
  for (const [name, text] of Object.entries(texts)) {
    for (const place of element.querySelectorAll(`[data-text=${name}]`)) place.textContent = String(text);
  }
  for (const [name, share] of Object.entries({ prior, posterior: truePositives / positives })) {
    for (const shape of element.querySelectorAll(`[data-width=${name}]`)) {
      shape.setAttribute("width", `${100 * share}%`);
    }
  }
  slider.valueAsNumber = prior;
  slider.setAttribute("aria-valuetext", `${texts.prior}, posterior ${texts.posterior}`);
}

/** @param {HTMLElement} element */
export function mount(element) {
  const slider = /** @type {HTMLInputElement} */ (element.querySelector("input"));
  const unlessScrolling = scrollGuard(element);
  let prior = slider.valueAsNumber;
  slider.addEventListener("input", () => {
    const wanted = slider.valueAsNumber;
    if (!unlessScrolling(() => draw(element, slider, (prior = wanted)))) slider.valueAsNumber = prior;
  });
  draw(element, slider, prior);
  slider.disabled = false;
}
