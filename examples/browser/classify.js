import { InferenceSession, Tensor } from "../node_modules/onnxruntime-web/dist/ort.wasm.min.mjs";

const input = document.querySelector("input");
const output = document.querySelector("output");
const file = new Uint8Array(await (await fetch("classifier.onnx")).arrayBuffer());
const session = await InferenceSession.create(file);
const classes = classesOf(file);

/** Return the `classes` of the file's metadata, which is at its end. onnxruntime-web has no call that reads it. */
function classesOf(bytes) {
  const key = [0x0a, 7, ...new TextEncoder().encode("classes"), 0x12];
  let at = bytes.findLastIndex((_, start) => key.every((byte, n) => bytes[start + n] === byte)) + key.length;
  let length = 0;
  for (let shift = 0; shift === 0 || bytes[at - 1] > 127; shift += 7) length |= (bytes[at++] & 127) << shift;
  return JSON.parse(new TextDecoder().decode(bytes.subarray(at, at + length)));
}

/** Return a photo as the model takes it: upright RGB bytes, on white, at its own size. */
async function pixelsOf(photo) {
  const bitmap = await createImageBitmap(photo, { colorSpaceConversion: "none" });
  const { width, height } = bitmap;
  const canvas = new OffscreenCanvas(width, height).getContext("2d");
  canvas.fillStyle = "white";
  canvas.fillRect(0, 0, width, height);
  canvas.drawImage(bitmap, 0, 0);
  const rgb = new Uint8Array(canvas.getImageData(0, 0, width, height).data.buffer).filter((_, at) => at % 4 < 3);
  return new Tensor("uint8", rgb, [1, height, width, 3]);
}

input.addEventListener("change", async () => {
  const [photo] = input.files;
  const { probabilities, labels, unknown } = await session.run({ images: await pixelsOf(photo) });
  const best = probabilities.data.indexOf(Math.max(...probabilities.data));
  // Only a model that gives an image several labels has `labels`.
  const given = labels && classes.filter((_, at) => labels.data[at]).join(", ");
  const answer = unknown?.data[0] ? "none of these" : (given ?? `${classes[best]} ${probabilities.data[best].toFixed(3)}`);
  output.textContent = `${photo.name}: ${answer}`;
});
input.disabled = false;
output.textContent = "";
