// Gives the true label of a trial prediction, as an app would.
import { post } from "../../lib/api.js";
import { listLabels } from "../../lib/labels.js";
import { useRecord } from "../../lib/records.js";
import { html, useState } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { LabelPicker } from "../../parts/label-picker.js";
import { Notice } from "../../parts/states.js";
import { taskOf } from "../../tasks/index.js";

const PHOTO = { captured: "The photo is in the inbox.", awaited: "The photo goes to the inbox, if the caps allow.", not_kept: "The photo was not kept." };

export function Feedback({ name, answer }) {
  const { readAnswer, labelField, hasOneLabel } = taskOf(answer);
  const { labels } = readAnswer(answer);
  const model = useRecord(answer.model);
  const [correction, setCorrection] = useState();
  const [taken, setTaken] = useState();
  async function send(truth) {
    setTaken(await post(`endpoints/${name}/feedback`, { prediction: answer.id, label: labelField(truth) }));
    setCorrection();
  }
  return html`
    <div class="row">
      <${Act} does=${() => send(labels)}>${hasOneLabel ? `It is ${labels[0]}` : "These labels are right"}<//>
      <${Act} disabled=${!model} does=${() => setCorrection(hasOneLabel ? [] : labels)}>Correct it<//>
    </div>
    ${
      correction &&
      html`<${LabelPicker} dataset=${model} value=${correction} onChange=${setCorrection} />
        <div class="row"><${Act} kind="primary" disabled=${hasOneLabel && !correction.length} does=${() => send(correction)}>Send the feedback<//></div>`
    }
    ${
      taken &&
      html`<${Notice} tone="info">
        Recorded as ${listLabels(taken.labels)}, so the model was ${taken.right ? "right" : "wrong"}.${" "}
        ${taken.new_classes.length > 0 && `The model has no class ${listLabels(taken.new_classes)}. `}${PHOTO[taken.photo]}
      <//>`
    }
  `;
}
