import { get } from "./api.js";
import { useEffect, useRef, useState } from "./view.js";

const RETRY_MS = 3000;
const PAGE = 30;

export const isOver = (thing) => ["succeeded", "failed", "cancelled", "ready"].includes(thing.status);
export const untilOver = (thing) => (isOver(thing) ? 0 : 1000);

/**
 * Load, and load again `every(data)` milliseconds later unless that is 0.
 * A change of `keys` drops what was loaded. A change of `refresh` keeps it on show meanwhile.
 */
export function useLoad(load, keys, { every = () => 0, refresh } = {}) {
  const key = JSON.stringify(keys);
  const [state, setState] = useState({});
  const [turn, setTurn] = useState(0);
  const latest = useRef();
  latest.current = { load, every };
  useEffect(() => {
    let timer;
    let wanted = true;
    const later = (ms) => (timer = setTimeout(() => (document.hidden ? later(500) : run()), ms));
    async function run() {
      try {
        const data = await latest.current.load();
        if (!wanted) return;
        setState({ key, data });
        if (latest.current.every(data)) later(latest.current.every(data));
      } catch (error) {
        if (!wanted) return;
        setState((before) => ({ key, error, data: error.mayPass && before.key === key ? before.data : undefined }));
        if (error.mayPass) later(RETRY_MS);
      }
    }
    run();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [key, turn, refresh]);
  return { ...(state.key === key ? state : {}), reload: () => setTurn((count) => count + 1) };
}

/** One page of a list, with the way to its neighbours. */
export function usePage(path, query = {}, options = {}) {
  const filter = JSON.stringify(query);
  const [trail, setTrail] = useState({});
  const cursors = trail.filter === filter ? trail.cursors : [];
  const after = cursors.at(-1);
  const loaded = useLoad(() => get(path, { limit: PAGE, ...query, after }), [path, filter, after], options);
  const last = loaded.data?.data.at(-1);
  return {
    ...loaded,
    back: cursors.length ? () => setTrail({ filter, cursors: cursors.slice(0, -1) }) : null,
    on: loaded.data?.has_more ? () => setTrail({ filter, cursors: [...cursors, last.id ?? last.number] }) : null,
  };
}

/** Something that the user sets off. */
export function useAction() {
  const [state, setState] = useState({});
  async function run(work) {
    if (state.busy) return;
    setState({ busy: true });
    try {
      await work();
      setState({});
    } catch (error) {
      setState(error.name === "AbortError" ? {} : { error });
    }
  }
  return { ...state, run };
}
