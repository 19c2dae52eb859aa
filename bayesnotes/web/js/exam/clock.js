// The exam's clock. It reads the deadline each time, so a sleeping tab loses no time.

import { html, render } from "lit-html";

import { counted } from "../review/calendar.js";

const MINUTE = 60_000;
const REMINDERS = [10, 1]; // minutes left

/**
 * Shows whole minutes: ticking seconds would draw the eye.
 * @param {HTMLElement} element
 * @param {number} deadline
 * @param {() => void} onTimeUp
 * @returns {() => void} stops the clock
 */
export function startClock(element, deadline, onTimeUp) {
  function show() {
    const minutes = Math.max(0, Math.ceil((deadline - Date.now()) / MINUTE));
    const left = `${counted(minutes, "minute")} left`;
    render(
      html`<span role="timer">${left}</span>
        <span role="status" class="bn-visually-hidden">${REMINDERS.includes(minutes) ? left : ""}</span>`,
      element,
    );
    return minutes;
  }
  show();
  const timer = setInterval(() => show() || onTimeUp(), 1000);
  return () => clearInterval(timer);
}
