const orDash =
  (format) =>
  (value, ...rest) =>
    value == null ? "–" : format(value, ...rest);

/** Rounds the exact binary value, and a tie to even, so that a figure reads as it does in the SDK and the commands. */
export const number = orDash((value, digits = 0) =>
  new Intl.NumberFormat("en", { minimumFractionDigits: digits, maximumFractionDigits: digits, roundingMode: "halfEven" }).format(value.toFixed(30)),
);
export const rough = orDash((value) =>
  value.toLocaleString("en", { maximumSignificantDigits: 3, notation: value < 1e5 ? "standard" : "scientific" }),
);
export const percent = orDash((share, digits = 1) => `${number(100 * share, digits)}%`);
export const times = orDash((ratio) => `${number(ratio, 2)}×`);
export const counted = (count, noun, plural = `${noun}s`) => `${number(count)} ${count === 1 ? noun : plural}`;
export const someOf = (names, most, count = names.length) => names.slice(0, most).join(", ") + (count > most ? ` and ${number(count - most)} more` : "");
export const words = orDash((name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " "));
export const shortId = (id) => `${id.split("_")[0]}_…${id.slice(-6)}`;
export const datasetName = ({ name, version }) => (version > 1 ? `${name} v${version}` : name);
export const modelName = (model) => model.name ?? model.backbone ?? "Model";
/** The API calls a model from Hugging Face uploaded too. */
export const modelOrigin = ({ origin, source }) => (origin === "uploaded" && source ? "imported" : origin);
export const sum = (values) => values.reduce((total, value) => total + value, 0);

export const imageCount = (dataset) => sum(Object.values(dataset.splits));

export const bytes = orDash((count) => {
  const power = Math.min(4, Math.floor(Math.log10(count || 1) / 3));
  return `${rough(count / 1000 ** power)} ${["B", "kB", "MB", "GB", "TB"][power]}`;
});

export const duration = orDash((exact) => {
  const seconds = Math.round(exact);
  if (exact < 10) return `${number(exact, 1)} s`;
  if (seconds < 60) return `${seconds} s`;
  if (seconds < 600) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  const minutes = Math.round(exact / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
});

export const moment = orDash((time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }));
