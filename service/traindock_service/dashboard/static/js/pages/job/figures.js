import { counted, duration, number, percent, rough } from "../../lib/format.js";
import { basisText, changeText, scoreFigure } from "../../parts/scores.js";
import { epochScore, scoreName } from "./curves.js";
import { timeRun } from "./naming.js";

/** The job's main figures: its result, or else its progress. */
export function figures({ result, progress, ...job }, metrics) {
  const took = ["Time", timeRun(job), job.attempt > 1 && counted(job.attempt, "attempt")];
  if (result) return [...resultFigures(result, job), took];
  if (job.kind !== "train") return [took];
  return [
    [
      "Epoch",
      progress.total_epochs ? `${progress.epoch} of ${progress.total_epochs}` : "–",
      progress.total_steps && `step ${number(progress.step)} of ${number(progress.total_steps)}`,
    ],
    [
      "Loss",
      rough(progress.loss),
      progress.images_per_second && `${rough(progress.images_per_second)} images a second`,
    ],
    [`Validation ${scoreName(metrics)}`, percent(epochScore(metrics?.epochs.at(-1)))],
    ["Training left", duration(progress.eta_seconds)],
    took,
  ];
}

function resultFigures(result, job) {
  const best = result.profile?.best;
  const change = result.optimization?.test ?? result.optimization?.validation;
  const validation = result.validation_mean_average_precision ?? result.validation_top1;
  return [
    scoreFigure(result),
    validation != null &&
      result.split !== "validation" && [
        `Validation ${result.validation_top1 == null ? "mAP" : "top-1"}`,
        percent(validation),
        `on ${counted(result.validation_images, "image")}${job.sweep && !result.model ? "; another trial did better" : ""}`,
      ],
    result.macro_f1 != null && ["Macro F1", percent(result.macro_f1), "each label counts alike"],
    result.top5 != null && ["Top-5 accuracy", percent(result.top5)],
    result.balanced_accuracy != null && ["Balanced accuracy", percent(result.balanced_accuracy), "each class counts alike"],
    change && [
      "Precision",
      result.optimization.precision.toUpperCase(),
      `${changeText(change.drop)} against its parent, on the same ${basisText(change)}`,
    ],
    best && [
      "Best speed",
      `${rough(best.fps)} FPS`,
      `batch ${best.batch_size}, ${counted(best.streams, "stream")}${result.profile.busy_cores ? "; on a busy host" : ""}`,
    ],
    job.kind === "review" && ["Suspect labels", number(result.likely_wrong_labels)],
    ...(job.kind === "label"
      ? [
          ["Labelled", number(result.labelled_images), "in predictions.csv"],
          ["Unknown", number(result.unknown_images), "unlike the training images"],
          ["Unreadable", number(result.unreadable_files), result.unreadable_files > 0 && "in unreadable.csv"],
        ]
      : []),
  ];
}
