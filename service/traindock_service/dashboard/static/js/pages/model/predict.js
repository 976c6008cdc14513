import { post } from "../../lib/api.js";
import { percent } from "../../lib/format.js";
import { useAction } from "../../lib/loading.js";
import { html, useEffect, useState } from "../../lib/view.js";
import { Bars, Card } from "../../parts/frames.js";
import { DropZone } from "../../parts/inputs.js";
import { Empty, Notice } from "../../parts/states.js";

export function Predict({ id }) {
  const action = useAction();
  const [photo, setPhoto] = useState({});
  useEffect(() => () => URL.revokeObjectURL(photo.url), [photo.url]);
  const classify = (entries) =>
    action.run(async () => {
      const file = (await entries)[0]?.file;
      if (!file) throw new Error("Drop a file from this computer, and not a link or a picture from another page.");
      const shown = { name: file.name, url: URL.createObjectURL(file) };
      setPhoto(shown);
      setPhoto({ ...shown, ...(await post(`models/${id}/predictions`, file)) });
    });
  const bars = photo.predictions?.map((one, at) => ({
    name: one.label,
    value: one.probability,
    text: percent(one.probability),
    muted: photo.labels ? !photo.labels.includes(one.label) : at > 0,
  }));
  const verdict = photo.labels ? photo.labels.join(", ") || "No label" : bars?.[0].name;
  return html`<${Card} title="Try it">
    <div class="pair">
      <${DropZone} title=${photo.name ?? "Drop a photo here"} pickers=${{ "Choose a photo": { accept: "image/*" } }} onFiles=${classify}>
        ${photo.url && html`<img key=${photo.url} class="photo" src=${photo.url} alt="" onError=${(event) => (event.target.hidden = true)} />`}
      <//>
      <div class="stack" aria-live="polite">
        <${Notice} error=${action.error} />
        ${action.busy && html`<progress aria-label="Classifying" />`}
        ${bars && html`<p class="verdict">${verdict}</p><${Bars} of=${bars} most=${1} />`}
        ${!photo.name && !action.error && html`<${Empty} title="No photo yet">Its likeliest classes will show here.<//>`}
      </div>
    </div>
  <//>`;
}
