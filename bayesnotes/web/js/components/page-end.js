// The end of a lecture page. A next step takes the place of the "Next" link, so there is only ever one.

import { offerNextStep } from "../coach/offer.js";
import { pageAt, watchReading } from "../coach/reading.js";

/** @param {HTMLElement} element */
export function mount(element) {
  const visit = { page: pageAt(location.href), from: pageAt(document.referrer) };
  watchReading(/** @type {HTMLElement} */ (element.parentElement), visit.page);
  const near = new IntersectionObserver(
    (entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      near.disconnect();
      offerNextStep(element, ({ stepAfterPage }, ...given) => stepAfterPage(...given, visit));
    },
    { rootMargin: "200% 0px" },
  );
  near.observe(element);
}
