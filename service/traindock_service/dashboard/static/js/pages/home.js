// The first page: what is being built, each with its next step. Until there is something, it is Start.
import { list, session } from "../lib/api.js";
import { counted, imageCount, sum } from "../lib/format.js";
import { useLoad } from "../lib/loading.js";
import { html } from "../lib/view.js";
import { Card, Heading, Status } from "../parts/frames.js";
import { Listing } from "../parts/listing.js";
import { overviewOf } from "../parts/overview-link.js";
import { idTail } from "../parts/refs.js";
import { basisText, scoreText } from "../parts/scores.js";
import { Loaded } from "../parts/states.js";
import { isAtWork, nextStep, StepButton } from "./overview/next-step.js";
import { Upload } from "./start/source.js";
import { choose, Start } from "./start.js";

export const Home = ({ query }) => (query.has("dataset") ? html`<${Start} query=${query} />` : html`<${Things} query=${query} />`);

function Things({ query }) {
  const first = useLoad(() => list("overviews", { limit: 1 }), []);
  const things = html`
    <${Heading} title="What you are building" />
    <${Listing} path="overviews" section="" query=${query} limit=${10} every=${({ data }) => (data.some(isAtWork) ? 2000 : 10_000)}>
      ${(rows) => html`<ul class="things">${rows.map((one) => html`<${Thing} key=${one.id} overview=${one} />`)}</ul>`}
    <//>
    ${!session.read_only && html`<${Card} title="Start something new"><${Upload} onDataset=${choose} /><//>`}
  `;
  return html`<${Loaded} from=${first}>${(found) => (found.length ? things : html`<${Start} query=${query} />`)}<//>`;
}

function Thing({ overview }) {
  const { id, name, dataset, inboxes, best_model, best_model_version, endpoints } = overview;
  const score = best_model?.validation_score;
  const facts = [
    dataset && `${counted(imageCount(dataset), "image")}${dataset.version > 1 ? ` in version ${dataset.version}` : ""}`,
    inboxes.some((one) => one.images) && `${counted(sum(inboxes.map((one) => one.images)), "photo")} in ${inboxes.length > 1 ? "inboxes" : "an inbox"}`,
    score && `${scoreText(score)} on ${basisText(score)}${best_model.dataset === dataset?.id ? "" : ` of ${best_model_version ? `version ${best_model_version}` : "a deleted version"}`}`,
  ];
  return html`<li>
    <div>
      <p><a href=${overviewOf(id)}><strong>${name}</strong></a> <span class="id muted">${idTail(id)}</span></p>
      <small>${facts.filter(Boolean).join(" · ")}</small>
      ${endpoints.map((one) => html`<small>Endpoint ${one.name} <${Status} of=${one.status} /></small>`)}
    </div>
    <p class="muted">${nextStep(overview).reason}</p>
    <div><${StepButton} overview=${overview} /></div>
  </li>`;
}
