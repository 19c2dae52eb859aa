// The review page: an overview of the deck, and rounds through parts of it.

import { render } from "lit-html";
import { inScope } from "../coach/scope.js";
import { loadDeck, loadVariants } from "../deck.js";
import { guardDoubleTaps } from "../double-tap.js";
import { onProgress, readProgress } from "../progress/store.js";
import { overview } from "../review/overview.js";
import { roundOn } from "../review/piles.js";
import { Round } from "../review/round.js";

/** @param {HTMLElement} element */
export async function mount(element) {
  const [deck, variants] = await Promise.all([loadDeck(), loadVariants()]);
  const home = document.createElement("div");
  const address = new URL(location.href);

  function draw() {
    const asked = address.searchParams.get("lecture");
    const progress = readProgress();
    const items = inScope(deck, progress);
    const lecture = items.find((item) => item.lecture.id === asked)?.lecture.id ?? "";
    render(overview(items, lecture, progress, { start, filter }), home);
  }

  /** @param {string} lecture */
  function filter(lecture) {
    address.search = lecture && `lecture=${encodeURIComponent(lecture)}`;
    history.replaceState(history.state, "", address);
    draw();
  }

  /** @param {import("../deck.js").Item[]} items */
  function start(items) {
    const stage = document.createElement("div");
    stage.className = "review-round";
    element.replaceChildren(stage);
    element.parentElement?.classList.add("in-round");
    new Round(stage, items, variants, () => {
      element.parentElement?.classList.remove("in-round");
      draw();
      element.replaceChildren(home);
      scrollTo(0, 0);
      /** @type {HTMLElement} */ (home.firstElementChild).focus({ preventScroll: true });
    });
  }

  draw();
  element.replaceChildren(home);
  guardDoubleTaps(element);
  onProgress(draw);
  // A tab left open overnight has new cards due.
  document.addEventListener("visibilitychange", draw);

  const asked = roundOn(address.searchParams.get("skill") ?? "", deck, readProgress());
  if (asked.length) {
    address.searchParams.delete("skill"); // a reload starts no second round
    history.replaceState(history.state, "", address);
    start(asked);
  }
}
