// The page's side of the saved copy. The service worker does the saving.

import { remember } from "../remember.js";
import { siteUrl } from "../site.js";

/**
 * @typedef {{stage: "unsaved" | "removed"} | {stage: "saving", share: number}
 *   | {stage: "saved", python: boolean} | {stage: "failed", cause: string}} State
 */

const ROOT = siteUrl("");
const CACHE = `bayesnotes ${ROOT}`;
const PYTHON_USED = `bayesnotes-python-used ${ROOT}`;
const LONGEST_SILENCE = 90_000;

/** Python is large, so it is saved only for a reader who has used it. */
export const notePythonUse = () => remember("localStorage", PYTHON_USED, true);

/** @param {{share?: number, failure?: string, removed?: true}} news */
function announce(news) {
  const pages = new BroadcastChannel(CACHE);
  pages.postMessage(news);
  pages.close();
}

async function ownRegistration() {
  const registration = await navigator.serviceWorker.getRegistration(ROOT);
  return registration?.scope === ROOT ? registration : undefined;
}

/** @returns {Promise<State>} */
async function storedState() {
  try {
    const options = { cacheName: CACHE, ignoreSearch: true };
    if ((await ownRegistration()) && (await caches.match(`${ROOT}.offline/saved`, options))) {
      const python = await caches.match(siteUrl("assets/bayesnotes/python.tar.bz2"), options);
      return { stage: "saved", python: Boolean(python) };
    }
  } catch {
    // A browser that cannot save is told so when its reader tries.
  }
  return { stage: "unsaved" };
}

/** @param {(state: State) => void} show hears the state now, and after a change in any tab */
export async function watchCopy(show) {
  let silence = 0;
  let heard = false;
  new BroadcastChannel(CACHE).onmessage = async ({ data }) => {
    heard = true;
    clearTimeout(silence);
    if ("share" in data) {
      silence = setTimeout(() => show({ stage: "failed", cause: "TypeError" }), LONGEST_SILENCE);
      show({ stage: "saving", share: data.share });
    } else if (data.failure) show({ stage: "failed", cause: data.failure });
    else show(data.removed ? { stage: "removed" } : await storedState());
  };
  const state = await storedState();
  if (!heard) show(state);
}

export async function saveCopy() {
  announce({ share: 0 });
  try {
    if (!navigator.serviceWorker) throw new DOMException("No service workers", "SecurityError");
    const python = localStorage.getItem(PYTHON_USED) !== null;
    const registration = await navigator.serviceWorker.register(siteUrl("offline-worker.js"));
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (worker?.state !== "activated") {
      if (!worker || worker.state === "redundant") throw new Error("The worker did not start");
      await new Promise((resume) => worker.addEventListener("statechange", resume, { once: true }));
    }
    worker.postMessage({ python });
    navigator.storage?.persist?.(); // or the browser may drop the copy when space runs short
  } catch (error) {
    announce({ failure: error instanceof Error ? error.name : "Error" });
  }
}

export async function removeCopy() {
  await (await ownRegistration())?.unregister();
  await caches.delete(CACHE);
  announce({ removed: true });
}
