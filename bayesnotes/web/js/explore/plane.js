// The plane explorer: its controls, and its results in words.

import { least } from "d3-array";
import { html } from "lit-html";
import { bayesError, covariance, logOdds, shapeOf } from "../model/plane.js";
import { Explorer, table } from "./explorer.js";
import { onGrab } from "./gestures.js";
import { rounded } from "./numbers.js";
import { handles, planePanel, regions } from "./plane-panel.js";
import { KEYS, PARTS, PRIOR, VIEW, checked, gaussianOf, readPair, valuesOf, writePair } from "./plane-setting.js";

/** @import { Gaussian, Pair } from "../model/plane.js" */

/** A dot can be grabbed from this far, in the picture's units: about 22 px on a phone. */
const GRIP = 0.85;
const TERMS = ["x₁²", "x₁x₂", "x₂²", "x₁", "x₂", ""];

/** @param {HTMLElement} element */
export function start(element) {
  /** @type {Explorer<Pair>} */
  const explorer = new Explorer(element, {
    page: "explore/plane/",
    keys: KEYS,
    panels: {},
    height: 200,
    read: readPair,
    write: writePair,
    scene,
  });
  onGrab(explorer.picture, (pointer) => {
    const from = explorer.chart.pointAt(pointer);
    const dots = explorer.state.gaussians.flatMap((gaussian, y) =>
      handles(gaussian).map((it) => ({ ...it, y, away: Math.hypot(it.at[0] - from[0], it.at[1] - from[1]) })),
    );
    // Of two dots in one place, class 1's lies on top.
    const dot = least(dots.reverse(), ({ away }) => away);
    if (!dot || dot.away > GRIP) return undefined;
    return (next) => {
      const to = explorer.chart.pointAt(next).map((x, n) => dot.at[n] + x - from[n]);
      replace(explorer, dot.y, dot.moved(to));
    };
  });
}

/** @type {(explorer: Explorer<Pair>, y: number, gaussian: Gaussian) => void} */
function replace(explorer, y, gaussian) {
  const { gaussians, prior } = explorer.state;
  explorer.change(checked({ gaussians: gaussians.with(y, gaussian), prior }));
}

/** @param {Explorer<Pair>} explorer */
function scene(explorer) {
  const { state } = explorer;
  const error = bayesError(state);
  const size = error < 1e-4 ? "below 0.0001" : `≈\u00a0${error.toFixed(4)}`;
  return {
    panels: [planePanel(state)],
    alt: "An ellipse for each class in the plane of x₁ and x₂, and the boundary. The result follows.",
    summary: `${boundaryInWords(state)} Bayes error ${size}.`,
    controls: controls(explorer),
  };
}

/** @param {Pair} pair */
function boundaryInWords(pair) {
  const shape = shapeOf(pair);
  const { arcs, outlines } = regions(pair);
  if (!logOdds(pair).some(Boolean)) return "No boundary: the predictions tie everywhere.";
  if (shape === "none") return `No boundary: predict ${outlines.length ? 1 : 0} everywhere.`;
  const article = { ellipse: "an ", "two lines": "" }[String(shape)] ?? "a ";
  const isSeen = arcs.flat().some((point) => point.every((x, n) => Math.abs(x) <= VIEW[n]));
  return `The boundary is ${article}${shape}${isSeen ? "" : ", outside the picture"}.`;
}

/** @param {Pair} pair */
function ruleInWords(pair) {
  const conic = logOdds(pair);
  const terms = conic.flatMap((value, n) => {
    const factor = String(Number(Math.abs(value).toPrecision(4)));
    return value ? `${value < 0 ? "−" : "+"}\u00a0${factor === "1" && TERMS[n] ? "" : factor}${TERMS[n]}` : [];
  });
  const side = terms.join(" ").replace(/^\+\s|^(−)\s/, "$1") || "0";
  const isRounded = conic.some((value) => Math.abs(Number(value.toPrecision(4)) - value) > 1e-11);
  return `Predict 1 iff ${side}\u00a0≥\u00a00${isRounded ? " (rounded)" : ""}.`;
}

/** @param {Explorer<Pair>} explorer */
function controls(explorer) {
  const { state, sliders } = explorer;
  const [zero, one] = state.gaussians;
  const prior = sliders.view({
    ...{ ...PRIOR, value: state.prior },
    set: (value) => explorer.change(checked({ ...state, prior: value })),
  });
  const folds = state.gaussians.map((gaussian, y) => {
    const parts = PARTS.map((part, n) => ({ ...part, of: `of class ${y}`, value: valuesOf(gaussian)[n] }));
    return html`<details class="bn-explorer__fold">
      <summary>Change class ${y}</summary>
      ${sliders.group(parts, (values) => replace(explorer, y, gaussianOf(values)))}
    </details>`;
  });
  const rows = state.gaussians.map((it, y) => [`Class ${y}`, ...covariance(it).map((entry) => rounded(entry))]);
  return html`${prior}
    <div class="bn-explorer__reset">
      <span class="bn-hint">Drag the dots.</span>
      <button class="bn-button" aria-disabled=${!logOdds(state).slice(0, 3).some(Boolean)}
        @click=${() => replace(explorer, 1, { ...zero, mean: one.mean })}>Same covariance</button>
    </div>
    ${folds}
    <details class="bn-explorer__fold">
      <summary>See the rule and the covariances</summary>
      <p>${ruleInWords(state)}</p>
      ${table(["Covariance", "Σ₁₁", "Σ₁₂", "Σ₂₂"], rows)}
    </details>`;
}
