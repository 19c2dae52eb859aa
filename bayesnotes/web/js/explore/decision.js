// The decision explorer: its controls, and its results in words.

import { html } from "lit-html";
import { choice, refusal, refusalNotice } from "./controls.js";
import { PANELS, Study } from "./decision-panels.js";
import { Explorer, table } from "./explorer.js";
import { onDrag } from "./gestures.js";
import { rounded, snap, xAt } from "./numbers.js";
import { reachAfter, reachOf } from "./reach.js";
import { DECISION_PAGE, KEYS, SHAPES, checked, extent, readSetting, reshaped, writeSetting } from "./setting.js";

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
  dragThreshold(explorer);
}

/** @type {(explorer: Explorer<State>, change: Partial<Setting>, typed?: boolean) => void} */
function set(explorer, change, typed = false) {
  const setting = checked({ ...explorer.state, ...change });
  const reach = { ...explorer.state.reach, ...(typed && reachAfter(setting, change)) };
  explorer.change({ ...setting, reach, keptShape: undefined });
}

/** @param {Explorer<State>} explorer */
function dragThreshold(explorer) {
  const { picture, chart } = explorer;
  picture.classList.add("bn-explorer__picture--draggable");
  onDrag(picture, (event) =>
    refusal(() => set(explorer, { t: snap(chart.xAt(event), explorer.state.reach.x.step) })),
  );
}

/** @param {Explorer<State>} explorer */
function scene(explorer) {
  const { state, show } = explorer;
  const ends = [state.reach.x.min, state.reach.x.max, ...state.shapes.flatMap((s) => extent(s, 3))];
  const study = new Study(state, [Math.min(...ends), Math.max(...ends)]);
  const panels = [study.mainPanel(), ...(show ? [study.secondPanel(show)] : [])];
  const alt = `Against x: ${panels.map(({ y }) => y.label).join(", and ")}. The result follows.`;
  return { panels, alt, summary: summary(study, state.reach.x.step), controls: controls(explorer, study) };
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
  return `Bayes rule: ${rule}. Risk ${rounded(risk)}.${tied}`;
}

/** @type {(explorer: Explorer<State>, study: Study) => unknown} */
function controls(explorer, study) {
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
  return html`${stake("prior", `Prior of ${state.names[1] ?? "class 1"}`)}
    ${stake("miss", "Cost of a miss")}
    ${stake("falseAlarm", "Cost of a false alarm")} ${threshold}
    <div class="bn-explorer__reset">
      <span class="bn-hint">Or drag t in the picture.</span>
      <button class="bn-button" aria-disabled=${state.t === null}
        @click=${() => set(explorer, { t: null }, true)}>Back to Bayes</button>
    </div>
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
