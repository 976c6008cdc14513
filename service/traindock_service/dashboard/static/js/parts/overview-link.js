import { session } from "../lib/api.js";
import { useRecord } from "../lib/records.js";
import { link } from "../lib/routing.js";
import { html } from "../lib/view.js";

export const overviewOf = (id) => link(`overviews/${id}`);

/** Leads from a dataset, an inbox or a model to the overview that it belongs to. What has no dataset, or a deleted one, has none. */
export function OverviewLink({ of }) {
  const model = useRecord(of?.startsWith("model_") ? of : null);
  const id = /^(ds|inbox)_/.test(of) ? of : model?.dataset;
  const exists = useRecord(id?.startsWith("ds_") ? id : null) || id?.startsWith("inbox_");
  return exists && !session.labeller && html`<a class="button" href=${overviewOf(id)}>Overview</a>`;
}
