// The plane explorer. It loads once the reader has scrolled near it.

import { whenNear } from "../explore/near.js";

/** @param {HTMLElement} element */
export async function mount(element) {
  await whenNear(element);
  const { start } = await import("../explore/plane.js");
  start(element);
}
