// A model, the one that it was optimized from, and that one's other optimized models.
import { find, list } from "../../lib/api.js";

const MOST_VARIANTS = 10;

/** The model that the others were optimized from comes first. `jobs` has the latest of each kind on each. */
export async function loadFamily(model) {
  const root = (model.origin === "optimized" && (await find(`models/${model.parent}`))) || model;
  // Jobs are read first, so that one which has ended is never seen without what it made.
  const rootJobs = await latestJobs(root);
  const children = (await list("models", { parent: root.id })).filter((one) => one.origin === "optimized");
  const models = [root, ...children.filter((one, at) => at < MOST_VARIANTS || one.id === model.id).reverse()];
  const jobs = [rootJobs, ...(await Promise.all(models.slice(1).map(latestJobs)))].flat();
  const profiles = await list("profiles", { id: models.map(({ id }) => id) });
  const variant = async (one) => ({
    ...one,
    label: label(one, models),
    profile: profiles.find((row) => row.model === one.id),
    // Up to release 0.2.0, only its job had this.
    optimization: one.optimization ?? (one.origin === "optimized" ? (await find(`jobs/${one.job}`))?.result?.optimization : undefined),
  });
  return { variants: await Promise.all(models.map(variant)), jobs };
}

function label(model, models) {
  const alike = models.filter((other) => other.precision === model.precision);
  return model.precision.toUpperCase() + (alike.length > 1 ? ` (${alike.indexOf(model) + 1})` : "");
}

async function latestJobs({ id }) {
  const latest = (kind) => list("jobs", { model: id, kind, limit: 1 });
  return (await Promise.all(["optimize", "profile"].map(latest))).flat();
}
