// The decision explorer: its controls, and its results in words.

import { html, nothing } from "lit-html";
import { siteUrl } from "../site.js";
import { choice, refusal, refusalNotice } from "./controls.js";
import { PANELS, Study } from "./decision-panels.js";
import { Explorer, table } from "./explorer.js";
import { onDrag } from "./gestures.js";
import { rounded, snap, xAt } from "./numbers.js";
import { reachAfter, reachOf } from "./reach.js";
import { DECISION_PAGE, KEYS, SHAPES, checked, extent, readSetting, reshaped, writeSetting } from "./setting.js";
import { nearestThreshold } from "./without-prior.js";

/** @import { Setting, Shape } from "./setting.js" */
/**
 * @typedef {Setting & {reach: import("./reach.js").Reach, keptShape?: {y: number, reason: string}}} State
 * `keptShape` says why a class could not take the shape that was just chosen.
 */

/** @param {HTMLElement} element */
export function start(element) {
  /** @type {Explorer<State>} */
  const explorer = new Explorer(element, {
    page: DECISION_PAGE,
    keys: KEYS,
    panels: PANELS,
    height: 112,
    read(query, usual) {
      const setting = readSetting(query, usual);
      return { ...setting, reach: reachOf(setting) };
    },
    write: writeSetting,
    scene,
  });
  listenToDrags(explorer);
}

/** @type {(explorer: Explorer<State>, change: Partial<Setting>, typed?: boolean) => void} */
function set(explorer, change, typed = false) {
  const setting = checked({ ...explorer.state, ...change });
  const reach = { ...explorer.state.reach, ...(typed && reachAfter(setting, change)) };
  explorer.change({ ...setting, reach, keptShape: undefined });
}

/** @param {Explorer<State>} explorer */
function listenToDrags(explorer) {
  const { picture, chart } = explorer;
  picture.classList.add("bn-explorer__picture--draggable");
  onDrag(picture, (to, from) => {
    const panel = chart.panelAt(from);
    const [x, y] = chart.pointAt(to, panel);
    refusal(() => set(explorer, dragged(explorer.state, panel ? explorer.show : "", x, y)));
  });
}

/** @type {(state: State, show: string, x: number, y: number) => Partial<Setting>} */
function dragged(state, show, x, y) {
  if (show === "prior-risk") return { prior: snap(x, state.reach.prior.step) };
  return { t: snap(show === "roc" ? nearestThreshold(studyOf(state), x, y) : x, state.reach.x.step) };
}

/** @param {State} state */
function studyOf(state) {
  const ends = [state.reach.x.min, state.reach.x.max, ...state.shapes.flatMap((s) => extent(s, 3))];
  return new Study(state, [Math.min(...ends), Math.max(...ends)]);
}

/** @param {Explorer<State>} explorer */
function scene(explorer) {
  const { state, show } = explorer;
  const study = studyOf(state);
  const second = show ? study.secondPanel(show) : undefined;
  const panels = [study.mainPanel(), ...(second ? [second] : [])];
  const axes = panels.map(({ x, y }) => `${y.label} against ${x.label}`);
  return {
    panels,
    alt: `The ${axes.join(", and ")}. The result follows.`,
    summary: summary(study, state.reach.x.step),
    reading: second?.reading,
    controls: controls(explorer, study, second?.reading),
  };
}

/** @type {(study: Study, step: number) => string} */
function summary(study, step) {
  const { Bayes } = study.rules;
  const { boundaries, actions, risk } = study.shown;
  const said = actions.map((action) => study.name(action));
  const steps = boundaries.map((x, n) => `${said[n + 1]} from ${xAt(x, step)}`);
  const rule = `predict ${steps.length ? [said[0], ...steps].join(", then ") : `${said[0]} everywhere`}`;
  if (study.setting.t !== null) {
    return `Your rule: ${rule}. Risk ${rounded(risk)} (Bayes: ${rounded(Bayes.risk)}).`;
  }
  const ties = Bayes.ties.map(({ low, high }) => `from ${rounded(low, step)} to ${rounded(high, step)}`);
  const tied = ties.length ? ` The predictions tie ${ties.join(" and ")}.` : "";
  return `Bayes decision rule: ${rule}. Risk ${rounded(risk)}.${tied}`;
}

/** @type {(explorer: Explorer<State>, study: Study, reading?: string) => unknown} */
function controls(explorer, study, reading) {
  const { state, sliders } = explorer;
  const { reach } = state;
  /** @type {(key: "prior" | "miss" | "falseAlarm", label: string) => unknown} */
  const stake = (key, label) =>
    sliders.view({
      ...{ label, value: state[key], ...reach[key] },
      set: (value, typed) => set(explorer, { [key]: value }, typed),
    });
  const threshold = sliders.view({
    ...{ label: "Your threshold t", value: study.threshold, ...reach.x },
    text: state.t === null ? rounded(study.threshold, reach.x.step).replace("\u00a0", "") : undefined,
    set: (t, typed) => set(explorer, { t }, typed),
  });
  const rules = Object.entries({ ...study.rules, ...(state.t === null ? {} : { Yours: study.shown }) });
  const rows = rules.map(([name, { boundaries, risk, error }]) => [
    name,
    boundaries.map((x) => rounded(x, reach.x.step)).join(", ") || "none",
    rounded(risk),
    rounded(error),
  ]);
  const beyond = html`<p class="bn-explorer__reading">${reading}
    <a href=${siteUrl("lectures/beyond/without-prior/")}>Read about deciding without a prior</a></p>`;
  return html`${stake("prior", `Prior of ${state.names[1] ?? "class 1"}`)}
    ${stake("miss", "Cost of a miss")}
    ${stake("falseAlarm", "Cost of a false alarm")} ${threshold}
    <div class="bn-explorer__reset">
      <span class="bn-hint">Or drag t in the picture.</span>
      <button class="bn-button" aria-disabled=${state.t === null}
        @click=${() => set(explorer, { t: null }, true)}>Back to Bayes</button>
    </div>
    ${reading ? beyond : nothing}
    <details class="bn-explorer__fold">
      <summary>Compare ML, MAP and Bayes</summary>
      ${table(["Rule", "Boundaries", "Risk", "Error"], rows)}
    </details>
    <details class="bn-explorer__fold">
      <summary>Change the densities</summary>
      ${state.shapes.map((shape, y) => shapeControls(explorer, shape, y))}
    </details>`;
}

/** @type {(explorer: Explorer<State>, shape: Shape, y: number) => unknown} */
function shapeControls(explorer, shape, y) {
  const { shapes, names, reach, keptShape } = explorer.state;
  const { kind, values } = shape;
  const { min, max, step } = reach.x;
  const of = `of ${names[y] ?? `class ${y}`}`;
  /** @type {(changed: Shape, typed: boolean) => void} */
  const replace = (changed, typed) =>
    set(explorer, { shapes: shapes.map((old, n) => (n === y ? changed : old)) }, typed);
  const kinds = Object.entries(SHAPES).map(([key, { title }]) => [key, title]);
  const spread = { min: step, max: snap((max - min) / 3, step), step };
  const parts = SHAPES[kind].parts.map((label, n) => ({
    ...{ label, of, value: values[n] },
    ...(kind === "normal" && n === 1 ? spread : reach.x),
  }));
  /** @param {string} other */
  const reshape = (other) => {
    explorer.sliders.forget(parts);
    const reason = refusal(() => replace(reshaped(shape, other), true));
    if (reason) explorer.change({ ...explorer.state, keptShape: { y, reason } });
  };
  return html`${choice(`Shape ${of}`, kinds, kind, reshape)}
    ${refusalNotice(keptShape?.y === y ? `That shape would be too wide. ${keptShape.reason}` : "")}
    ${explorer.sliders.group(parts, (values, typed) => replace({ kind, values }, typed))}`;
}
