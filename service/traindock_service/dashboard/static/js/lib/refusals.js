// Takes the refusal of a value to the field that holds it. A field's `name` is its value's name in the request.
import { words } from "./format.js";
import { useLayoutEffect, useRef, useState } from "./view.js";

const FORM = ".card, dialog";

/** Returns an error about one field, like those that the service gives. */
export const refusal = (field, message) => Object.assign(new Error(message), { fields: [{ field, message }] });

const labelOf = (field) => field.dataset.label;

/** A path such as `search.epochs.0` is about the field `search.epochs`, and `options.strict` about `strict`. */
const isAbout = (path, name) => `${path}.`.startsWith(`${name}.`) || path === `options.${name}`;

/** Another card may be another form, so a field there counts only if it holds the very value that was sent. */
function fieldOf(path, sent, place) {
  const named = [...document.querySelectorAll("[data-field]")].filter((one) => one.dataset.field.split(" ").some((name) => isAbout(path, name)));
  const isNear = (one) => one.closest(FORM) === place.closest(FORM);
  return named.find(isNear) ?? named.find((one) => sent?.[path] !== undefined && String(sent[path]) === one.dataset.value);
}

/** Calls any other field that a message names by its label. What the message quotes is the user's own text. */
function inOwnWords(message) {
  const fields = [...document.querySelectorAll("[data-field]")];
  return message.replace(/(?<!\w)(?:'[^']*'|"[^"]*"|“[^”]*”)|`(\w+)`|\b([a-z]+(?:_[a-z]+)+)\b/g, (text, ticked, bare) => {
    const field = fields.find((one) => one.dataset.field === (ticked ?? bare));
    return field ? `“${labelOf(field)}”` : text;
  });
}

function withoutField({ field, message }, error) {
  const name = field.split(".").filter((part) => !/^\d+$/.test(part));
  return error.message.includes(`${field}: `) ? `${words(name.join(" "))}: ${inOwnWords(message)}` : inOwnWords(message);
}

/** Returns an error's text with no API name, for a place that is not its field. */
export const inWords = (error) => (error.fields?.length ? error.fields.map((one) => withoutField(one, error)).join(" ") : error.message);

function reveal(field) {
  for (let section = field.closest("details"); section; section = section.parentElement.closest("details")) section.open = true;
}

/**
 * Shows an error's `fields` at those fields. With `takesFocus`, the first one comes into sight.
 * Returns a ref for the element that has the error, the labels of the fields, and the text that no field took.
 */
export function useRefusals(error, takesFocus) {
  const place = useRef();
  const [outcome, setOutcome] = useState({ labels: [], rest: "" });
  useLayoutEffect(() => {
    const found = error.fields.map((one) => ({ one, field: fieldOf(one.field, error.sent, place.current) }));
    const placed = Map.groupBy(found, ({ field }) => field);
    const rest = (placed.get(undefined) ?? []).map(({ one }) => withoutField(one, error)).join(" ");
    placed.delete(undefined);
    const tell = (field, message) => field.dispatchEvent(new CustomEvent("refusal", { detail: { error, message } }));
    for (const [field, own] of placed) {
      reveal(field);
      tell(field, own.map(({ one }) => inOwnWords(one.message)).join(" "));
    }
    const fields = [...placed.keys()];
    if (takesFocus && fields.length) {
      fields[0].querySelector("input, select, textarea").focus({ preventScroll: true });
      fields[0].scrollIntoView({ block: "center" });
    }
    setOutcome({ labels: fields.map(labelOf), rest });
    return () => fields.map((field) => tell(field));
  }, [error]);
  return { place, ...outcome };
}

/** Returns the attributes of a field's element, and why its value was refused, if it was. */
export function useRefused({ name, label, value }) {
  // An estimate and a button may both be refused for one value.
  const [refusals, setRefusals] = useState([]);
  const onrefusal = ({ detail }) => setRefusals((before) => (detail.message ? [...before, detail] : before.filter((one) => one.error !== detail.error)));
  return [{ "data-field": name, "data-label": label, "data-value": String(value ?? ""), onrefusal }, refusals.at(-1)?.message];
}
