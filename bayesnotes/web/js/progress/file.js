// Progress as a file, to keep or to carry to another device.

import { mergeProgress, parseProgress, ProgressError } from "./format.js";
import { importReport } from "./report.js";
import { readProgress, unreadableProgress, updateProgress } from "./store.js";

// About what a browser stores for one site.
const MAX_MEGABYTES = 5;

/** The progress as a file. What cannot be read goes into it as it is, so that it can be mended. */
export function progressFile() {
  const unreadable = unreadableProgress();
  const text = unreadable ?? JSON.stringify(readProgress(), null, 1);
  const suffix = unreadable === undefined ? new Date().toLocaleDateString("sv") : "unreadable";
  return new File([text], `bayesnotes-progress-${suffix}.json`, { type: "application/json" });
}

/** Downloads the progress, and gives the file's name. */
export function exportProgress() {
  const file = progressFile();
  Object.assign(document.createElement("a"), { download: file.name, href: URL.createObjectURL(file) }).click();
  return file.name;
}

/**
 * Merges a file into the progress, or throws a ProgressError and changes nothing.
 * @param {File} file
 */
export async function importProgress(file) {
  if (file.size > MAX_MEGABYTES * 1e6) {
    throw new ProgressError(`is larger than ${MAX_MEGABYTES} MB, the limit for progress`);
  }
  const text = await file.text().catch(() => {
    throw new ProgressError("could not be opened");
  });
  const incoming = parseProgress(text);
  if (unreadableProgress() !== undefined) {
    throw new ProgressError("is fine, but the progress in this browser is not: export that, then reset");
  }
  const before = readProgress();
  const saved = updateProgress((progress) => Object.assign(progress, mergeProgress(progress, incoming)));
  const after = readProgress();
  await import("../task/score.js").then(({ recountAll }) => recountAll(), console.error);
  return { saved, report: importReport(before, incoming, after) };
}
