import { get } from "../../lib/api.js";
import { counted, percent, rough } from "../../lib/format.js";
import { useLoad } from "../../lib/loading.js";
import { html } from "../../lib/view.js";
import { Chart } from "../../parts/chart.js";
import { Bars, Card } from "../../parts/frames.js";
import { NetworkGraph } from "../../parts/graph.js";
import { Choices } from "../../parts/inputs.js";
import { Loaded, Notice } from "../../parts/states.js";

const LAYERS_LISTED = 10;

export function Profile({ shown, profiled, setChosen }) {
  const { job } = shown.profile;
  const loaded = useLoad(() => get(`profiles/${job}`), [job]);
  const options = profiled.map((one) => ({ value: one.id, name: one.label }));
  return html`
    <div class="row between">
      <h2>Profile of the ${shown.label} model</h2>
      ${options.length > 1 && html`<${Choices} kind="segments" label="Profile" value=${shown.id} options=${options} onChange=${setChosen} />`}
    </div>
    <${Loaded} from=${loaded}>
      ${(profile) => html`
        <div class="pair even"><${Sweep} ...${profile} /><${Layers} ...${profile} /><${Precisions} ...${profile} /><${Advice} ...${profile} /></div>
        <${NetworkGraph} id=${job} profile=${profile} />
      `}
    <//>
  `;
}

function Sweep({ points, summary: { best } }) {
  const series = [...Map.groupBy(points, (point) => point.streams)].map(([streams, own]) => ({
    name: counted(streams, "stream"),
    points: own.map((point) => [point.batch_size, point.fps]).sort(([a], [b]) => a - b),
  }));
  const about =
    best &&
    `Recommended: ${rough(best.fps)} at batch ${best.batch_size} with ${counted(best.streams, "stream")}, p95 ${rough(best.latency_ms_p95)} ms.`;
  return html`<${Card} title="FPS by batch and streams" about=${about}><${Chart} label="FPS by batch size" x="Batch" series=${series} fromZero /><//>`;
}

function Layers({ nodes, layer_batch_size }) {
  const slowest = nodes.filter((node) => node.milliseconds).sort((a, b) => b.milliseconds - a.milliseconds);
  const name = (node) => node.name.replace(/^\/|\/WithoutBiases$/g, "");
  return html`<${Card} title="Slowest layers" about="Of ${slowest.length}, for a batch of ${layer_batch_size}. The network below has them all.">
    <${Bars} of=${slowest.slice(0, LAYERS_LISTED).map((node) => ({ name: name(node), value: node.milliseconds, text: `${rough(node.milliseconds)} ms` }))} />
  <//>`;
}

const Precisions = ({ precisions }) => html`<${Card} title="Precision share" about="Of the time that the layers take.">
  <${Bars} most=${1} of=${precisions.map((one) => ({ name: `${one.precision}, ${counted(one.layers, "layer")}`, value: one.time_share, text: percent(one.time_share) }))} />
<//>`;

const Advice = ({ advice }) => html`<${Card} title="Advice">
  ${advice.length ? advice.map((one) => html`<${Notice} tone="info">${one.message}<//>`) : html`<p class="muted">Nothing stands out.</p>`}
<//>`;
