// A Blob only refers to its parts, so a folder of any size becomes an archive without being read.
const BLOCK = 512;
const encoder = new TextEncoder();

export function tar(entries) {
  const parts = entries.flatMap(({ path, file }) => {
    const name = paxRecord("path", path);
    return [header("x", name.length), name, padding(name.length), header("0", file.size), file, padding(file.size)];
  });
  return new Blob([...parts, new Uint8Array(2 * BLOCK)]);
}

const padding = (size) => new Uint8Array(-size & (BLOCK - 1));

/** It begins with its own length, digits included. */
function paxRecord(key, value) {
  const rest = encoder.encode(` ${key}=${value}\n`).length;
  const length = rest + String(rest + String(rest).length).length;
  return encoder.encode(`${length} ${key}=${value}\n`);
}

function header(type, size) {
  const block = new Uint8Array(BLOCK);
  const put = (at, text) => block.set(encoder.encode(text), at);
  put(0, "entry");
  put(100, "0000644");
  put(124, size.toString(8).padStart(12, "0"));
  put(148, " ".repeat(8));
  put(156, type);
  put(257, "ustar\u000000");
  const checksum = block.reduce((total, byte) => total + byte, 0);
  put(148, `${checksum.toString(8).padStart(6, "0")}\0`);
  return block;
}
