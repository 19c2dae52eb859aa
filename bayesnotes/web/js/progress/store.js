// Progress in localStorage. Every change starts from what is stored, so tabs never undo each other.

import { storageKey } from "../site.js";
import { changesSince } from "./changes.js";
import { emptyProgress, mergeProgress, parseProgress, ProgressError } from "./format.js";
import { clearWarning, warn } from "./warning.js";

/** @typedef {import("./format.js").Progress} Progress */

const KEY = storageKey("progress");
// The first release keeps one value for the whole host. Another copy of the site may still need it,
// and an old tab may still write to it, so it is only ever read.
const SHARED_KEY = "bayesnotes-progress";
// The shared value as it was when this copy last took from it.
const TAKEN_KEY = storageKey("progress-taken");
const BLOCKED = "This browser blocks storage, so new progress lasts only while this page is open.";
const FULL = "This browser’s storage is full, so new progress lasts only while this page is open.";

/**
 * What could not be written, and the stored progress that it grew from. The next change tries again.
 * @type {{progress: Progress, from: Progress} | null}
 */
let unsaved = null;
/** @type {Set<(progress: Progress) => void>} */
const listeners = new Set();

/** This copy's text, and the shared one if it has changed since it was taken. */
function texts() {
  const [own, shared, taken] = [KEY, SHARED_KEY, TAKEN_KEY].map((key) => localStorage.getItem(key));
  return { own, shared: shared === taken ? null : shared, taken };
}

/** @param {string | null} text */
function readable(text) {
  try {
    return text === null ? null : parseProgress(text);
  } catch (error) {
    if (error instanceof ProgressError) return null;
    throw error;
  }
}

/**
 * @param {Progress} progress
 * @param {string | null} shared the shared text, if `progress` has just taken from it
 * @returns {boolean} whether it was written
 */
function write(progress, shared) {
  try {
    localStorage.setItem(KEY, JSON.stringify(progress));
    if (shared !== null) localStorage.setItem(TAKEN_KEY, shared);
    return true;
  } catch (error) {
    warn(error instanceof DOMException && error.name === "SecurityError" ? BLOCKED : FULL);
    return false;
  }
}

/**
 * Adds what is new in the shared value, and only that, so that nothing comes back after a reset.
 * @param {ReturnType<typeof texts>} found
 */
function withShared({ own, shared, taken }) {
  const progress = own === null ? emptyProgress() : parseProgress(own);
  // With no progress of its own, this copy has to say so if the shared value is damaged.
  const latest = own === null && shared !== null ? parseProgress(shared) : readable(shared);
  if (!latest) return { progress, shared: null };
  const before = readable(taken);
  const merged = mergeProgress(progress, before ? changesSince(before, latest, Date.now()) : latest);
  write(merged, shared);
  return { progress: merged, shared };
}

/** @returns {{progress: Progress, shared: string | null, writable: boolean, unreadable?: string}} */
function stored() {
  const none = { progress: emptyProgress(), shared: null, writable: false };
  let found;
  try {
    found = texts();
  } catch {
    warn(BLOCKED);
    return none;
  }
  try {
    return { ...withShared(found), writable: true };
  } catch (error) {
    if (!(error instanceof ProgressError)) throw error;
    warn(`Your saved progress ${error.message}. It is left as it is, and nothing new is saved.`);
    return { ...none, unreadable: found.own ?? found.shared ?? "" };
  }
}

/** @param {Progress} progress what is stored, to which another tab may have added */
function withUnsaved(progress) {
  if (!unsaved) return structuredClone(progress);
  return structuredClone(mergeProgress(unsaved.progress, changesSince(unsaved.from, progress, Date.now())));
}

/** A copy of the student's progress. */
export function readProgress() {
  return withUnsaved(stored().progress);
}

/** Whether anything is stored. Unlike reading, this never warns the student. */
export function hasProgress() {
  try {
    const { own, shared } = texts();
    return (own ?? shared) !== null;
  } catch {
    return false;
  }
}

/** The stored text, if it is damaged or too new to be read. */
export function unreadableProgress() {
  return stored().unreadable;
}

/**
 * Reads, changes and writes in one step. If it cannot write, it tells the student.
 * @param {(progress: Progress) => unknown} change alters the progress that it is given
 * @returns {boolean} whether the change will outlast this page
 */
export function updateProgress(change) {
  const before = stored();
  const progress = withUnsaved(before.progress);
  change(progress);
  const checked = parseProgress(JSON.stringify(progress)); // throws rather than store what cannot be read
  const saved = before.writable && write(checked, before.shared);
  unsaved = saved ? null : { progress: checked, from: before.progress };
  if (saved) clearWarning();
  notify();
  return saved;
}

/** Deletes this copy's progress, readable or not. */
export function resetProgress() {
  unsaved = null;
  try {
    localStorage.removeItem(KEY);
    const { shared } = texts();
    if (shared !== null) localStorage.setItem(TAKEN_KEY, shared);
    clearWarning();
  } catch {
    warn(BLOCKED);
  }
  notify();
}

/**
 * Calls `listener` after each change, in this tab or another.
 * @param {(progress: Progress) => void} listener
 * @returns {() => void} stops the calls
 */
export function onProgress(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function notify() {
  for (const listener of [...listeners]) listener(readProgress());
}

addEventListener("storage", ({ key }) => [KEY, SHARED_KEY, null].includes(key) && notify());
// A page that the Back button restores has missed the changes made meanwhile.
addEventListener("pageshow", ({ persisted }) => persisted && notify());
