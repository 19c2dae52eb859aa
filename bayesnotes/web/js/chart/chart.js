// Draws the figures of explain/figure.py in the browser, as plots/ does at build time.

import { minIndex } from "d3-array";
import { html, render } from "lit-html";
import { clamp } from "./figure.js";
import { drawFigure } from "./panels.js";
import { FONT_SIZE, Sheet } from "./sheet.js";

/**
 * @typedef {import("./figure.js").Figure} Figure
 * @typedef {ReturnType<typeof createChart>} Chart
 * @typedef {{clientX: number, clientY: number}} Pointer
 */

const WIDTH = 360;
const NARROWEST = 160;
/** A narrow chart gets a narrower sheet rather than text below 12 px. */
const LEAST_SCALE = 12.1 / FONT_SIZE;
/** A chart wider than this many rem gets a larger sheet rather than larger text. */
const WIDTH_IN_REM = 25;

/**
 * A chart that takes the place of the element's content when first drawn, and follows its width.
 * @param {HTMLElement} element
 */
export function createChart(element) {
  const holder = document.createElement("div");
  holder.className = "bn-chart";
  /** @type {{figure: Figure, alt: string, height?: number} | undefined} */
  let shown;
  /** @type {import("./figure.js").Frame[]} */
  let frames = [];
  let width = WIDTH;

  /** @param {number} pixels 0 while the chart is hidden */
  function sheetWidth(pixels) {
    if (!pixels) return width;
    const rems = pixels / parseFloat(getComputedStyle(document.documentElement).fontSize);
    const widest = Math.round(WIDTH * Math.max(1, rems / WIDTH_IN_REM));
    return clamp(Math.floor(pixels / LEAST_SCALE), NARROWEST, widest);
  }

  function paint() {
    if (!shown) return;
    const sheet = new Sheet(width);
    const drawn = drawFigure(sheet, shown.figure, shown.height && shown.height * Math.max(1, width / WIDTH));
    frames = drawn.frames;
    const picture = html`<svg role="img" aria-label=${shown.alt} font-size=${FONT_SIZE}
      viewBox="0 0 ${width} ${drawn.height}">${sheet.shapes}</svg>`;
    render(picture, holder);
  }

  /** @param {Pointer} pointer */
  function onSheet({ clientX, clientY }) {
    const toScreen = holder.querySelector("svg")?.getScreenCTM();
    if (!toScreen || !holder.clientWidth) return { x: NaN, y: NaN };
    return new DOMPoint(clientX, clientY).matrixTransform(toScreen.inverse());
  }

  /** @type {(pointer: Pointer) => number} The index of the nearest panel. */
  function panelAt(pointer) {
    const { y } = onSheet(pointer);
    return Math.max(0, minIndex(frames, ({ box }) => Math.abs(y - clamp(y, box.top, box.bottom))));
  }

  new ResizeObserver(([{ contentRect }]) => {
    if (sheetWidth(contentRect.width) === width) return;
    width = sheetWidth(contentRect.width);
    // Painting changes the height, which an observer may not do to what it observes.
    requestAnimationFrame(paint);
  }).observe(holder);

  return {
    /**
     * @param {Figure} figure
     * @param {string} alt what the picture shows, for a screen reader
     * @param {{height?: number}} [options] the height of each panel's frame on a sheet 360 wide:
     *   160 for a single panel if left out; about 90 suits a diagram that stays in view
     */
    draw(figure, alt, { height } = {}) {
      if (holder.parentNode !== element) {
        element.replaceChildren(holder);
        width = sheetWidth(holder.clientWidth);
      }
      shown = { figure, alt, height };
      paint();
    },

    panelAt,

    /**
     * The x and y under a pointer, within the axes' ends. NaN while hidden.
     * @param {Pointer} pointer
     * @param {number} [index] of the panel, if not the nearest
     */
    pointAt(pointer, index = panelAt(pointer)) {
      const { x, y } = onSheet(pointer);
      const { box, panel } = frames[index];
      const shares = [(x - box.left) / (box.right - box.left), (box.bottom - y) / (box.bottom - box.top)];
      return [panel.x, panel.y].map(({ low, high }, n) => {
        const share = clamp(shares[n], 0, 1);
        return low * (1 - share) + high * share;
      });
    },
  };
}
