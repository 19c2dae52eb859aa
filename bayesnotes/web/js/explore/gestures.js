// Tells a drag from a scroll. Only a finger that sets off sideways, or lands on a handle, changes anything.

/** @typedef {{clientX: number, clientY: number}} Point */

/** A finger must move this many pixels before its direction counts. */
const SLACK = 6;
/** A finger that lands this soon after the page moved is there to stop it. */
const GLIDE_MS = 50;

/** @type {(from: Point, to: Point) => "drag" | "scroll" | undefined} */
function gesture(from, to) {
  const [across, down] = [Math.abs(to.clientX - from.clientX), Math.abs(to.clientY - from.clientY)];
  if (Math.max(across, down) < SLACK) return undefined;
  return across > down ? "drag" : "scroll";
}

/**
 * @param {HTMLElement} element
 * @param {(to: Point, from: Point) => void} move hears of a click, and of each step of a drag
 */
export function onDrag(element, move) {
  /** @type {Point} */
  let from;
  let isDragging = false;
  element.addEventListener("click", (event) => isDragging || move(event, event));
  element.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    [from, isDragging] = [event, false];
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    if (!from || !element.hasPointerCapture(event.pointerId)) return;
    isDragging ||= gesture(from, event) === "drag";
    if (isDragging) move(event, from);
  });
}

/**
 * A drag in any direction that starts on a handle. A finger that lands elsewhere scrolls the page.
 * @param {HTMLElement} element
 * @param {(from: Point) => ((to: Point) => void) | undefined} grab gives what moves the handle there, if any
 */
export function onGrab(element, grab) {
  /** @type {ReturnType<typeof grab>} */
  let move;
  element.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary) return;
    move = grab(event);
    if (move) element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    if (event.isPrimary) move?.(event);
    element.style.cursor = move || grab(event) ? "move" : "";
  });
  element.addEventListener("lostpointercapture", ({ isPrimary }) => isPrimary && (move = undefined));
  // Shapes take no pointer events, so `touch-action` cannot single out the handles.
  element.addEventListener(
    "touchstart",
    (event) => event.cancelable && event.touches.length === 1 && grab(event.touches[0]) && event.preventDefault(),
    { passive: false },
  );
}

/**
 * Browsers move a slider as soon as a finger lands on it, though the finger may be about to scroll.
 * @param {HTMLElement} element
 * @returns {(action: () => void) => boolean} acts at once and gives true, unless a finger is down
 *   and not dragging. Then the action waits, and happens only if the touch ends as a tap.
 */
export function scrollGuard(element) {
  /** @type {{from: Point, kind?: "drag" | "scroll", waiting?: () => void} | undefined} */
  let touch;
  let scrolledAt = -Infinity;
  const options = { capture: true, passive: true };
  /** @type {(type: `touch${"start" | "move" | "end" | "cancel"}`, hear: (event: TouchEvent) => void) => void} */
  const on = (type, hear) => element.addEventListener(type, hear, options);

  addEventListener("scroll", ({ timeStamp }) => (scrolledAt = timeStamp));
  on("touchstart", ({ changedTouches: [{ clientX, clientY }], timeStamp }) => {
    touch = { from: { clientX, clientY }, kind: timeStamp - scrolledAt < GLIDE_MS ? "scroll" : undefined };
  });
  on("touchmove", ({ changedTouches: [finger] }) => {
    if (touch) touch.kind ??= gesture(touch.from, finger);
  });
  on("touchend", () => {
    if (!touch?.kind) touch?.waiting?.();
    touch = undefined;
  });
  on("touchcancel", () => (touch = undefined));

  return (action) => {
    if (touch && touch.kind !== "drag") {
      touch.waiting = action;
      return false;
    }
    action();
    return true;
  };
}
