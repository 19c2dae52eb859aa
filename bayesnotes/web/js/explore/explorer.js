// What the explorers share: presets, the address, the pinned picture and the announcement.

import { html, nothing, render } from "lit-html";
import { createChart } from "../chart/chart.js";
import { Unreadable } from "../marking/number.js";
import { siteUrl } from "../site.js";
import { choice, refusal } from "./controls.js";
import { Sliders } from "./sliders.js";

/**
 * @typedef {object} Scene
 * @property {import("../chart/figure.js").Panel[]} panels
 * @property {string} alt
 * @property {string} summary the result in a sentence or two
 * @property {string} [reading] the second panel in words
 * @property {unknown} controls
 */
/**
 * @template State
 * @typedef {object} Subject
 * @property {string} page
 * @property {string[]} keys of its address, besides `show`
 * @property {number} height of the main panel's frame, such that it fills the picture's room
 * @property {Record<string, string>} panels the titles of those on demand
 * @property {(query: URLSearchParams, usual?: State) => State} read may throw `Unreadable`
 * @property {(state: State) => string} write
 * @property {(explorer: Explorer<State>) => Scene} scene
 */

/** A screen reader and the address hear of a change once the slider has rested this long. */
const REST_MS = 300;
/** Keys that search, mail and social sites add to a link. */
const ADDED_KEYS = /^(h|q|utm_.*|.*clid)$/;

/** @template State */
export class Explorer {
  /** The panel on demand, if any. */
  show = "";
  message = "";
  timer = 0;
  root = document.createElement("div");
  picture = document.createElement("div");
  status = document.createElement("div");
  chart = createChart(this.picture);
  sliders = new Sliders(this.root, () => this.draw());

  /**
   * @param {HTMLElement} element its links to the explorer's page are the presets
   * @param {Subject<State>} subject
   */
  constructor(element, subject) {
    this.subject = subject;
    this.page = new URL(siteUrl(subject.page));
    this.atHome = location.pathname.replace(/index\.html$/, "") === this.page.pathname;
    this.presets = [...element.querySelectorAll("a")]
      .filter(({ pathname, search }) => search && pathname === this.page.pathname)
      .map(({ search, text }) => [subject.write(subject.read(new URLSearchParams(search))), text]);
    this.state = subject.read(new URLSearchParams(this.presets[0][0]));
    if (this.atHome) this.readAddress();

    this.root.className = "bn-explorer";
    this.picture.className = "bn-explorer__picture";
    this.status.className = "bn-visually-hidden";
    this.status.setAttribute("role", "status");
    element.replaceChildren(this.root, this.status);
    this.draw();
  }

  readAddress() {
    const query = new URLSearchParams(location.search);
    const keys = [...query.keys()].filter((key) => !ADDED_KEYS.test(key));
    const known = Object.keys(this.subject.panels);
    const own = [...this.subject.keys, ...(known.length ? ["show"] : [])];
    const stray = keys.find((key) => !own.includes(key));
    if (stray) this.message = `“${stray.slice(0, 20)}” in this link is not used. The keys are ${own.join(", ")}.`;
    const reason = refusal(() => {
      const twice = own.find((key) => new Set(query.getAll(key)).size > 1);
      if (twice) throw new Unreadable(`“${twice}” has two values.`);
      const show = (known.length && query.get("show")?.toLowerCase()) || "";
      if (show && !known.includes(show)) {
        throw new Unreadable(`“show” must be one of ${known.join(", ")}.`);
      }
      this.state = this.subject.read(query, this.state);
      this.show = show;
    });
    if (reason) this.message = `This link could not be read, so you see the first preset. ${reason}`;
  }

  get address() {
    return `${this.page}?${this.subject.write(this.state)}${this.show && `&show=${this.show}`}`;
  }

  /** @param {State} state */
  change(state) {
    this.state = state;
    const summary = this.draw();
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => {
      this.status.textContent = summary;
      if (this.atHome) history.replaceState(history.state, "", this.address);
    }, REST_MS);
  }

  draw() {
    const { panels, alt, summary, reading = "", controls } = this.subject.scene(this);
    const warning = html`<p class="bn-notice bn-notice--warning" role="alert">${this.message}</p>`;
    const view = html`${this.message ? warning : nothing}
      <div class="bn-explorer__pinned">
        ${this.picture}
        <p class="bn-explorer__summary">${summary}</p>
      </div>
      <div>
        <div class="bn-explorer__choices">${this.presetChoice()} ${this.panelChoice()}</div>
        ${controls}
        <a class="bn-explorer__link" href=${this.address}>Link to this setting</a>
      </div>`;
    render(view, this.root);
    this.picture.classList.toggle("bn-explorer__picture--stacked", panels.length > 1);
    this.chart.draw({ panels }, alt, { height: panels.length > 1 ? 72 : this.subject.height });
    return `${summary} ${reading}`.trim();
  }

  presetChoice() {
    const now = this.subject.write(this.state);
    const own = this.presets.some(([query]) => query === now) ? [] : [[now, "Your own"]];
    return choice("Preset", [...this.presets, ...own], now, (query) => {
      this.message = "";
      this.sliders.forget();
      this.change(this.subject.read(new URLSearchParams(query)));
    });
  }

  panelChoice() {
    const options = [["", "None"], ...Object.entries(this.subject.panels)];
    if (options.length === 1) return nothing;
    return choice("Second panel", options, this.show, (show) => {
      this.show = show;
      this.change(this.state);
    });
  }
}

/**
 * @param {string[]} header
 * @param {string[][]} rows each starts with its name
 */
export function table(header, rows) {
  const lines = rows.map(
    ([name, ...cells]) =>
      html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`,
  );
  return html`<table class="bn-explorer__table">
    <thead><tr>${header.map((title) => html`<th scope="col">${title}</th>`)}</tr></thead>
    <tbody>${lines}</tbody>
  </table>`;
}
