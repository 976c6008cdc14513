"""A program that was written for release 0.2.0. It runs on that release's SDK, and prints what it saw as JSON.

usage: released_program.py DATASET_FOLDER PICTURE ENDPOINT
"""

import json
import sys

import traindock

folder, picture, endpoint = sys.argv[1:]
client = traindock.Client()
dataset = client.datasets.upload(folder, progress=True).wait(120, progress=True)
small = {"dataset": dataset.id, "model": "cnn6", "image_size": 32, "augmentation": "none", "precision": "fp32"}

poor = client.jobs.create(epochs=1, learning_rate=1e-6, **small).wait(200, progress=True)
client.endpoints.put(endpoint, poor.result.model)

# The last trial learns nothing, and comes late enough to be stopped early.
search = {"learning_rate": [0.003, 0.002, 1e-6]}
sweep = client.sweeps.create(epochs=15, search=search, **small).wait(300, progress=True)
best = sweep.best_job()
best.download("out")
promotion = client.endpoints.promote(endpoint, sweep.best.model, if_better=True).wait(200, progress=True)

metrics = best.metrics()
answers = client.models.predict(sweep.best.model, picture), client.endpoints.predict(endpoint, picture, explain=True)
seen = {
    "sdk": [traindock.__version__, traindock.__file__],
    "classes": dataset.classes,
    "images": len(list(dataset.images())),
    "sweep": sweep.id,
    "trials": [[one.options["learning_rate"], one.pruned] for one in sweep.trials],
    "job": best.id,
    "top1": [best.result.top1, metrics.evaluation.top1, client.models.get(sweep.best.model).top1],
    "mean_average_precision": [best.result.mean_average_precision, metrics.evaluation.mean_average_precision],
    "epochs": [len(metrics.epochs), sum(event.type == "epoch" for event in poor.events())],
    "promotion": [promotion.result.promoted, promotion.result.verdict],
    "history": [move.model for move in client.endpoints.history(endpoint)],
    "answers": [[answer.model, sorted(answer.labels or [answer[0].label])] for answer in answers],
    "listed": [one.id for part in (client.datasets, client.jobs, client.models, client.sweeps) for one in part.list()],
    "poor_model": poor.result.model,
}
print(json.dumps(seen))
