import { counted } from "../../lib/format.js";

/** Returns what a quote's time is made of. Each backbone has its own plan, so a larger one may be the quicker. */
export function planWords({ plan, features_cached }) {
  if (!plan.epochs || plan.candidate) return "";
  const parts = [
    `${counted(plan.epochs.value, "epoch")}${plan.canvas ? "" : ` at ${plan.image_size.value} px`}`,
    plan.skip_last_blocks?.value && "last blocks skipped",
    plan.feature_crop?.value < 1 && "features cropped",
    features_cached && "frozen layers already run",
  ];
  return ` Plan: ${parts.filter(Boolean).join(", ")}.`;
}
