// Every skill with its state, and folded beneath it the evidence and the ways to improve.

import { html, nothing, render } from "lit-html";
import { loadSkills, readiness } from "../coach/readiness.js";
import { onProgress, readProgress } from "../progress/store.js";
import { counted, daysBetween } from "../review/calendar.js";
import { loadData, siteUrl } from "../site.js";

/** @typedef {import("../coach/readiness.js").Readiness} Readiness */
/** @typedef {import("../coach/evidence.js").Try} Try */
/** @typedef {{title: string, url: string}} Place */

const STATES = { untried: "Not tried", shaky: "Shaky", secure: "Secure" };
const RESULTS = { right: "✓ Right", helped: "○ Right with help", hard: "○ Right, but hard", wrong: "✗ Wrong" };
const KINDS = { card: "Card", question: "Question", exercise: "Proof" };
const TO_DO = {
  part: "To make it secure, get three or four parts right in a row, in new tasks and without help.",
  exercise: "To make it secure, write the proof from memory.",
  card: "To make it secure, get three or four of its cards and questions right in a row.",
  review: "Some of its cards or questions went wrong. Retry your mistakes.",
  refresh: "You last showed this over 30 days ago. Try it once more.",
};

/** @param {HTMLElement} element */
export async function mount(element) {
  /** @type {{id: string, title: string}[]} */
  const families = await loadData("tasks/index.json");
  const titles = new Map(families.map(({ id, title }) => [id, title]));
  const list = document.createElement("div");

  async function draw() {
    const skills = await loadSkills();
    /** @type {Record<string, Place>} */
    const onPages = Object.assign({}, ...skills.map((skill) => skill.onPages));
    const judged = readiness(skills, readProgress(), Date.now());
    render(html`<p>${summary(judged)}</p>${judged.map((skill) => row(skill, titles, onPages))}`, list);
  }

  await draw();
  element.replaceChildren(list);
  onProgress(draw);
}

/** @param {Readiness[]} skills */
function summary(skills) {
  const secure = skills.filter(({ state }) => state === "secure").length;
  if (secure === skills.length) return `All ${secure} skills are secure. Keep them fresh with the cards that are due.`;
  if (skills.every(({ state }) => state === "untried")) return "You have not tried a skill yet. Each task, card and proof counts towards one.";
  return `Secure: ${secure} of ${counted(skills.length, "skill")}. Those that need work most come first.`;
}

/**
 * @param {Readiness} skill
 * @param {Map<string, string>} titles of the families
 * @param {Record<string, Place>} onPages
 */
function row(skill, titles, onPages) {
  const { id, title, url, state, recent, lacks, shownBy, families, items } = skill;
  const { tasks } = readProgress();
  const slips = new Set(recent.flatMap((it) => (it.result === "wrong" && tasks[it.id]?.slips) || []));
  const proof = shownBy === "exercise" && items.find(({ kind }) => kind === "exercise");
  const practice = families.length
    ? { title: `Practise: ${titles.get(families[0])}`, url: `practice/#${families[0]}` }
    : proof && { title: "Write the proof", url: proof.url };

  /** @type {(it: Try) => Place | undefined} */
  const placeOf = ({ kind, id, family = "", part }) => {
    if (kind === "part") {
      const task = onPages[id] ?? { title: titles.get(family), url: `practice/#${id}` };
      return { title: `${task.title}, part (${part})`, url: task.url };
    }
    const item = items.find((it) => it.id === id);
    return item && { title: `${KINDS[kind]}: ${item.title}`, url: item.url };
  };
  return html`<details class="bn-skill" data-skill=${id} data-state=${state}>
    <summary><span>${title}</span> <strong>${STATES[state]}</strong></summary>
    ${lacks ? html`<p>${TO_DO[lacks === "practice" ? shownBy : lacks]}</p>` : nothing}
    <p class="bn-row">
      ${practice ? link(practice, "bn-button bn-button--primary") : nothing}
      ${link({ title: "What to read", url }, "bn-button")}
    </p>
    <ul aria-label="Your latest tries" ?hidden=${!recent.length}>
      ${recent.map(
        (it) => html`<li data-result=${it.result}>
          <b>${RESULTS[it.result]}</b> <span class="bn-hint">${ago(it.at)}</span> ${link(placeOf(it))}
        </li>`,
      )}
    </ul>
    ${slips.size ? html`<p class="bn-hint">Likely slips in these tasks: ${[...slips].join(" · ")}</p>` : nothing}
  </details>`;
}

/** @type {(place: Place | undefined, look?: string) => unknown} */
const link = (place, look) => place && html`<a class=${look ?? nothing} href=${siteUrl(place.url)}>${place.title}</a>`;

/** @param {number} time */
function ago(time) {
  const days = daysBetween(time, Date.now());
  return days < 1 ? "today" : `${counted(days, "day")} ago`;
}
