// The service names the next step. This says what its button reads, and where it leads.
import { session } from "../../lib/api.js";
import { isKept } from "../../lib/kept-reviews.js";
import { link, linkTo } from "../../lib/routing.js";
import { html } from "../../lib/view.js";
import { overviewOf } from "../../parts/overview-link.js";

const toStart = (dataset) => link("start", { dataset });
const STEPS = {
  wait: ["Follow it", (id) => linkTo(id)],
  mend: ["See why", toStart],
  follow: ["Follow the job", (id) => linkTo(id)],
  commit: ["Commit the labels", (id) => linkTo(id, { view: "commit" })],
  choose_task: ["Choose what to train", toStart],
  see_failure: ["See why", (id) => linkTo(id)],
  train: ["Train on it", toStart],
  improve: ["Look at the data", (id) => linkTo(id)],
  serve: ["Serve it", (_, { id }) => overviewOf(id)],
  promote: ["Promote the model", (name, { best_model }) => link(`endpoints/${name}`, { model: best_model.id })],
  see_drift: ["Look at the drift", (name) => link(`endpoints/${name}`)],
  label: ["Label photos", (id) => linkTo(id)],
  add_photos: ["Add photos", (id) => linkTo(id, { view: "add" })],
  review: ["Review labels", (id) => link(`reviews/${id}`)],
};

const NOTHING = { action: "none", target: null, reason: "Nothing needs your attention." };

/** A review is the service's last rule, so no other step waits behind one. */
export const nextStep = ({ next_step: step }) => (step.action === "review" && isKept(step.target) ? NOTHING : step);

export function StepButton({ overview, kind = "" }) {
  const { action, target } = nextStep(overview);
  const [text, address] = STEPS[action] ?? [];
  return text && !session.read_only && html`<a class="button ${kind}" href=${address(target, overview)}>${text}</a>`;
}

export const isAtWork = ({ next_step, jobs }) => next_step.action === "wait" || jobs.some((job) => job.status !== "paused");
