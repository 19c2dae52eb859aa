// Small values in the browser's storage, which may be blocked or full. Progress has its own store.

/** @typedef {"localStorage" | "sessionStorage"} Area a name, since even looking one up may throw */

/** @type {(area: Area, key: string, value: unknown) => boolean} Whether that worked. */
export function remember(area, key, value) {
  try {
    window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @type {(area: Area, key: string, options?: {once?: boolean}) => any} Null if there is none; `once` removes it. */
export function recall(area, key, { once = false } = {}) {
  try {
    const text = window[area].getItem(key);
    if (once) window[area].removeItem(key);
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}
