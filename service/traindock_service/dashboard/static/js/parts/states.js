// Loading, empty and failed.
import { number } from "../lib/format.js";
import { useHasPassed } from "../lib/outages.js";
import { useRefusals } from "../lib/refusals.js";
import { html } from "../lib/view.js";
import { Ref } from "./refs.js";

const OPTION_IN_BRACKETS = / \((no )?`\w+`\)/g;
const NAMED_ID = /(?<![^\s(])((?:model|ds|inbox)_[0-9a-z]{26})(?![\w/])/;

const withNames = (text) => text.split(NAMED_ID).map((part, at) => (at % 2 ? html`<${Ref} id=${part} />` : part));

/**
 * Shows a message of the service, with records by their names. Its options' names stand between backticks.
 * One in brackets only repeats the words before it for the API, and so is left out.
 */
export const prose = (text) =>
  text?.replace(OPTION_IN_BRACKETS, "").split(/`([^`]+)`/).map((part, at) => (at % 2 ? html`<code>${part}</code>` : withNames(part)));

/** An error about a form's values stands at their fields. `isUnasked` says that no press caused it, so the focus stays. */
export function Notice({ error, tone = "bad", isUnasked, children }) {
  // It does not just go, as the user must still know that their last press may have done nothing.
  if (useHasPassed(error)) return html`<p class="notice info" role="status">The connection is back. ${error.advice ?? "Try again."}</p>`;
  if (error?.fields?.length) return html`<${Refusal} ...${{ error, isUnasked, children }} />`;
  return (error || children) && html`<p class="notice ${tone}" role=${tone === "bad" ? "alert" : "status"}>${prose(error?.message)}${children}</p>`;
}

function Refusal({ error, isUnasked, children }) {
  const { place, labels, rest } = useRefusals(error, !isUnasked);
  const pointer = labels.length > 0 && `Correct ${labels.map((label) => `“${label}”`).join(" and ")} to go on. `;
  return html`<p ref=${place} class="notice bad refusal ${isUnasked ? "" : "asked"}" role=${rest ? "alert" : undefined}>${pointer}${prose(rest)}${children}</p>`;
}

/** Says that a list shows only some of its items. */
export const More = ({ shown, of }) => of > shown && html`<small>and ${number(of - shown)} more</small>`;

export const Empty = ({ title, children }) =>
  html`<div class="empty"><strong>${title}</strong><p>${children}</p></div>`;

/** Its child is a function of what `useLoad` has loaded. */
export const Loaded = ({ from, children }) => html`
  ${
    from.error?.code === "predictors_busy"
      ? html`<${Notice} tone="info">The service is busy with other photos. Trying again…<//>`
      : from.error && html`<${Notice} isUnasked error=${from.error}>${from.error.mayPass && " Trying again…"}<//>`
  }
  ${
    from.data !== undefined
      ? children(from.data)
      : !from.error && html`<div class="loading" role="status" aria-label="Loading"><i /><i /><i /></div>`
  }
`;

/** Like `Loaded`, for the record that a page is about. `section` is the list that it would be in. */
export const Found = ({ from, noun, section = `${noun}s`, children }) =>
  from.error?.status === 404
    ? html`<${Empty} title="This ${noun} has been deleted, or belongs to another project"><a href="#/${section}">See the ${section} that are here</a><//>`
    : html`<${Loaded} from=${from}>${children}<//>`;

export const Paged = ({ from, empty, children }) => html`
  <${Loaded} from=${from}>${(page) => (page.data.length ? children(page.data) : empty)}<//>
  ${
    (from.back || from.on) &&
    html`<div class="row end">
    <button disabled=${!from.back} onClick=${from.back}>Previous</button>
    <button disabled=${!from.on} onClick=${from.on}>Next</button>
  </div>`
  }
`;
