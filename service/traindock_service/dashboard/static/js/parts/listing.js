// A list that is searched on the server. Its filters stand in the page's address, so that a link or Back keeps them.
import { usePage, useSettled } from "../lib/loading.js";
import { link } from "../lib/routing.js";
import { html } from "../lib/view.js";
import { Card } from "./frames.js";
import { TextField } from "./inputs.js";
import { Ref } from "./refs.js";
import { Empty, Paged } from "./states.js";

/**
 * `path` is the list's route, and `section` its page. `filters` names what it takes beside `search`.
 * `fields` gives their fields, from a function that gives each one's props. Its child is a function of the rows.
 */
export function Listing({ path, section = path, query, filters = [], fields, limit = 30, every = () => 10_000, empty, children }) {
  const filter = Object.fromEntries(["search", ...filters].map((name) => [name, query.get(name)]));
  const settled = useSettled(filter);
  const page = usePage(path, { ...settled, limit }, { every });
  const linkWith = (name, value) => link(section, { ...filter, [name]: value });
  const field = (name) => ({ name, value: filter[name], onChange: (value) => location.replace(linkWith(name, value)) });
  const isFiltered = [filter, settled].some((one) => Object.values(one).some(Boolean));
  const nothing = html`<${Empty} title="Nothing matches"><a href=${link(section)}>Show all</a><//>`;
  return html`<${Card}>
    ${
      (isFiltered || page.data?.data.length !== 0) &&
      html`<div class="fields">
        <${TextField} label="Search" type="search" placeholder="Words of a name" ...${field("search")} />
        ${fields?.(field)}
      </div>`
    }
    ${filter.dataset && html`<p>Only those of <${Ref} id=${filter.dataset} />, in all its versions. <a href=${linkWith("dataset", null)}>Show those of all datasets</a></p>`}
    <${Paged} from=${page} empty=${isFiltered ? nothing : empty}>${children}<//>
  <//>`;
}
