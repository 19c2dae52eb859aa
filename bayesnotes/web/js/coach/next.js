// The one next step, and why. Each kind of step is used up by doing it, right or wrong, so none can loop.

import { isRunning, papersOf } from "../progress/papers.js";
import { counted, daysBetween, HOUR, startOfDate, when } from "../review/calendar.js";
import { piles, roundOn } from "../review/piles.js";
import { familyOf } from "../task/stock.js";
import { pageOf, pagesRead } from "./pages.js";
import { readiness } from "./readiness.js";
import { inScope } from "./scope.js";

/** @typedef {import("../progress/format.js").Progress} Progress */
/** @typedef {{url: string, title: string, lecture: string, optional?: boolean}} Page */
/**
 * @typedef {object} Course
 * @property {Page[]} pages those of the lectures, in order
 * @property {import("../deck.js").Item[]} deck
 * @property {{id: string, title: string}[]} families
 * @property {Parameters<typeof readiness>[0]} skills
 */
/** @typedef {{kind: "read" | "task" | "proof" | "review" | "paper" | "done", title: string, reason: string, url: string}} Step */
/** @typedef {import("./readiness.js").Readiness} Skill */
/** @typedef {ReturnType<typeof situation>} Situation */

/** What was just practised rests this long. */
const REST = 4 * HOUR;
const TASKS_BEFORE_A_REST = 3;
const TASKS_AT_A_TIME = 2;
const TASKS_BETWEEN_PAGES = 5;
const CARDS_WORTH_A_ROUND = 10;
const LAST_DAYS = 3;
const DAYS_BETWEEN_PAPERS = 7;

/**
 * @param {Course} course
 * @param {Progress} progress
 * @param {number} now
 * @returns {Step}
 */
export function nextStep(course, progress, now) {
  const it = situation(course, progress, now);
  const usual = [dueCards, pageOnMistakes, taskBetweenPages, manyNewCards, anyPage, newCards, aFewTasks, anyProof, paper, weakSkill];
  const lastDays = [dueCards, pageOnMistakes, taskBetweenPages, examPage, aFewTasks, paper, newCards, weakSkill];
  const eve = [aFewTasks, dueCards, paper, weakSkill];
  const today = [dueCards, lastHour];
  const plan = it.days === 0 ? today : it.days === 1 ? eve : it.days <= LAST_DAYS ? lastDays : usual;
  for (const offer of [openPaper, ...plan]) {
    const step = offer(it);
    if (!step) continue;
    if (it.days > LAST_DAYS) return step;
    return { ...step, reason: `Your exam is ${["today", "tomorrow"][it.days] ?? `in ${it.days} days`}. ${step.reason}` };
  }
  return done(it);
}

/**
 * The step at the end of a lecture page, or nothing where the page's own "Next" link is that step.
 * @param {Course} course
 * @param {Progress} progress
 * @param {number} now
 * @param {{page: string, from: string}} visit addresses from the site's root
 */
export function stepAfterPage(course, progress, now, { page, from }) {
  // The "Next" links never lead into an optional chapter.
  const { optional } = course.pages.find(({ url }) => url === page) ?? {};
  const pages = course.pages.filter((it) => it.optional === optional);
  const place = pages.findIndex(({ url }) => url === page);
  const { read, days } = situation(course, progress, now);
  const following = pages[place + 1]?.url;
  const inOrder = from === pages[place - 1]?.url;
  if (following && (inOrder || optional || (!read.has(following) && days > LAST_DAYS))) return undefined;
  // Whoever has reached the end of a page is not sent to its start.
  const step = nextStep(course, { ...progress, read: { ...progress.read, [page]: { at: now } } }, now);
  return step.url === following ? undefined : step;
}

/**
 * @param {Course} course
 * @param {Progress} progress
 * @param {number} now
 */
function situation(course, progress, now) {
  const read = pagesRead(course.deck, progress);
  const left = progress.examDate ? daysBetween(now, startOfDate(progress.examDate)) : -1;
  const isResting = (/** @type {{at: number} | undefined} */ record) => record !== undefined && now - record.at < REST;
  return {
    ...course,
    pages: inScope(course.pages, progress),
    deck: inScope(course.deck, progress),
    progress,
    now,
    read,
    days: left < 0 ? Infinity : left,
    skills: readiness(course.skills, progress, now),
    piles: piles(course.deck, progress, now),
    isResting,
    recentTasks: Object.keys(progress.tasks).filter((id) => isResting(progress.tasks[id])),
  };
}

/** @typedef {(it: Situation) => Step | undefined} Offer */

/** @type {Offer} */
function openPaper({ progress: { exam }, now }) {
  if (!isRunning(exam, now)) return undefined;
  return { kind: "paper", title: "Go on with your mock exam", reason: "Its clock is running.", url: "practice/mock-exam/" };
}

/** @type {Offer} */
function paper({ progress, now, days }) {
  const last = Math.max(...Object.values(papersOf(progress)).map(({ started }) => started ?? 0), 0);
  if (last && daysBetween(last, now) < (days <= LAST_DAYS ? LAST_DAYS : DAYS_BETWEEN_PAPERS)) return undefined;
  return { kind: "paper", title: "Take a mock exam", reason: "See what you can do against the clock.", url: "practice/mock-exam/" };
}

/** @type {Offer} */
function dueCards({ piles: { due }, progress, isResting }) {
  if (due.every(({ id }) => isResting(progress.cards[id]) || isResting(progress.questions[id]))) return undefined;
  const reason = `${due.length === 1 ? "It is" : "They are"} due, before you forget.`;
  return { kind: "review", title: `Review ${counted(due.length, "card")}`, reason, url: "review/" };
}

/** @type {Offer} */
function newCards({ piles: { unseen }, read }) {
  const count = unseen.filter(({ topic }) => read.has(pageOf(topic.url))).length;
  if (!count) return undefined;
  return { kind: "review", title: "Learn your new cards", reason: "They ask about pages that you have read.", url: "review/" };
}

/** @type {Offer} */
const manyNewCards = (it) => (it.progress.read && it.piles.unseen.length >= CARDS_WORTH_A_ROUND ? newCards(it) : undefined);

/** @type {Offer} Goes on from the page read last, and then takes up those that were left out. */
function anyPage({ pages, read, progress, skills }) {
  const timeOf = (/** @type {Page} */ { url }) => progress.read?.[url]?.at ?? 0;
  const last = pages.filter(({ url }) => read.has(url)).sort((a, b) => timeOf(a) - timeOf(b)).at(-1);
  const examined = pages.findLast(({ url, optional }) => !optional && skills.some((skill) => skill.read.includes(url)));
  const start = last ? pages.indexOf(last) + 1 : pages.findIndex(({ lecture }) => lecture === examined?.lecture);
  const page = [...pages.slice(start), ...pages].find(({ url }) => !read.has(url));
  if (!page) return undefined;
  if (!last) return toRead(page, "The lecture starts here.");
  return toRead(page, page === pages[start] ? "It follows the page that you read last." : "You have not read it yet.");
}

/** @type {Offer} More tasks are of little use to someone who fails them and has not read how they go. */
function pageOnMistakes({ pages, read, skills }) {
  for (const skill of skills.filter((it) => it.lacks === "practice" && it.shownBy === "part" && mistakes(it) > 1)) {
    const page = pages.find(({ url }) => skill.read.includes(url) && !read.has(url));
    if (page) return toRead(page, whyPractise(skill));
  }
  return undefined;
}

/** @type {Offer} */
function examPage({ pages, read, skills }) {
  const needed = skills.filter(({ state }) => state !== "secure").flatMap((skill) => skill.read);
  const page = pages.find(({ url }) => needed.includes(url) && !read.has(url));
  return page && toRead(page, "It needs this page.");
}

/** @type {(page: Page, reason: string) => Step} */
const toRead = ({ title, url }, reason) => ({ kind: "read", title: `Read “${title}”`, reason, url });

/** @type {Offer} On a skill whose pages are read, or that went wrong. Only a few, so that the reading goes on. */
function taskBetweenPages(it) {
  const lastRead = Math.max(0, ...Object.values(it.progress.read ?? {}).map(({ at }) => at));
  const since = Object.values(it.progress.tasks).filter(({ at }) => at > lastRead);
  const skills = it.skills.filter(
    (skill) => skill.lacks !== "review" && skill.families.length && (mistakes(skill) || skill.read.every((url) => it.read.has(url))),
  );
  const limit = it.isResting({ at: lastRead }) ? TASKS_AT_A_TIME : TASKS_BETWEEN_PAGES;
  return since.length < limit ? weakSkill({ ...it, skills }) : undefined;
}

/** @type {Offer} After these, proofs and papers get their turn. */
const aFewTasks = (it) => (it.recentTasks.length < TASKS_AT_A_TIME ? weakSkill(it) : undefined);

/** @type {Offer} */
function weakSkill(it) {
  for (const skill of it.skills.filter(({ state }) => state !== "secure")) {
    const way = WAYS[skill.lacks === "review" ? "card" : skill.shownBy](skill, it);
    if (way) return { ...way, reason: whyPractise(skill) };
  }
  return undefined;
}

/** @param {Skill} skill */
function whyPractise(skill) {
  const { title, state, lacks } = skill;
  if (state === "untried") return `You have not tried “${title}” yet.`;
  if (lacks === "refresh") return `You practised “${title}” long ago.`;
  return mistakes(skill) ? `${counted(mistakes(skill), "recent mistake")} in “${title}”.` : `“${title}” is not secure yet.`;
}

/** @type {(skill: Skill) => number} */
const mistakes = ({ recent }) => recent.filter(({ result }) => result === "wrong").length;

/** @typedef {(skill: Skill, it: Situation) => Omit<Step, "reason"> | undefined} Way */

/** @type {Way} */
function taskFor(skill, { families, recentTasks }) {
  const id = skill.families.find((family) => recentTasks.filter((task) => familyOf(task) === family).length < TASKS_BEFORE_A_REST);
  const family = families.find((family) => family.id === id);
  return family && { kind: "task", title: `Try a task: ${family.title}`, url: `practice/?skill=${skill.id}#${id}` };
}

/** @type {Way} */
function proofFor({ items, tries }, { progress: { proofs }, isResting }) {
  const all = items.filter(({ kind }) => kind === "exercise");
  if (tries.some(({ kind, id }) => kind === "exercise" && isResting(proofs[id]))) return undefined;
  const [proof] = all.sort((a, b) => (proofs[a.id]?.at ?? 0) - (proofs[b.id]?.at ?? 0));
  return { kind: "proof", title: "Write a proof", url: proof.url };
}

/** @type {Way} */
function cardsFor({ id }, { deck, progress, isResting }) {
  const round = roundOn(id, deck, progress);
  if (isResting(round[0] && progress.cards[round[0].id]) || !round.length) return undefined;
  return { kind: "review", title: `Review ${counted(round.length, "card")}`, url: `review/?skill=${id}` };
}

const WAYS = { part: taskFor, exercise: proofFor, card: cardsFor };

/** @type {Offer} */
function anyProof({ deck, progress }) {
  const proof = deck.find(({ id, kind }) => kind === "exercise" && typeof progress.proofs[id]?.points !== "number");
  return proof && { kind: "proof", title: "Write a proof", reason: "You have not finished this one yet.", url: proof.url };
}

/** @type {Offer} */
const lastHour = () => ({ kind: "done", title: "Take a last look", reason: "One hour is enough.", url: "exam-guide/#last-hour" });

/** @type {(it: Situation) => Step} */
function done({ skills, piles: { nextDue }, now }) {
  const secure = skills.every(({ state }) => state === "secure");
  const cards = nextDue ? `Your next cards are due ${when(nextDue, now)}.` : "Come back tomorrow.";
  return {
    kind: "done",
    title: secure ? "Every skill is secure" : "Take a break",
    reason: secure ? cards : "You have practised every weak skill. Try again in a few hours.",
    url: "review/#readiness",
  };
}
