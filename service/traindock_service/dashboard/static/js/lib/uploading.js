import { post, remove, send } from "./api.js";
import { tar } from "./tar.js";

const TRIES = 6;

/** One file is taken for an archive, and more for a folder. Returns the dataset, which is then being ingested. */
export async function uploadDataset(entries, { onProgress, signal }) {
  if (!entries.length) throw new Error("That folder is empty.");
  const isArchive = entries.length === 1 && !entries[0].path.includes("/");
  const body = isArchive ? entries[0].file : tar(entries);
  if (!body.size) throw new Error(`${entries[0].path} is empty.`);
  const roots = new Set(entries.map(({ path }) => path.split("/")[0]));
  const name = [...roots]
    .join(", ")
    .replace(/\.(zip|tgz|tar(\.\w+)?)$/i, "")
    .slice(0, 80)
    .toWellFormed();
  const upload = await post("uploads", { size: body.size });
  try {
    for (let number = 1, start = 0; start < body.size; number++, start += upload.part_size) {
      const report = (sent) => onProgress({ name, sent: start + sent, size: body.size });
      const part = body.slice(start, start + upload.part_size);
      report(0);
      await patiently(() =>
        send("PUT", `v1/uploads/${upload.id}/parts/${number}`, part, { onProgress: report, signal }),
      );
    }
  } catch (error) {
    remove(`uploads/${upload.id}`).catch(() => {}); // the keeper sweeps up what this misses
    throw error;
  }
  return patiently(() => post("datasets/import", { source: upload.id, name: name || undefined }));
}

async function patiently(call) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await call();
    } catch (error) {
      if (!error.mayPass || attempt === TRIES) throw error;
      await new Promise((resolve) => setTimeout(resolve, 500 * 2 ** attempt));
    }
  }
}
