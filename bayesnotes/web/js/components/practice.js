// The practice page. Its address is its state: #<task id>, #<family>, #mix, or none for the list.
// With ?skill=<id>, the task that is drawn asks for that skill.

import { html, nothing, render } from "lit-html";
import { drawFamily } from "../coach/mix.js";
import { offerNextStep } from "../coach/offer.js";
import { inScope } from "../coach/scope.js";
import { hasProgress, onProgress, readProgress } from "../progress/store.js";
import { loadData } from "../site.js";
import { familyOf, tasksOf } from "../task/stock.js";

/** @typedef {{id: string, title: string, summary: string, count: number, optional: boolean}} Family */

const MIX = "mix";

/** @type {<T>(items: T[]) => T} */
const anyOf = (items) => items[Math.floor(Math.random() * items.length)];

/** @param {HTMLElement} element */
export async function mount(element) {
  /** @type {Family[]} */
  const families = await loadData("tasks/index.json");
  const [above, stage, below] = [1, 2, 3].map(() => document.createElement("div"));
  element.replaceChildren(above, stage, below);
  /** @type {Set<string>} shown since the page was opened, even if not tried */
  const shown = new Set();
  /** @type {Family | undefined} */
  let current;
  let visits = 0;
  let stopFollowing = () => {};

  /** @type {HTMLElement | undefined} */
  let step;

  // A link still opens any family.
  const offered = () => inScope(families, readProgress());

  function drawMenu() {
    const { tasks } = readProgress();
    if (current) {
      if (typeof tasks[[...shown].at(-1) ?? ""]?.points !== "number") {
        return render(onwards(current, "bn-button--primary"), below);
      }
      step ??= offerNextStep(document.createElement("div"));
      return render([step, onwards(current)], below);
    }
    render(
      html`<ul class="bn-families" aria-label="Kinds of task">
        <li>
          <a href="#${MIX}"><strong>A mix</strong><span>Any kind, and more of what you find hard.</span></a>
        </li>
        ${offered().map((family) => familyCard(family, tasks))}
      </ul>`,
      below,
    );
  }

  /** @param {string} message */
  function showList(message = "") {
    current = undefined;
    const notice = html`<p class="bn-notice bn-notice--warning" role="alert">${message}</p>`;
    render(message ? notice : nothing, above);
    stage.replaceChildren();
    drawMenu();
    if (message) element.scrollIntoView();
  }

  async function follow() {
    const visit = ++visits;
    const { hash } = location;
    const name = hash.slice(1).toLowerCase();
    const mix = name === MIX;
    const drawn = mix
      ? drawFamily(offered().filter((it, _, all) => it !== current || all.length === 1), await skillsNow(), Math.random())
      : families.find(({ id }) => id === name);
    const family = drawn ?? families.find((it) => familyOf(name) === it.id);
    if (!family) {
      // Headings and the skip link have addresses too.
      if (!name) showList();
      else if (!document.getElementById(name)) showList(unknown(name));
      else if (!current) showList();
      return;
    }
    const [tasks, { showTask }, { followSaved, savedWork, saveWork }] = await Promise.all([
      tasksOf(family),
      import("../task/view.js"),
      import("../task/saved.js"),
    ]);
    if (visit !== visits || hash !== location.hash) return; // the student has moved on
    const task = drawn ? nextTask(mix ? tasks : withAskedSkill(tasks), shown) : tasks.find(({ id }) => id === name);
    if (!task) return showList(unknown(name));
    if (drawn) history.replaceState({ ...history.state, mix }, "", `${location.pathname}#${task.id}`);
    shown.delete(task.id);
    shown.add(task.id);
    current = family;
    render(onwards(family), above);
    const sheet = showTask(stage, task, { ...savedWork(task.id), onChange: () => saveWork(sheet) });
    stopFollowing();
    stopFollowing = followSaved(sheet);
    drawMenu();
    stage.querySelector("p")?.focus({ preventScroll: true });
    element.scrollIntoView();
  }

  async function followOrSay() {
    try {
      await follow();
    } catch (error) {
      console.error(error);
      showList("The task could not be loaded. Check your connection and reload the page.");
    }
  }

  addEventListener("hashchange", followOrSay);
  onProgress(drawMenu);
  await followOrSay();
  if (Object.values(readProgress().tasks).some((task) => task.recount)) {
    await import("../task/score.js").then(({ recountAll }) => recountAll(), console.error);
  }
}

async function skillsNow() {
  if (!hasProgress()) return [];
  const { loadSkills, readiness } = await import("../coach/readiness.js");
  return readiness(await loadSkills(), readProgress(), Date.now());
}

/** @param {any[]} tasks */
function withAskedSkill(tasks) {
  const skill = new URLSearchParams(location.search).get("skill");
  /** @type {(part: any) => boolean} */
  const asks = (part) => part.fields.some((/** @type {any} */ field) => (field.skill || part.skill) === skill);
  const asking = tasks.filter(({ parts }) => parts.some(asks));
  return asking.length ? asking : tasks;
}

/** @param {string} name */
function unknown(name) {
  return `There is no task “${name.slice(0, 60)}”. The link may be incomplete, or the task was removed. Choose a new one below.`;
}

/**
 * The ways on from a task.
 * @param {Family} family
 */
function onwards(family, look = "") {
  return html`<p class="bn-row">
    <a class="bn-button ${look}" href="#${history.state?.mix ? MIX : family.id}">Another task</a>
    <a class="bn-button" href="#">All kinds</a>
  </p>`;
}

/**
 * A task that is new to the student; failing that, the one that they saw longest ago.
 * @param {any[]} tasks
 * @param {Set<string>} shown
 */
function nextTask(tasks, shown) {
  const saved = readProgress().tasks;
  const unseen = tasks.filter(({ id }) => !shown.has(id) && !saved[id]);
  if (unseen.length) return anyOf(unseen);
  const order = [...shown];
  return tasks.toSorted(
    (a, b) => order.indexOf(a.id) - order.indexOf(b.id) || saved[a.id].at - saved[b.id].at,
  )[0];
}

/**
 * @param {Family} family
 * @param {Record<string, any>} saved
 */
function familyCard(family, saved) {
  const tried = Object.entries(saved)
    // A mock exam also records the tasks that were left blank, so as not to draw them again.
    .filter(([id, { entries }]) => entries && familyOf(id) === family.id)
    .sort(([, a], [, b]) => b.at - a.at);
  const open = tried.filter(([, { points, possible }]) => !possible || points !== possible);
  const full = tried.length - open.length;
  const progress = tried.length
    ? `${tried.length} of ${family.count} tried, ${full} with full marks`
    : `${family.count} tasks`;
  return html`<li data-family=${family.id}>
    <a href="#${family.id}">
      <strong>${family.title}</strong><span>${family.summary}</span>
      <span class="bn-hint">${progress}</span>
    </a>
    ${open.length ? html`<a class="bn-resume" href="#${open[0][0]}">Finish the one you started</a>` : nothing}
  </li>`;
}
