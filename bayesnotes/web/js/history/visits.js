// Back, Forward and a reload return to the place that was left; a new visit goes to its anchor.
// An entry of the history holds only a key, because it can't be written while the page is closing.

import { recall, remember } from "../remember.js";
import { hold, isHolding, release } from "./hold.js";
import { markPassage } from "./passage.js";
import { currentPlace, wayTo } from "./place.js";

/** @type {import("./place.js").Place | undefined} what this visit came back to */
let returnedTo;

const storageKey = () => `bayesnotes-place-${history.state.visit}`;

/** Gives the entry its key, or a new one after a component has written over the state. */
function markVisit() {
  if (history.state?.visit) return;
  history.replaceState({ ...history.state, visit: crypto.getRandomValues(new Uint32Array(2)).join("-") }, "");
}

function store() {
  if (!history.state?.visit) return;
  const place = (isHolding() && returnedTo) || currentPlace(); // the page may be half built
  remember("sessionStorage", storageKey(), place);
}

/** The stored place. It is removed, since it is out of date once the reader moves. */
const take = () => recall("sessionStorage", storageKey(), { once: true });

/** Call this before adding an entry to the history. */
export function rememberPlace() {
  markVisit();
  store();
}

/** Opens the folds around the address's anchor, and goes there. Material opens only one fold. */
export function showAnchor() {
  const target = document.getElementById(location.hash.slice(1));
  const passage = markPassage(target);
  if (!target && !passage) return;
  let fold = (passage ?? target)?.closest("details") ?? null;
  for (; fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
  hold(() => {
    if (target) target.scrollIntoView();
    else scrollTo(0, 0);
    // In a long section the passage may be far below the heading.
    if (passage && passage !== target && passage.getBoundingClientRect().bottom > 0.8 * innerHeight) {
      passage.scrollIntoView();
    }
  });
}

function arrive() {
  release();
  const isNew = !history.state?.visit;
  markVisit();
  returnedTo = take();
  if (returnedTo) hold(wayTo(returnedTo));
  else if (isNew) showAnchor();
}

/** @param {MouseEvent} event */
function onClick({ target, defaultPrevented }) {
  const link = target instanceof Element && target.closest("a");
  if (!link || defaultPrevented) return;
  if (link.href === location.href) take(); // this adds no entry, and is no return
  else rememberPlace();
}

/** Resolves once the page is at its place, after Material has opened the anchor's fold. */
export const arrived = new Promise((resolve) => {
  addEventListener("DOMContentLoaded", () => resolve(arrive()));
});

addEventListener("popstate", arrive);
addEventListener("pageshow", ({ persisted }) => persisted && arrive());
addEventListener("click", onClick);
addEventListener("scroll", markVisit);
addEventListener("pagehide", store);
// A phone may discard a tab in the background without another event.
document.addEventListener("visibilitychange", () => document.hidden && store());
