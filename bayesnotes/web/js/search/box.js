// Works Material's search box. This is all that a page loads until the box is used.

import { closeOnBack } from "../history/overlay.js";
import { expectPassage } from "../history/passage.js";
import { arrived } from "../history/visits.js";
import { siteUrl } from "../site.js";

const LONGEST_QUERY = 300;
const MOST_NAMED = 3;

/** @type {(selector: string) => HTMLElement} */
const part = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const toggle = /** @type {HTMLInputElement} */ (part("#__search"));
const input = /** @type {HTMLInputElement} */ (part(".md-search__input"));
const status = part(".md-search-result__meta");
const list = part(".md-search-result__list");
const scroller = part(".md-search__scrollwrap");

/** @type {EventTarget | null} where the keyboard was before the box was opened */
let opener = null;

/** @type {Promise<(query: string) => import("./results.js").Outcome> | undefined} */
let loading;

async function update() {
  if (!loading) {
    status.textContent = "Loading search …";
    loading = import("./results.js").then((module) => module.loadSearch(list));
  }
  const show = await loading.catch(() => undefined);
  if (!show) {
    loading = undefined;
    return suggestIndex("Search could not be loaded. Check your connection and reload, or use");
  }
  const query = input.value.trim().slice(0, LONGEST_QUERY);
  const { count, unknown, answered } = show(query);
  const missing = unknown.length ? `These notes do not use ${quoted(unknown)}. ` : "";
  scroller.scrollTop = 0;
  status.classList.toggle("bn-search-unanswered", Boolean(query) && !(answered && count));
  if (!query) status.textContent = "Type a term, a symbol or a question, in English or German";
  else if (!count) suggestIndex(`No answer found. ${missing}Try another word, or look through`);
  else if (!answered) suggestIndex(`No answer found. ${missing}Below are the nearest passages. Or try`);
  else status.textContent = `${missing}${count} ${count === 1 ? "result" : "results"}`;
}

/** @param {string[]} words */
function quoted(words) {
  const named = [...new Set(words)].slice(0, MOST_NAMED).map((word) => `“${word}”`);
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(named);
}

/** @param {string} reason */
function suggestIndex(reason) {
  const link = document.createElement("a");
  link.href = siteUrl("concepts/");
  link.textContent = "the concept index";
  status.replaceChildren(`${reason} `, link, ".");
}

/** @param {boolean} open */
function setOpen(open) {
  if (toggle.checked !== open) toggle.click(); // unlike setting it, this sends "change"
}

function onToggle() {
  scroller.hidden = !toggle.checked;
  document.documentElement.classList.toggle("bn-searching", toggle.checked);
  if (toggle.checked) input.focus({ preventScroll: true });
  else input.blur();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const target = /** @type {HTMLElement} */ (event.target);
  if (!toggle.checked) {
    const isTyping = target.matches("input, textarea, select") || target.isContentEditable;
    if (event.key !== "/" || isTyping) return;
    event.preventDefault();
    input.focus();
    input.select();
  } else if (event.key === "Escape" || event.key === "Tab") {
    setOpen(false);
    if (event.key === "Escape" && opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    event.preventDefault();
    const stops = [input, ...part(".md-search-result").querySelectorAll("a")];
    const step = event.key === "ArrowDown" ? 1 : -1;
    stops.at((stops.findIndex((stop) => stop === target) + step) % stops.length)?.focus();
  } else if (event.key.length === 1 || event.key === "Backspace") {
    input.focus();
  }
}

/**
 * @param {MouseEvent} event
 * @param {(address: string) => void} follow
 */
function onResultClick(event, follow) {
  const link = /** @type {Element} */ (event.target).closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  expectPassage(link.href, link.querySelector(".bn-search-quote")?.textContent ?? "");
  follow(link.href);
}

/** Takes the query out of an address such as `?q=risk`, or Back would open the search again. */
function takeQuery() {
  const url = new URL(location.href);
  const asked = url.searchParams.get("q");
  if (asked === null) return null;
  url.searchParams.delete("q");
  history.replaceState(history.state, "", url);
  return asked;
}

list.setAttribute("role", "list");
scroller.hidden = true; // or Tab would stop at it unseen
status.setAttribute("role", "status");
input.maxLength = LONGEST_QUERY;
toggle.addEventListener("change", onToggle);
input.addEventListener("input", update);
input.addEventListener("focus", ({ relatedTarget }) => {
  if (!toggle.checked) opener = relatedTarget;
  setOpen(true);
  update();
});
input.form?.addEventListener("reset", () => {
  input.value = "";
  input.focus();
  update();
});
input.form?.addEventListener("submit", async (event) => {
  event.preventDefault();
  await update();
  // What is only near is offered, and opens at a second Enter.
  if (status.matches(".bn-search-unanswered")) list.querySelector("a")?.focus();
  else list.querySelector("a")?.click();
});
addEventListener("keydown", onKey);

arrived.then(() => {
  const asked = takeQuery();
  if (asked !== null) input.value = asked;
  if (asked !== null || toggle.checked || document.activeElement === input) {
    setOpen(true);
    onToggle();
    update();
  }
  const follow = closeOnBack(toggle);
  part(".md-search-result").addEventListener("click", (event) => onResultClick(event, follow));
});
