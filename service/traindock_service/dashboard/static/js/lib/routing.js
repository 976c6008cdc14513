import { address } from "./api.js";
import { useEffect, useState } from "./view.js";

const SECTIONS = { ds: "datasets", inbox: "inboxes", job: "jobs", model: "models", cmp: "comparisons", sweep: "sweeps" };

export const link = (path, query) => `#/${address(path, query)}`;
/** A record has the same path in the dashboard and under `/v1`. */
export const pathOf = (id) => `${SECTIONS[id.split("_")[0]]}/${id}`;
export const linkTo = (id, query) => link(pathOf(id), query);
export const go = (href) => (location.hash = href);
export const hasPage = (id) => /^[a-z]+_[0-9a-z]{26}$/.test(id) && id.split("_")[0] in SECTIONS;

export function useRoute() {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const [path, query] = hash.replace(/^#\/?/, "").split("?");
  const [section, id] = path.split("/");
  return { path, section, id, query: new URLSearchParams(query) };
}
