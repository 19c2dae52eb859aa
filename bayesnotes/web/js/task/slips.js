// The usual slips that give a wrong entry. Of several, the names show and the advice is folded.

import { html } from "lit-html";
import { siteUrl } from "../site.js";
import { inline } from "./text.js";

/**
 * @param {{name: string, message: string, link: string}[]} slips
 * @param {string} label what a slip is called if it is the only one
 */
export function slipsView(slips, label) {
  const several = slips.length > 1;
  const views = slips.map(({ name, message, link }) => {
    const advice = html`${inline(message)} <a href=${siteUrl(link)}>Reread the section</a>`;
    return several
      ? html`<details class="bn-slip"><summary>${name}</summary><p>${advice}</p></details>`
      : html`<p class="bn-slip"><strong>${label}: ${name}.</strong> ${advice}</p>`;
  });
  return several ? html`Possible slips: ${views}` : views;
}
