import { post, remove, send } from "./api.js";
import { isPhoto } from "./files.js";
import { tar } from "./tar.js";

const TRIES = 6;

/** Returns whether the entries are one file that is no photo, which the service then reads as an archive. */
export const isArchive = (entries) => entries.length === 1 && !entries[0].path.includes("/") && !isPhoto(entries[0]);

export function nameOfFiles(entries) {
  const roots = new Set(entries.map(({ path }) => path.split("/")[0]));
  const name = [...roots]
    .join(", ")
    .replace(/\.(zip|tgz|tar(\.\w+)?)$/i, "")
    .slice(0, 80)
    .toWellFormed();
  return name || undefined;
}

/** Sends files in parts. Returns the upload's id as `source`, and a name for what was sent. */
export async function uploadFiles(entries, { onProgress, signal }) {
  if (!entries.length) throw new Error("There are no files in that. Choose a folder of images, or a zip of one.");
  const body = isArchive(entries) ? entries[0].file : tar(entries);
  if (!body.size) throw new Error(`${entries[0].path} is empty. Choose a folder of images, or a zip of one.`);
  const name = nameOfFiles(entries);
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
    remove(`uploads/${upload.id}`).catch(() => {}); // the keeper cleans up what this misses
    throw error;
  }
  return { source: upload.id, name };
}

/** Calls again after a fault that may pass, for about half a minute. */
export async function patiently(call) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await call();
    } catch (error) {
      if (!error.mayPass || attempt === TRIES) throw error;
      await new Promise((resolve) => setTimeout(resolve, 500 * 2 ** attempt));
    }
  }
}
