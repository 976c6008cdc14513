// One thing that a user is building: its next step, latest data, best model, endpoints and inboxes.
import { get, list, session } from "../lib/api.js";
import { counted, imageCount, moment, number } from "../lib/format.js";
import { unlabelledCount } from "../lib/inboxes.js";
import { useLoad } from "../lib/loading.js";
import { link, linkTo } from "../lib/routing.js";
import { html } from "../lib/view.js";
import { Card, Figures, Heading, Status, Table } from "../parts/frames.js";
import { Thumbnail } from "../parts/pictures.js";
import { Ref } from "../parts/refs.js";
import { scoreFigure } from "../parts/scores.js";
import { Found, Loaded, Notice, prose } from "../parts/states.js";
import { hasBoxes, taskOf } from "../tasks/index.js";
import { NewEndpoint } from "./endpoint/create.js";
import { JobTitle, shareDone } from "./job/naming.js";
import { isAtWork, nextStep, StepButton } from "./overview/next-step.js";
import { Versions } from "./overview/versions.js";

const JOB_COLUMNS = [
  ["Job", (job) => html`<a href=${linkTo(job.id)}><${JobTitle} job=${job} /></a>${job.waiting_for && html`<small>Waiting for ${job.waiting_for}.</small>`}`],
  ["Status", (job) => html`<${Status} of=${job.status} />${job.status === "running" && html`<progress aria-label="Progress" value=${shareDone(job)} />`}`],
];
const INBOX_COLUMNS = [
  ["Inbox", (one) => html`<a href=${linkTo(one.id)}>${one.name}</a>`],
  ["Photos", (one) => number(one.images), "num"],
  ["No label", (one) => number(unlabelledCount(one)), "num"],
  ["To commit", (one) => number(one.uncommitted), "num"],
];

const None = ({ children }) => html`<p class="muted">${children}</p>`;

export function Overview({ id }) {
  const loaded = useLoad(() => get(`overviews/${id}`), [id], { every: (one) => (isAtWork(one) ? 1500 : 5000) });
  return html`<${Found} noun="dataset or inbox" section="datasets" from=${loaded}>${(overview) => html`<${Page} overview=${overview} />`}<//>`;
}

function Page({ overview }) {
  const { name, task, dataset, endpoints, inboxes, jobs, versions, tries } = overview;
  const step = nextStep(overview);
  const servesHere = step.action === "serve";
  const newInbox = dataset && !session.read_only && html`<a href=${link("inboxes", { view: "new", dataset: dataset.id })}>Make one</a>`;
  return html`
    <${Heading} title=${name} about=${task && `Overview · ${taskOf(overview).about}`}>
      ${dataset && ["Models", "Jobs"].map((section) => html`<a class="button" href=${link(section.toLowerCase(), { dataset: dataset.id })}>Its ${section.toLowerCase()}</a>`)}
    <//>
    <${Card} title="Next step">
      <div class="row between choice"><p>${step.reason}</p>${!servesHere && html`<${StepButton} overview=${overview} kind="primary" />`}</div>
      ${servesHere && html`<${NewEndpoint} model=${step.target} />`}
    <//>
    ${jobs.length > 0 && html`<${Card} title="Under way"><${Table} label="Unfinished jobs" rows=${jobs} columns=${JOB_COLUMNS} /><//>`}
    <div class="pair even">
      <${Card} title="Latest data">${dataset ? html`<${Data} dataset=${dataset} />` : html`<${None}>No dataset is ready yet.<//>`}<//>
      <${Card} title="Best model">${overview.best_model ? html`<${BestModel} overview=${overview} />` : html`<${None}>No model has been trained yet.<//>`}<//>
      <${Card} title=${endpoints.length > 1 ? "Endpoints" : "Endpoint"}>
        ${endpoints.length ? endpoints.map((one) => html`<${Served} key=${one.id} endpoint=${one} />`) : html`<${None}>No endpoint serves its models.<//>`}
      <//>
      <${Card} title=${inboxes.length > 1 ? "Inboxes" : "Inbox"}>
        ${inboxes.length ? html`<${Table} label="Inboxes" rows=${inboxes} columns=${INBOX_COLUMNS} />` : html`<${None}>It has no inbox for photos that lack labels. ${newInbox}<//>`}
      <//>
    </div>
    ${versions.length + tries.length > 0 && html`<${Card} title="Versions and tries"><${Versions} overview=${overview} /><//>`}
  `;
}

function Data({ dataset }) {
  const { id, classes, warnings, created_at } = dataset;
  const previews = useLoad(() => list(`datasets/${id}/images`, { per_class: hasBoxes(dataset) ? undefined : 1, limit: 6 }), [id]);
  return html`
    <p>
      <${Ref} id=${id} />
      <small>${counted(imageCount(dataset), "image")} in ${counted(classes.length, "class", "classes")}${warnings.length > 0 && `, with ${counted(warnings.length, "warning")}`} · ${moment(created_at)}</small>
    </p>
    <div class="strip">${previews.data?.map((image) => html`<${Thumbnail} dataset=${id} image=${image} size=${128} />`)}</div>
  `;
}

function BestModel({ overview: { best_model: model, best_model_version, models_compared, dataset } }) {
  const { score, validation_score, warnings } = model;
  const version = best_model_version ? `version ${best_model_version}` : "a deleted version";
  const choice = models_compared === 1 ? "Trained on" : validation_score ? `The best on validation of ${models_compared} models of` : `With no score to choose by, the newest of ${models_compared} models of`;
  return html`
    <p><${Ref} id=${model.id} /><small>${choice} ${version}${dataset && model.dataset !== dataset.id && ", which is not the latest data"}.</small></p>
    ${(validation_score || score) && html`<${Figures} of=${[scoreFigure(validation_score, "Validation"), score?.split !== "validation" && scoreFigure(score, "Test")]} />`}
    ${warnings.length > 0 && html`<${Notice} tone="warn">${prose(warnings[0].message)}<//>`}
  `;
}

function Served({ endpoint: { id, name, model, status } }) {
  const health = useLoad(() => get(`endpoints/${name}/health`), [id], { every: () => 15_000, refresh: `${model} ${status}` });
  return html`<div>
    <div class="row"><a href=${link(`endpoints/${name}`)}><strong>${name}</strong></a><${Status} of=${health.data?.status ?? status} /></div>
    <${Loaded} from=${health}>
      ${({ predictions, reasons }) => html`<small>It serves <${Ref} id=${model} />, which has made ${counted(predictions, "prediction")}. ${reasons[0]}</small>`}
    <//>
  </div>`;
}
