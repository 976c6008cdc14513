// A score is always shown with the images that it was measured on.
import { counted, number, percent } from "../lib/format.js";
import { html } from "../lib/view.js";

const named = (top1, map) => (map != null ? `mAP ${percent(map)}` : top1 != null ? `top-1 ${percent(top1)}` : null);

/** A result's or a model's top-1 or, with several labels an image, its mAP. */
export const scoreText = (of) => named(of?.top1, of?.mean_average_precision);

/** Such as "45 test images". A model of release 0.1.0 has no count. */
export function basisText({ split, images }) {
  if (images == null) return `the ${split} split`;
  return counted(images, split === "all" ? "image" : `${split} image`);
}

export const intervalText = (interval) =>
  interval ? `95% interval ${number(100 * interval[0], 1)} to ${percent(interval[1])}` : null;

/** Such as "0.7 points lower", from the share that was lost. */
export function changeText(drop) {
  const points = number(Math.abs(100 * drop), 1);
  return points === "0.0" ? "no change" : `${points} points ${drop > 0 ? "lower" : "higher"}`;
}

/** Where there is no final score, as for a sweep's beaten trial, this shows the validation score. */
export function Score({ of }) {
  if (scoreText(of)) return html`${scoreText(of)}<small>on ${basisText(of)}</small>`;
  return html`<${ValidationScore} of=${of} />`;
}

export function ValidationScore({ of }) {
  const text = named(of?.validation_top1, of?.validation_mean_average_precision);
  return text ? html`${text}<small>on ${basisText({ split: "validation", images: of.validation_images })}</small>` : "–";
}

/** The main score, for `Figures`. */
export function scoreFigure(of) {
  const isMap = of.mean_average_precision != null;
  const interval = intervalText(isMap ? of.mean_average_precision_interval : of.top1_interval);
  return (
    scoreText(of) && [
      isMap ? "Mean average precision" : "Top-1 accuracy",
      percent(of.mean_average_precision ?? of.top1),
      [`on ${basisText(of)}`, interval].filter(Boolean).join("; "),
    ]
  );
}

/** Returns whether the scores, each {dataset, split, images}, were all measured on the same images. */
export const areComparable = (scores) =>
  new Set(scores.map(({ dataset, split, images }) => `${dataset} ${split} ${images}`)).size < 2;
