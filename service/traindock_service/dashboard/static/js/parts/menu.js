import { link } from "../lib/routing.js";
import { html, useEffect, useState } from "../lib/view.js";

const MOST_ON_A_PHONE = 4;

/** `menu` has each name's sections, of which the first is its page. On a phone, all but the first few wait behind a button. */
export function Menu({ menu, section }) {
  const [isOpen, setOpen] = useState(false);
  useEffect(() => setOpen(false), [section]);
  const entries = Object.entries(menu);
  const isFurther = entries.slice(MOST_ON_A_PHONE).some(([, sections]) => sections.includes(section));
  const links = entries.map(
    ([name, sections], at) =>
      html`<a href=${link(sections[0])} class=${at >= MOST_ON_A_PHONE && !isOpen ? "wide" : undefined} aria-current=${sections.includes(section) ? "page" : undefined}>${name}</a>`,
  );
  const more = html`<button class="quiet narrow ${isFurther && !isOpen ? "current" : ""}" aria-expanded=${isOpen} onClick=${() => setOpen(!isOpen)}>More</button>`;
  return html`<nav aria-label="Sections">${links.slice(0, MOST_ON_A_PHONE)}${entries.length > MOST_ON_A_PHONE && more}${links.slice(MOST_ON_A_PHONE)}</nav>`;
}
