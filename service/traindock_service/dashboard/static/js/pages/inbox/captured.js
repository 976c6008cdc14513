// What is known of a photo that an endpoint captured.
import { moment, percent } from "../../lib/format.js";
import { listLabels } from "../../lib/labels.js";
import { linkTo } from "../../lib/routing.js";
import { html } from "../../lib/view.js";
import { hasVerdicts } from "../../tasks/index.js";

export const CAPTURE_REASONS = {
  doubtful: "The model was unsure",
  unknown: "Unlike the training images",
  drifted: "Showed a drift",
  random: "Chosen at random",
  feedback: "Got feedback",
  disagreement: "The shadow disagreed",
  requested: "The app asked",
};

export const capturedLink = (inbox, captured, more) => linkTo(inbox, { view: "find", captured, ...more });

/** Returns whether an image's suggestion is only an app's word. */
export const isUnconfirmed = (image) => Boolean(image.captured?.feedback && !image.labels && !image.skipped);

/** Returns an image's suggestion for `ClassChooser`. A model or an app may name a class that the inbox lacks. */
export function suggestionOf(inbox, image) {
  const labels = image.suggested_labels;
  if (labels?.every((name) => inbox.classes.includes(name))) return { proposed: labels, verb: isUnconfirmed(image) ? "Confirm" : "Accept" };
  return { offered: image.captured && labels };
}

export function CapturedFacts({ inbox, image }) {
  if (!image.captured) return null;
  const { time, reasons, labels, predictions, unknown, shadow_labels, feedback } = image.captured;
  function withProbability(label) {
    const found = predictions.find((one) => one.label === label);
    return found && !hasVerdicts(inbox) ? `${label} ${percent(found.probability, 0)}` : label;
  }
  return html`<dl class="facts captured">
    <dt>Captured</dt><dd>${reasons.map((reason) => html`<div>${CAPTURE_REASONS[reason] ?? reason}</div>`)}<small>${moment(time)}</small></dd>
    <dt>Model said</dt><dd>${listLabels(labels.map(withProbability))}${unknown && ", but unknown"}</dd>
    ${shadow_labels && html`<dt>Shadow said</dt><dd>${listLabels(shadow_labels)}</dd>`}
    ${feedback && html`<dt>App said</dt><dd>${listLabels(feedback)}${isUnconfirmed(image) && html`<small class="caution">Nobody has confirmed this feedback.</small>`}</dd>`}
  </dl>`;
}
