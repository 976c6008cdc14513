// What the user has entered and not yet sent. It lasts through other pages and a reload, until they sign out.
import { useState } from "./view.js";

export const readDraft = (name) => JSON.parse(sessionStorage.getItem(name)) ?? undefined;

export function writeDraft(name, value) {
  if (value === undefined) sessionStorage.removeItem(name);
  else sessionStorage.setItem(name, JSON.stringify(value));
}

/** Like `useState`, but the value is kept under `name`. */
export function useDraft(name, initial) {
  const [, repaint] = useState();
  function set(value) {
    writeDraft(name, value);
    repaint({});
  }
  return [readDraft(name) ?? initial, set];
}

/** Returns a form's values, and a function that gives the props of the field with a name. */
export function useForm(name, initial = {}) {
  const [values, setValues] = useDraft(name, initial);
  const set = (field, value) => setValues({ ...(readDraft(name) ?? initial), [field]: value === "" ? undefined : value });
  return [values, (field) => ({ name: field, value: values[field], onChange: (value) => set(field, value) })];
}
