// The one upload in hand. It outlives the page that began it, so that others can be looked at meanwhile.
import { uploadDataset } from "./uploading.js";
import { useEffect, useState } from "./view.js";

let current = {};

function set(state) {
  current = state;
  dispatchEvent(new Event("upload"));
}

addEventListener("beforeunload", (event) => current.cancel && event.preventDefault());

export async function beginUpload(entries) {
  const stop = new AbortController();
  const cancel = () => stop.abort();
  set({ cancel });
  try {
    set({
      dataset: await uploadDataset(await entries, {
        onProgress: (progress) => set({ cancel, progress }),
        signal: stop.signal,
      }),
    });
  } catch (error) {
    set(stop.signal.aborted ? {} : { error });
  }
}

/** `onDataset` is called once it has ended well, or on coming back if that was meanwhile. */
export function useUpload(onDataset) {
  const [, setShown] = useState();
  useEffect(() => {
    function follow() {
      const { dataset } = current;
      if (dataset) onDataset(dataset.id);
      if (dataset) current = {};
      setShown(current);
    }
    follow();
    addEventListener("upload", follow);
    return () => removeEventListener("upload", follow);
  }, []);
  return current;
}
