// Loading, empty and failed.
import { html } from "../lib/view.js";

/** The service's messages put the names of options between backticks. */
export const prose = (text) => text?.split(/`([^`]+)`/).map((part, at) => (at % 2 ? html`<code>${part}</code>` : part));

export const Notice = ({ error, tone = "bad", children }) =>
  (error || children) &&
  html`<p class="notice ${tone}" role=${tone === "bad" ? "alert" : "status"}>${prose(error?.message)}${children}</p>`;

export const Empty = ({ title, children }) =>
  html`<div class="empty"><strong>${title}</strong><p>${children}</p></div>`;

/** Its child is a function of what `useLoad` has loaded. */
export const Loaded = ({ from, children }) => html`
  ${
    from.error?.code === "predictors_busy"
      ? html`<${Notice} tone="info">The service is busy with other photos. Trying again…<//>`
      : from.error && html`<${Notice} error=${from.error}>${from.error.mayPass && " Trying again…"}<//>`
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
