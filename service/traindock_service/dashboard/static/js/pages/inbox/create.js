import { post } from "../../lib/api.js";
import { beginUpload } from "../../lib/current-upload.js";
import { useForm, writeDraft } from "../../lib/drafts.js";
import { addingFiles, makeInboxFrom } from "../../lib/inboxes.js";
import { useAction, useLoad } from "../../lib/loading.js";
import { readyDatasets } from "../../lib/records.js";
import { go, linkTo } from "../../lib/routing.js";
import { nameOfFiles } from "../../lib/uploading.js";
import { html } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { FasterNetwork, networkOf } from "../../parts/faster-network.js";
import { Card, Heading } from "../../parts/frames.js";
import { Checkbox, Select, TextField } from "../../parts/inputs.js";
import { datasetOption } from "../../parts/refs.js";
import { Notice } from "../../parts/states.js";
import { hasBoxes, TASK_WITH_BOXES, taskWith } from "../../tasks/index.js";
import { PhotoSource, uploadTo } from "./adding.js";
import { ClassLines, readClassLines } from "./class-lines.js";
import { DetectorChoice } from "./detector.js";

export function NewInbox({ dataset }) {
  const draft = `new inbox ${dataset}`;
  const [form, field] = useForm(draft, { dataset: dataset ?? undefined });
  const datasets = useLoad(readyDatasets, []).data ?? [];
  const dropping = useAction();
  const isOfBoxes = form.dataset ? hasBoxes(datasets.find((one) => one.id === form.dataset)) : form.boxes;
  const settings = (name) => ({
    name: form.name ?? datasets.find((one) => one.id === form.dataset)?.name ?? name ?? "Photos",
    ...readClassLines(form.classes),
    dataset: form.dataset,
    task: form.dataset ? undefined : form.boxes ? TASK_WITH_BOXES : taskWith({ hasOneLabel: !form.several }),
    detector: isOfBoxes ? form.detector : undefined,
    model: networkOf(form.faster),
  });
  function open(id) {
    writeDraft(draft, undefined);
    go(linkTo(id));
  }
  async function takeFiles(entries) {
    const { id } = await post("inboxes", settings(nameOfFiles(await entries)));
    beginUpload(uploadTo(id), addingFiles(id, entries));
    open(id);
  }
  return html`
    <${Heading} title="New inbox" about="From photos with no labels to a dataset, with as few labels from you as it can." />
    <div class="pair">
      <${Card} title="1. What to tell apart" about="All of this is optional. With no classes, you ${isOfBoxes ? "name them as you draw" : "start by naming groups of similar photos"}.">
        <${TextField} label="Name" ...${field("name")} />
        ${
          datasets.length > 0 &&
          html`<${Select}
            label="Dataset"
            about=${form.dataset && "The inbox gets this dataset's classes, learns from its labels, and makes its next version."}
            options=${[["", "Start a new one"], ...datasets.map(datasetOption)]}
            ...${field("dataset")}
          />`
        }
        <${ClassLines} label=${form.dataset ? "More classes" : "Classes"} ...${field("classes")} />
        ${!form.dataset && html`<${Checkbox} label="Draw a box around each object, to find and count them" ...${field("boxes")} />`}
        ${!form.dataset && !form.boxes && html`<${Checkbox} label="A photo may have several labels" ...${field("several")} />`}
        ${isOfBoxes && html`<${DetectorChoice} ...${field("detector")} />`}
        ${!isOfBoxes && html`<${FasterNetwork} ...${field("faster")} />`}
      <//>
      <${Card} title="2. Photos" about="Giving them makes the inbox. You can add more at any time.">
        <${PhotoSource}
          onFiles=${(entries) => dropping.run(() => takeFiles(entries))}
          onAddress=${async (address) => open(await makeInboxFrom(address, settings()))}
        />
        <${Notice} error=${dropping.error} />
        <div class="row"><${Act} does=${async () => open((await post("inboxes", settings())).id)}>Make it with no photos<//></div>
      <//>
    </div>
  `;
}
