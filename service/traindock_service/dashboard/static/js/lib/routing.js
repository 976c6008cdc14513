import { address } from "./api.js";
import { useEffect, useState } from "./view.js";

const SECTIONS = { ds: "datasets", job: "jobs", model: "models", cmp: "comparisons" };

export const link = (path, query) => `#/${address(path, query)}`;
export const linkTo = (id) => link(`${SECTIONS[id.split("_")[0]]}/${id}`);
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
