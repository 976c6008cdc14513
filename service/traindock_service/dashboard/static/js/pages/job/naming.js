import { duration, modelName, sum, words } from "../../lib/format.js";
import { useRecord } from "../../lib/records.js";
import { hasPage } from "../../lib/routing.js";
import { hasVerdicts } from "../../tasks/index.js";

const sourceName = ({ source, source_name }) => source_name ?? (source?.startsWith("s3://") ? source : null);

/** Names what a job starts from. `model` is the record of `spec.model`, as `useRecord` gives it. */
export function startsFrom(spec, model) {
  if (hasPage(spec.model)) return model ? modelName(model) : model === null ? "a deleted model" : "a model";
  return spec.model.startsWith("upload_") ? (spec.name ?? "an uploaded model") : spec.model;
}

export const useJobTitle = (job) => titleOf(job, useRecord(job.spec.model));
export const JobTitle = ({ job }) => useJobTitle(job);

function titleOf({ kind, spec }, model) {
  if (spec.try_candidates) return "Train several candidates";
  if (kind === "review") return "Look for wrong labels";
  if (kind === "promote") return `Promote to ${spec.endpoint}`;
  if (kind === "label") return `Label ${sourceName(spec) ?? "images"}`;
  if (kind === "inbox") return spec.words ? "Read words to search by" : spec.source ? `Add ${sourceName(spec) ?? "photos"} to an inbox` : "Update an inbox's suggestions";
  return `${{ comparison: "Compare", line: "Move the line of" }[kind] ?? words(kind)} ${startsFrom(spec, model)}`;
}

/** Returns whether a job has curves. Until it has a plan, only its dataset can tell. */
export const takesSteps = ({ kind, plan }, dataset) => kind === "train" && (plan ? "epochs" in plan : !hasVerdicts(dataset));

/** The status of a job or a trial, or what became of it where that says more. */
export function outcome({ kind, status, result, pruned }) {
  if (kind === "promote" && result) return result.promoted ? "promoted" : "not_promoted";
  return pruned ? "stopped_early" : status;
}

/** In all its attempts, without its waits in the queue or for its device. */
export const timeRun = ({ attempts }) => duration(attempts.length ? sum(attempts.map(millisecondsWorked)) / 1000 : null);

/** The waits of several workers may overlap, and one may outlast its attempt. */
function millisecondsWorked(attempt) {
  const span = ({ started_at, finished_at }) => [Date.parse(started_at), finished_at ? Date.parse(finished_at) : Date.now()];
  const [start, end] = span(attempt);
  let [worked, from] = [0, start];
  for (const [stopped, resumed] of [...attempt.waits.map(span).sort(([a], [b]) => a - b), [end, end]]) {
    worked += Math.max(0, Math.min(stopped, end) - from);
    from = Math.max(from, resumed);
  }
  return worked;
}

/** Of the phase that it is in, or undefined where that has no measure. */
export function shareDone({ progress }) {
  if (progress.phase_total) return (progress.phase_done ?? 0) / progress.phase_total;
  return progress.total_steps ? progress.step / progress.total_steps : undefined;
}
