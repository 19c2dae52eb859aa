// Plays a history of tests/scripts/test_merging.py with the site's own code.

import { emptyProgress, mergeProgress, parseProgress } from "../js/progress/format.js";
import { discard, paperId, papersOf, takeInHand } from "../js/progress/papers.js";
import { withHelp, withMarking, withWork } from "../js/progress/records.js";

const merge = (a, b) => parseProgress(JSON.stringify(mergeProgress(a, b)));

const ACTIONS = {
  field({ tasks }, { id, field, entry, check, at }, released) {
    const entries = { ...tasks[id]?.entries, [field]: entry };
    const others = (tasks[id]?.checked ?? []).filter((name) => name !== field);
    const checked = check ? [...others, field] : others;
    const points = checked.filter((name) => entries[name]).length || null;
    const work = { entries, checked, points, possible: 3, slips: [] };
    const first = check && entry ? { [field]: { right: entry === "1", at } } : {};
    tasks[id] = released ? { ...work, at } : withWork(tasks[id], { ...work, first }, at);
  },
  hint: ({ tasks }, { id, field, at }) => (tasks[id] = withHelp(tasks[id], field, at)),
  blank: ({ tasks }, { id, at }) => (tasks[id] ??= { at }),
  proof({ proofs }, { id, marks, at }, released) {
    const done = marks.length === 3 && !marks.includes(null);
    const change = { marks, ...(done && { points: marks[0] + marks[1] + marks[2], possible: 3 }) };
    proofs[id] = released ? { ...proofs[id], ...change, at } : withMarking(proofs[id], change, at);
  },
  question: ({ questions }, { id, right, at }) => (questions[id] = { right, at }),
  read: (progress, { id, at }) => (progress.read = { ...progress.read, [id]: { at } }),
  date: (progress, { day, at }) => Object.assign(progress, { examDate: day, examDateAt: at }),
  paper(progress, { number, at }) {
    const items = { tasks: [{ id: "t", entries: {} }], proofs: [{ id: "p", marks: [] }] };
    const questions = [{ id: `q${number}`, options: ["a", "b"], choice: null }];
    const paper = { at, started: at, deadline: at + 60, handedIn: null, ...items, questions };
    takeInHand(progress, paperId(paper), { ...papersOf(progress), [paperId(paper)]: paper });
  },
  discard(progress, event) {
    if (!progress.exam?.handedIn) discard(progress);
    ACTIONS.paper(progress, event);
  },
  sit({ exam }, { field, entry, choice, marks, handIn, at }) {
    if (!exam) return;
    exam.at = Math.max(at, exam.at + 1);
    if (exam.handedIn) return (exam.proofs[0].marks = marks);
    exam.tasks[0].entries[field] = entry;
    if (choice) exam.questions[0].choice = choice; // a radio button cannot be cleared
    if (handIn) exam.handedIn = at;
  },
};

export function play({ released, events }) {
  const devices = [emptyProgress(), emptyProgress()];
  for (const event of events) {
    const { device, action } = event;
    if (action === "import") devices[device] = merge(devices[device], devices[1 - device]);
    else ACTIONS[action](devices[device], event, released[device]);
  }
  const [a, b] = devices;
  const merged = merge(a, b);
  const again = [merge(merged, a), merge(b, merged), merge(merged, merged), merge(emptyProgress(), merged)];
  return { devices, merged, reversed: merge(b, a), again };
}
