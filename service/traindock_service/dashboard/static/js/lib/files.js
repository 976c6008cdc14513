// What was dropped or picked, as a list of {path, file}.
export const picked = (input) => [...input.files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));

/** Hidden files and folders, and those that macOS adds to a zip, hold no photos of the user's. */
export const isHidden = ({ path }) => /(^|\/)(\.|__MACOSX\/|Thumbs\.db$|desktop\.ini$)/i.test(path);
export const isPhoto = (entry) =>
  !isHidden(entry) && (entry.file.type.startsWith("image/") || /\.(hei[cf]|avif|tiff?|jfif|p[bgp]m)$/i.test(entry.path));

export async function dropped(transfer) {
  // All are taken before the first await, after which the browser withdraws them.
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const roots = items.map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
  return (await Promise.all(roots.map(walk))).flat();
}

async function walk(entry) {
  if (entry instanceof File) return [{ path: entry.name, file: entry }];
  if (entry.isFile) return [{ path: entry.fullPath.slice(1), file: await new Promise(entry.file.bind(entry)) }];
  const reader = entry.createReader();
  const found = [];
  // A read gives a hundred entries at most.
  while (true) {
    const batch = await new Promise(reader.readEntries.bind(reader));
    if (!batch.length) return found.flat(2);
    found.push(await Promise.all(batch.map(walk)));
  }
}
