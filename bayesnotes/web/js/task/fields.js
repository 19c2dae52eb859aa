// The controls for each kind of field. Each gets the entry, and calls `set` with the changed one.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { MAX_BOUNDARIES, RELATIONS } from "../marking/entries.js";
import { readNumber } from "../marking/number.js";
import { valuesOf } from "../model/problem.js";
import { inline } from "./text.js";

/** @typedef {(field: any, entry: any, set: (entry: any) => void, id: string) => unknown} Control */

/**
 * A box for one number, and beneath it how the entry was read.
 * @param {string} id
 * @param {string} name for screen readers; without one, the field's label names the box
 * @param {string} text
 * @param {(text: string) => void} set
 */
function numberBox(id, name, text, set) {
  const { state, reading } = readNumber(text);
  return html`<span class="bn-number">
    <input
      class="bn-input"
      id=${id}
      inputmode="decimal"
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
      aria-label=${name || nothing}
      aria-labelledby=${name ? nothing : `${id}-label`}
      aria-describedby="${id}-reading"
      .value=${live(text)}
      @input=${(/** @type {any} */ event) => set(event.target.value)}
    />
    <span class="bn-reading bn-hint" id="${id}-reading" data-state=${state} ?data-echo=${reading === text.trim()}>
      ${{ read: "Read as", unreadable: "Can’t read this.", empty: "" }[state]} ${reading}
    </span>
  </span>`;
}

/**
 * @param {string} group
 * @param {unknown} label
 * @param {boolean} checked
 * @param {() => void} choose
 */
function chip(group, label, checked, choose) {
  return html`<label class="bn-chip">
    <input type="radio" name=${group} .checked=${live(checked)} @change=${choose} />
    <span>${label}</span>
  </label>`;
}

/**
 * @param {string} id
 * @param {unknown} where such as "For x < 2"
 * @param {string[]} actions
 * @param {string} chosen
 * @param {(action: string) => void} set
 */
function prediction(id, where, actions, chosen, set) {
  return html`<div class="bn-prediction" role="radiogroup" aria-labelledby=${id}>
    <span id=${id}>${where} predict</span>
    <span class="bn-row">${actions.map((it) => chip(id, it, it === chosen, () => set(it)))}</span>
  </div>`;
}

/** @type {Control} */
function rule(field, entry, set, id) {
  /** @type {{boundaries: string[], actions: string[]}} */
  const { boundaries, actions } = entry;
  const x = html`<i>x</i>`;
  const b = (/** @type {number} */ i) => html`<i>b</i><sub>${i + 1}</sub>`;
  /** @param {number} i */
  const where = (i) => {
    if (!boundaries.length) return html`For every ${x}`;
    if (i === 0) return html`For ${x} &lt; ${b(0)}`;
    if (i === boundaries.length) return html`For ${x} &gt; ${b(i - 1)}`;
    return html`For ${b(i - 1)} &lt; ${x} &lt; ${b(i)}`;
  };
  const add = () => {
    set({ boundaries: [...boundaries, ""], actions: [...actions, ""] });
    document.getElementById(`${id}-${boundaries.length}`)?.focus();
  };
  /** @param {number} i */
  const remove = (i) => {
    set({ boundaries: boundaries.toSpliced(i, 1), actions: actions.toSpliced(i + 1, 1) });
    document.getElementById(`${id}-add`)?.focus();
  };
  /** @param {number} i */
  const boundary = (i) =>
    html`<div class="bn-line bn-boundary">
      <span>${b(i)} =</span>
      ${numberBox(`${id}-${i}`, `Boundary ${i + 1}`, boundaries[i], (text) =>
        set({ actions, boundaries: boundaries.with(i, text) }),
      )}
      <button type="button" class="bn-button" aria-label="Remove boundary ${i + 1}" @click=${() => remove(i)}>
        ✕
      </button>
    </div>`;
  const regions = actions.map(
    (action, i) =>
      html`${prediction(`${id}-region-${i}`, where(i), field.actions, action, (chosen) =>
        set({ boundaries, actions: actions.with(i, chosen) }),
      )}
      ${i < boundaries.length ? boundary(i) : nothing}`,
  );
  const full = boundaries.length >= MAX_BOUNDARIES;
  return html`${regions}
    <button type="button" class="bn-button bn-add" id="${id}-add" ?disabled=${full} @click=${add}>
      <span aria-hidden="true">+</span> Add a boundary
    </button>`;
}

/** @type {Control} */
function range(field, entry, set, id) {
  const between = entry.relation.startsWith("between");
  const choose = (/** @type {any} */ event) => set({ ...entry, relation: event.target.value });
  /** @type {(key: string, name: string) => unknown} */
  const end = (key, name) =>
    numberBox(`${id}-${key}`, name, entry[key], (text) => set({ ...entry, [key]: text }));
  const options = Object.entries({ "": "choose", ...RELATIONS }).map(
    ([value, shown]) =>
      html`<option value=${value} .selected=${live(value === entry.relation)}>${shown}</option>`,
  );
  return html`<div class="bn-line bn-range ${between ? "bn-range--between" : ""}">
    <span>${inline(`$${field.symbol}$`)}</span>
    <select class="bn-input" aria-label="Relation" @change=${choose}>${options}</select>
    <div class="bn-line">
      ${end("value", between ? "Lower end" : "Bound")}
      ${between ? html`<span>and</span>${end("upper", "Upper end")}` : nothing}
    </div>
  </div>`;
}

/** @type {Control} */
function fit(field, entry, set, id) {
  /** @type {{classes: {name: string}[], actions: string[]}} */
  const { classes, actions } = field.problem;
  /** @type {(i: number, name: string) => unknown} */
  const box = (i, name) => numberBox(`${id}-${i}`, name, entry[i], (it) => set(entry.with(i, it)));
  if (field.unknown !== "loss") {
    const what = field.unknown === "priors" ? "Prior of" : "Cost of misclassifying";
    return classes.map(
      ({ name }, y) =>
        html`<div class="bn-line"><span>${what} ${name}</span>${box(y, `${what} ${name}`)}</div>`,
    );
  }
  const rows = classes.map(
    ({ name }, y) =>
      html`<span>True ${name}</span>${actions.map((action, a) =>
          box(y * actions.length + a, `Cost of predicting ${action} when the truth is ${name}`),
        )}`,
  );
  return html`<div class="bn-matrix" style="--columns: ${actions.length}">
    <span></span>${actions.map((action) => html`<span>Predict ${action}</span>`)}${rows}
  </div>`;
}

/** @type {Record<string, Control>} */
export const CONTROLS = {
  NumberField: (_, entry, set, id) => numberBox(id, "", entry, set),
  ChoiceField: (field, entry, set, id) =>
    html`<div class="bn-row bn-options">
      ${field.options.map((/** @type {string} */ option, /** @type {number} */ i) =>
        chip(id, inline(option), i === entry, () => set(i)),
      )}
    </div>`,
  DecisionsField: (field, entry, set, id) =>
    valuesOf(field.answer).map((x, i) =>
      prediction(`${id}-${i}`, html`At <i>x</i> = ${x}`, field.actions, entry[x], (action) =>
        set({ ...entry, [x]: action }),
      ),
    ),
  RuleField: rule,
  RangeField: range,
  FitField: fit,
};
