// The uploads in hand, by purpose. Each outlives the page that began it, so that others can be looked at meanwhile.
import { useEffect, useState } from "./view.js";

const uploads = new Map();

addEventListener("beforeunload", (event) => [...uploads.values()].some((one) => one.cancel) && event.preventDefault());
addEventListener("new-session", () => {
  for (const one of uploads.values()) one.cancel?.();
  uploads.clear();
});

function set(purpose, state) {
  uploads.set(purpose, state);
  dispatchEvent(new Event("upload"));
}

export async function beginUpload(purpose, work) {
  if (uploads.get(purpose)?.cancel) return;
  const stop = new AbortController();
  const cancel = () => stop.abort();
  set(purpose, { cancel });
  try {
    const made = await work({ onProgress: (progress) => set(purpose, { cancel, progress }), signal: stop.signal });
    set(purpose, stop.signal.aborted ? {} : { made });
  } catch (error) {
    set(purpose, stop.signal.aborted ? {} : { error });
  }
}

/**
 * `begin(work)` runs a function that uploads, and returns the record that was made from the upload.
 * `onMade` gets that record's id at once, or when the user comes back to the page.
 */
export function useUpload(purpose, onMade) {
  const [, repaint] = useState();
  useEffect(() => {
    function follow() {
      const made = uploads.get(purpose)?.made;
      if (made) uploads.delete(purpose);
      if (made) onMade(made.id);
      repaint({});
    }
    const dropError = () => uploads.get(purpose)?.error && set(purpose, {});
    follow();
    addEventListener("upload", follow);
    addEventListener("input", dropError);
    return () => {
      removeEventListener("upload", follow);
      removeEventListener("input", dropError);
      dropError();
    };
  }, [purpose]);
  return { ...uploads.get(purpose), begin: (work) => beginUpload(purpose, work) };
}
