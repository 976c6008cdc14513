// Records that a page only mentions. One request serves every mention of each.
import { find, listAll } from "./api.js";
import { useLoad } from "./loading.js";
import { hasPage, pathOf } from "./routing.js";

const recent = new Map();
for (const type of ["hashchange", "new-session"]) addEventListener(type, () => recent.clear());

export function lookUp(id) {
  if (!recent.has(id)) {
    recent.set(id, find(pathOf(id)));
    recent.get(id).catch(() => recent.delete(id));
  }
  return recent.get(id);
}

/** Returns the record, or null if it has been deleted, or undefined while that is not known. */
export const useRecord = (id) => useLoad(() => (id && hasPage(id) ? lookUp(id) : undefined), [id]).data;

export const readyDatasets = async () => (await listAll("datasets")).filter((one) => one.status === "ready");
