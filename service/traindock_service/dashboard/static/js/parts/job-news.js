import { words } from "../lib/format.js";
import { isOver } from "../lib/loading.js";
import { linkTo } from "../lib/routing.js";
import { html } from "../lib/view.js";
import { Notice, prose } from "./states.js";

const PHASES = {
  features: "Running the frozen layers",
  reading: "Checking the files",
  reading_words: "Reading words",
  probing: "Probing the training images",
  screening: "Screening candidates",
  teaching: "Asking the teacher",
  evaluating: "Measuring accuracy",
};

export const phaseText = ({ phase, status }) => PHASES[phase] ?? words(phase ?? (status === "running" ? "starting" : status));

/** One line on a job that another page started: what it is doing, or why it failed. `name` says what it does. */
export function JobNews({ job, name }) {
  const link = html`<a href=${linkTo(job.id)}>${name}</a>`;
  if (job.error) return html`<${Notice}>${link} failed: ${prose(job.error.message)}<//>`;
  if (isOver(job)) return null;
  return html`<${Notice} tone="info">${link}: ${job.waiting_for ? `waiting for ${job.waiting_for}` : phaseText(job).toLowerCase()}…<//>`;
}
