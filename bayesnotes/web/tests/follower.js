// A student who does whatever the next step says, for tests/scripts/test_next_step.py.

import { nextStep } from "../js/coach/next.js";
import { readiness } from "../js/coach/readiness.js";
import { emptyProgress } from "../js/progress/format.js";
import { piles, roundOn } from "../js/review/piles.js";
import { graded, memoryOf } from "../js/review/schedule.js";

const MINUTE = 60_000;

/** `fails` lists the skills that they always get wrong. They stop each day when told to, or after `stamina` steps. */
export function follow({ course, fails = [], days, stamina = 200, examDate = null }) {
  const progress = { ...emptyProgress(), examDate };
  const knows = (skill) => !fails.includes(skill);
  const actions = {
    read: (at, { url }) => (progress.read = { ...progress.read, [url]: { at } }),
    paper: (at) => (progress.exam = { started: at, deadline: at, handedIn: at, tasks: [], proofs: [], questions: [] }),
    proof(at, { anchor }) {
      const { skill } = course.deck.find(({ id }) => id === anchor);
      progress.proofs[anchor] = { at, points: knows(skill) ? 4 : 0, possible: 4 };
    },
    review(at, { skill }) {
      const { due, unseen } = piles(course.deck, progress, at);
      for (const item of skill ? roundOn(skill, course.deck, progress) : [...due, ...unseen]) {
        progress.cards[item.id] = graded(item, memoryOf(item, progress), knows(item.skill) ? 3 : 1, at);
      }
    },
    task(at, { skill, anchor }) {
      const ids = Object.keys(course.skills.find(({ id }) => id === skill).tasks[anchor]);
      const [id] = ids.sort((a, b) => (progress.tasks[a]?.at ?? 0) - (progress.tasks[b]?.at ?? 0));
      const tries = course.skills.flatMap((it) => (it.tasks[anchor]?.[id] ?? []).map((field) => [field, { right: knows(it.id), at }]));
      progress.tasks[id] = { at, first: { ...Object.fromEntries(tries), ...progress.tasks[id]?.first } };
    },
  };
  let now = 0;
  const diary = Array.from({ length: days }, (_, day) => {
    now = new Date(2027, 0, 4 + day, 9).getTime();
    const steps = [];
    while (steps.length < stamina && steps.at(-1)?.kind !== "done") {
      const step = nextStep(course, progress, (now += MINUTE));
      const { searchParams, hash } = new URL(step.url, location.href);
      actions[step.kind]?.(now, { url: step.url, skill: searchParams.get("skill"), anchor: hash.slice(1) });
      steps.push(step);
    }
    return steps;
  });
  const states = Object.fromEntries(readiness(course.skills, progress, now).map(({ id, state }) => [id, state]));
  return { diary, progress, states };
}
