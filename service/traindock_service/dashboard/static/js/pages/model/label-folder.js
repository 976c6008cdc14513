import { post, session } from "../../lib/api.js";
import { useUpload } from "../../lib/current-upload.js";
import { go, linkTo } from "../../lib/routing.js";
import { patiently, uploadFiles } from "../../lib/uploading.js";
import { html } from "../../lib/view.js";
import { ARCHIVE_PICKER, DropZone, FOLDER_PICKER, Uploading } from "../../parts/drop-zone.js";
import { Card } from "../../parts/frames.js";

export function LabelFolder({ id }) {
  const upload = useUpload(`label ${id}`, (job) => go(linkTo(job)));
  const take = (entries) =>
    upload.begin(async (watch) => {
      const { source, name } = await uploadFiles(await entries, watch);
      return patiently(() => post(`models/${id}/label`, { source, source_name: name }));
    });
  return (
    !session.read_only &&
    html`<${Card} title="Label a folder" about="A worker looks at any number of images, and you download a table of the model's answers.">
      <${Uploading} upload=${upload}>
        <${DropZone} title="Drop a folder or a zip here" pickers=${{ ...FOLDER_PICKER, ...ARCHIVE_PICKER }} onFiles=${take} />
      <//>
    <//>`
  );
}
