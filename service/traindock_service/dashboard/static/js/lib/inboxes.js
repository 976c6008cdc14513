// Requests that make and fill inboxes.
import { get, post, remove, send, session } from "./api.js";
import { readDraft, writeDraft } from "./drafts.js";
import { classMeant } from "./labels.js";
import { patiently, uploadFiles } from "./uploading.js";

export const mayLabel = () => !session.read_only;
export const mayManage = (inbox) => !session.read_only && !session.labeller && !inbox?.owned;
export const mayAddClass = (inbox) => mayManage() || !inbox.fixed_classes;
export const unlabelledCount = (inbox) => inbox.images - inbox.labelled - inbox.skipped;

/** The draft that lists the jobs whose outcome the inbox's page is to show. */
export const followedJobs = (id) => `inbox jobs ${id}`;

export async function addSource(id, source, source_name) {
  const job = await post(`inboxes/${id}/images`, { source, source_name });
  writeDraft(followedJobs(id), [...(readDraft(followedJobs(id)) ?? []), job.id]);
  return job;
}

/** Returns the work of an upload, for `useUpload`. */
export const addingFiles = (id, entries) => async (watch) => {
  const { source, name } = await uploadFiles(await entries, watch);
  return patiently(() => addSource(id, source, name));
};

/** Makes an inbox and adds a source to it. If the source is refused, no empty inbox is left behind. */
export async function makeInboxFrom(source, settings) {
  const { id } = await post("inboxes", settings);
  await patiently(() => addSource(id, source)).catch(async (error) => {
    if (!error.mayPass) await remove(`inboxes/${id}`);
    throw error;
  });
  return id;
}

export async function updateInbox(id, change) {
  const detail = await send("PATCH", `v1/inboxes/${id}`, change);
  dispatchEvent(new CustomEvent("inbox", { detail }));
}

/** Returns the classes that some typed names mean. An inbox that takes only its own classes first gets the new ones. */
export async function classesFor(inbox, names) {
  const meant = [...new Set(names.map((name) => classMeant(name, inbox.classes)))];
  const added = meant.filter((name) => !inbox.classes.includes(name));
  if (!added.length || !inbox.fixed_classes) return meant;
  if (!mayManage()) throw new Error(`There is no class “${added[0]}”, and this key cannot add one. Choose one of the classes.`);
  const { classes } = await get(`inboxes/${inbox.id}`); // someone may just have added another
  await updateInbox(inbox.id, { classes: [...new Set([...classes, ...added])] });
  return meant;
}
