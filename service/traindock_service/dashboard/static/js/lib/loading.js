import { get } from "./api.js";
import { useEffect, useRef, useState } from "./view.js";

const RETRY_MS = 3000;
const SETTLE_MS = 300;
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

/** One page of a list, with the way to its neighbours. `cursor` is the field that `after` takes. */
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
    on: loaded.data?.has_more ? () => setTrail({ filter, cursors: [...cursors, last[options.cursor ?? "id"] ?? last.number] }) : null,
  };
}

/** Returns the value once it has not changed for a moment, so that typing does not send a request for each key. */
export function useSettled(value) {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [JSON.stringify(value)]);
  return settled;
}

/** Something that the user sets off. Its error goes as soon as they change any field. */
export function useAction() {
  const [state, setState] = useState({});
  const running = useRef(false);
  useEffect(() => {
    const dropError = () => setState((before) => (before.error ? {} : before));
    addEventListener("input", dropError);
    return () => removeEventListener("input", dropError);
  }, []);
  async function run(work) {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    try {
      await work();
      setState({});
    } catch (error) {
      setState(error.name === "AbortError" ? {} : { error });
    }
    running.current = false;
  }
  return { ...state, run };
}
