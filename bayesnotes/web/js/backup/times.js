// When this browser was last asked for lasting storage, and its student about a backup.

import { remember } from "../remember.js";
import { storageKey } from "../site.js";

/** @typedef {"persistence-asked" | "backup-answered" | "welcome-answered"} Occasion */

/**
 * @param {Occasion} occasion
 * @returns {number} milliseconds since 1970, or 0 for never
 */
export function lastTime(occasion) {
  try {
    return Number(localStorage.getItem(storageKey(occasion))) || 0;
  } catch {
    return Date.now(); // blocked storage has its own warning, and needs no question on top
  }
}

/** @param {Occasion} occasion */
export const noteTime = (occasion) => remember("localStorage", storageKey(occasion), Date.now());
