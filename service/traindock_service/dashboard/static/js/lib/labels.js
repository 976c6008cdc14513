/** Returns the labels in a field that holds all of an image's, as `red;shoe` or as a JSON list. */
export function labelsIn(text, isMultiLabel) {
  if (!isMultiLabel) return [text];
  return text.startsWith("[") ? JSON.parse(text) : text.split(";").filter(Boolean);
}

export const listLabels = (labels) => labels.join(", ") || "no label";
