// Ask an endpoint about a photo: node typescript/classify.js ENDPOINT PHOTO
// `npm run build` makes the types in traindock.d.ts from openapi.yaml, and checks this file against them.
import { readFile } from "node:fs/promises";
import createClient from "openapi-fetch";
import type { paths } from "./traindock.js";

const [name, photo] = process.argv.slice(2);
const image = await readFile(photo);
const client = createClient<paths>({
  baseUrl: process.env.TRAINDOCK_URL,
  headers: { Authorization: `Bearer ${process.env.TRAINDOCK_API_KEY}` },
});

const { data, error } = await client.POST("/v1/endpoints/{name}/predictions", {
  params: { path: { name }, query: { top: 1 } },
  headers: { "Content-Type": "application/octet-stream" },
  body: photo, // OpenAPI types a binary body as a string, so the serializer supplies the bytes
  bodySerializer: () => image,
});

if (error) {
  console.error(`${error.code}: ${error.detail}`);
  process.exitCode = 1;
} else {
  const [best] = data.predictions;
  // Only a model that gives an image several labels has `labels`.
  const answer = data.labels?.join(", ") ?? `${best.label} ${best.probability.toFixed(3)}`;
  console.log(data.unknown ? "none of these" : answer);
}
