// From a new project to predictions, with Microsoft's npm SDKs. It reads its order from a file, and prints the answers.
const fs = require("node:fs");
const { TrainingAPIClient } = require("@azure/cognitiveservices-customvision-training");
const { PredictionAPIClient } = require("@azure/cognitiveservices-customvision-prediction");
const { ApiKeyCredentials } = require("@azure/ms-rest-js");

async function main({ url, key, classificationType, domainId, train, ask }) {
  const trainer = new TrainingAPIClient(new ApiKeyCredentials({ inHeader: { "Training-key": key } }), url);
  const predictor = new PredictionAPIClient(new ApiKeyCredentials({ inHeader: { "Prediction-key": key } }), url);
  const { id } = await trainer.createProject("from npm", { classificationType, domainId });
  const tags = {};
  for (const name of new Set(train.flatMap(([, names]) => names))) tags[name] = (await trainer.createTag(id, name)).id;
  const entries = train.map(([path, names]) => ({ contents: fs.readFileSync(path), tagIds: names.map((name) => tags[name]) }));
  const singly = entries.splice(0, 12);
  await Promise.all(singly.map(({ contents, tagIds }) => trainer.createImagesFromData(id, contents, { tagIds })));
  while (entries.length) await trainer.createImagesFromFiles(id, { images: entries.splice(0, 64) });

  let iteration = await trainer.trainProject(id);
  while (iteration.status === "Training") {
    await new Promise((resolve) => setTimeout(resolve, 500));
    iteration = await trainer.getIteration(id, iteration.id);
  }
  await trainer.publishIteration(id, iteration.id, "classifyModel", "any resource");
  const answers = [];
  for (const path of ask) {
    const { predictions } = await predictor.classifyImage(id, "classifyModel", fs.readFileSync(path));
    answers.push(Object.fromEntries(predictions.map((one) => [one.tagName, one.probability])));
  }
  const refusal = await trainer.exportIteration(id, iteration.id, "VAIDK").catch((error) => error.body.code);
  console.log(JSON.stringify({ images: (await trainer.getTaggedImageCount(id)).body, answers, refusal }));
}

main(JSON.parse(fs.readFileSync(process.argv[2])));
