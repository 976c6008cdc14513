import { useLoad } from "../lib/loading.js";
import { readyDatasets } from "../lib/records.js";
import { html } from "../lib/view.js";
import { hasBoxes } from "../tasks/index.js";
import { Select } from "./inputs.js";
import { datasetOption } from "./refs.js";

/** Returns a dataset that exists, or undefined, and the field that chooses it. It starts at the model's own. */
export function useDatasetChoice(label, model, { value, onChange }) {
  const own = model.dataset;
  const datasets = useLoad(readyDatasets, []).data?.filter((one) => one.id === own || hasBoxes(one) === hasBoxes(model));
  const exists = (id) => datasets?.some((one) => one.id === id);
  const chosen = [value, own].find(exists);
  const about =
    datasets &&
    !chosen &&
    html`${own ? "The model's own dataset has been deleted." : "The model has no dataset of its own."}${" "}
      ${datasets.length ? "Choose one with images of its classes." : html`<a href="#/start">Upload one</a> with images of its classes.`}`;
  const options = [...(chosen ? [] : [["", "Choose…"]]), ...(datasets ?? []).map(datasetOption)];
  return [chosen, html`<${Select} name="dataset" value=${chosen} ...${{ label, about, options, onChange }} />`];
}
