import { duration, number } from "../../lib/format.js";
import { html } from "../../lib/view.js";
import { Card, Table } from "../../parts/frames.js";
import { scoreText } from "../../parts/scores.js";

const method = (one) => (one.method === "probe" ? "Probe of frozen features" : `Trained on folds (${one.name.split(":").at(-1)})`);

export const Screening = ({ of }) => html`<${Card}
  title="Screening"
  about="Cross-validation on the training images chose a backbone, and then between it and the defaults. A close result keeps the defaults."
>
  <${Table}
    label="Screening"
    rows=${of}
    columns=${[
      ["Model", (one) => html`${one.chosen ? html`<strong>${one.model}</strong> (chosen)` : one.model}<small>${method(one)}</small>`],
      ["Score", (one) => scoreText(one.score), "num"],
      ["Images", (one) => number(one.score.images), "num"],
      ["Time", (one) => duration(one.seconds), "num"],
    ]}
  />
<//>`;
