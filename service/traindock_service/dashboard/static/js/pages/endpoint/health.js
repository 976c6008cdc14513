// Whether the live model's photos have changed, and how often it is right.
import { post, remove } from "../../lib/api.js";
import { counted, moment, number, percent, rough } from "../../lib/format.js";
import { useRecord } from "../../lib/records.js";
import { linkTo } from "../../lib/routing.js";
import { html } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { Card, Figures } from "../../parts/frames.js";
import { Thumbnail } from "../../parts/pictures.js";
import { intervalText, scoreText } from "../../parts/scores.js";
import { Notice } from "../../parts/states.js";
import { hasVerdicts } from "../../tasks/index.js";
import { capturedLink } from "../inbox/captured.js";

const PHOTOS_SHOWN = 12;
const VERDICTS = { too_few: "Too few photos to tell", steady: "The photos are as usual", drifting: "The photos have changed" };

export const milliseconds = (value) => (value == null ? "–" : `${rough(value)} ms`);

export function Health({ endpoint, health, reload }) {
  const { status, since, recent, reasons, notes, cannot_tell, capture, traffic } = health;
  const about = recent ? `Of the live model's latest ${counted(recent, "prediction")}.` : "The live model has made no predictions here yet.";
  return html`
    <${Card} title="Health" about=${about} tools=${capture && html`<a class="button" href=${linkTo(capture.inbox)}>Open the inbox</a>`}>
      <p class="verdict" role="status">${VERDICTS[status]}${since && html`<small>since ${moment(since)}</small>`}</p>
      ${reasons.map((text) => html`<${Notice} tone="warn"><strong>${text}</strong><//>`)}
      ${status === "drifting" && html`<${DriftedPhotos} capture=${capture} />`}
      ${recent > 0 && notes.map((text) => html`<p>${text}</p>`)}
      ${cannot_tell.length > 0 && html`<div class="muted"><strong>What cannot be told</strong><ul class="findings">${cannot_tell.map((text) => html`<li>${text}</li>`)}</ul></div>`}
      <${Normal} ...${{ endpoint, health, reload }} />
    <//>
    ${traffic.requests > 0 && html`<${Totals} health=${health} model=${endpoint.model} />`}
  `;
}

function DriftedPhotos({ capture }) {
  if (!capture) return html`<p>The answers may still be right. To see such photos and to label them, turn capture on below.</p>`;
  const { inbox, drifted } = capture;
  if (!drifted.length) return html`<p class="muted">No photo that shows it has been captured yet.</p>`;
  return html`
    <div class="gallery drifted">${drifted.slice(0, PHOTOS_SHOWN).map((id) => html`<${Thumbnail} key=${id} inbox=${inbox} image=${{ id, name: "A photo that shows the drift" }} />`)}</div>
    <p>The answers may still be right, and only labels can tell. <a href=${capturedLink(inbox, "drifted")}>See the drifted photos in the inbox</a></p>
  `;
}

function Normal({ endpoint: { name, revision }, health: { status, accepted_at, recent }, reload }) {
  async function accept() {
    if (!confirm(`Accept the latest ${counted(recent, "prediction")} as normal? Photos like those will be no drift, until another model goes live.`)) return;
    await post(`endpoints/${name}/normal`, undefined, { seen: revision });
    reload();
  }
  async function undo() {
    await remove(`endpoints/${name}/normal`);
    reload();
  }
  return html`
    ${status === "drifting" && html`<div class="row"><${Act} does=${accept}>Accept as normal<//><span class="muted">If the change is harmless and meant to stay, such as a new lamp.</span></div>`}
    ${accepted_at && html`<div class="row"><${Act} does=${undo}>Undo accepting<//><span class="muted">Traffic was last accepted as normal on ${moment(accepted_at)}. Undoing forgets all that was accepted.</span></div>`}
  `;
}

/** Only a fair sample's score is called an accuracy. */
function accuracyFigure(score) {
  if (!score) return ["Accuracy", "Not known", "No prediction has a label yet"];
  const { split, images, value, interval } = score;
  if (split === "random") return ["Accuracy", percent(value), `on ${counted(images, "label")}; ${intervalText(interval)}`];
  return ["Accuracy", "Not known", split === "complaints" ? `${counted(images, "complaint")}, and no other label` : `${counted(images, "label")}, not chosen at random`];
}

function Totals({ health: { traffic, accuracy, accuracy_note, unconfirmed_feedback, capture }, model }) {
  const hasConfidence = !hasVerdicts(useRecord(model));
  const isFair = accuracy?.split === "random";
  const figures = [
    accuracyFigure(accuracy),
    ["Requests", number(traffic.requests), `to the live model; ${counted(traffic.errors, "error")}`],
    ["Median latency", milliseconds(traffic.median_ms), traffic.p95_ms != null && `95% within ${milliseconds(traffic.p95_ms)}`],
    hasConfidence && ["Mean confidence", percent(traffic.confidence), traffic.unknown_share != null && `${percent(traffic.unknown_share)} were unknown`],
  ];
  const random = capture && html` <a href=${capturedLink(capture.inbox, "random", { show: "unlabelled" })}>Label the photos that were captured at random</a>`;
  return html`
    <${Figures} of=${figures} />
    ${isFair && html`<p class="muted">${accuracy_note}${accuracy.metric === "exact_match" && " An answer is right only if all of its labels are."}</p>`}
    ${
      accuracy &&
      !isFair &&
      html`<${Notice} tone="warn">${accuracy.split === "volunteered" && `The labels give ${scoreText(accuracy)} (${intervalText(accuracy.interval)}). `}${accuracy_note}${random}<//>`
    }
    ${
      unconfirmed_feedback > 0 &&
      html`<${Notice} tone="info">
        ${counted(unconfirmed_feedback, "prediction has", "predictions have")} feedback from a predict-only key, which counts only once a person confirms it in an inbox.${" "}
        ${capture && html`<a href=${capturedLink(capture.inbox, "feedback", { show: "unlabelled" })}>Check the feedback</a>`}
      <//>`
    }
  `;
}
