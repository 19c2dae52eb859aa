// Makes Material's menu work by keyboard. On a narrow screen it is a drawer of stacked panels,
// each opened by a label for a hidden checkbox, and no key reaches those by itself.

import { keepWhole } from "./line-breaks.js";

/** @type {(selector: string) => HTMLElement} */
const part = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const toggle = /** @type {HTMLInputElement} */ (part("#__drawer"));
const label = part(".md-header [for='__drawer']");
const menu = part(".md-nav--primary");
const button = document.createElement("button");

/** A wide screen has a sidebar instead, and no button. */
const isOpen = () => toggle.checked && button.offsetWidth > 0;

/** The links and labels of the topmost panel. The first is its title, which leads back. */
function stops() {
  let panel = menu;
  for (let next; (next = panel.querySelector(":scope > ul > li > :checked ~ nav")); ) {
    panel = /** @type {HTMLElement} */ (next);
  }
  return /** @type {HTMLElement[]} */ ([...panel.querySelectorAll("a, label")]).filter(
    (stop) => stop.closest("input ~ nav, .md-nav--primary") === panel && stop.offsetWidth,
  );
}

/** @param {HTMLElement | undefined} stop */
function focus(stop) {
  if (!stop) return;
  if (stop.tabIndex < 0) stop.tabIndex = -1;
  stop.focus();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (!isOpen()) return;
  if (event.key === "Escape") toggle.click();
  if (event.key !== "Tab") return;
  event.preventDefault();
  const all = stops();
  const at = all.findIndex((stop) => stop === event.target);
  focus(all.at(event.shiftKey ? Math.max(at, 0) - 1 : (at + 1) % all.length));
}

button.type = "button";
button.className = "bn-menu-button";
button.setAttribute("aria-label", "Menu");
button.setAttribute("aria-expanded", "false");
button.append(...label.children);
label.append(button);
button.addEventListener("click", () => toggle.click());

toggle.addEventListener("change", () => {
  button.setAttribute("aria-expanded", String(toggle.checked));
  if (toggle.checked) focus(stops().find((stop) => stop.matches(".md-nav__link--active")) ?? stops()[0]);
  else button.focus({ preventScroll: true });
});
menu.addEventListener("change", ({ target }) => {
  const { id } = /** @type {HTMLElement} */ (target);
  // The label that opened a panel, or else the title of the one just opened.
  if (isOpen()) focus(stops().find((stop) => stop.getAttribute("for") === id));
});
document.addEventListener("keydown", onKey);

// Back may bring the page back just as it was left, so the drawer is shut before that.
const shut = () => toggle.checked && toggle.click();
menu.addEventListener("click", ({ target }) => /** @type {Element} */ (target).closest("a") && shut());
addEventListener("pagehide", shut);
addEventListener("popstate", shut);

// Material follows these on a bare p, n, comma or full stop, which a slip of the finger can type.
for (const link of document.querySelectorAll("link[rel=prev], link[rel=next]")) link.remove();

for (const title of document.querySelectorAll("nav .md-ellipsis")) keepWhole(title);
