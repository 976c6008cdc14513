"""Log a finished training job to MLflow: python log_job.py JOB_ID

It needs `pip install mlflow`, and finds both services through their usual variables.
"""

import sys
import tempfile

import mlflow

from traindock import Client

job = Client().jobs.get(sys.argv[1]).wait()
if job.kind != "train" or not job.plan or not (job.result and job.result.score):
    sys.exit(f"{job.id} is not a training job.")
score = job.result.score

mlflow.set_experiment("traindock")
with mlflow.start_run(run_name=job.id), tempfile.TemporaryDirectory() as folder:
    mlflow.set_tags({"model": job.result.model, "dataset": job.spec.dataset, "created_by": job.created_by})
    mlflow.log_params({name: choice.value for name, choice in job.plan.items()})
    for epoch in job.metrics().epochs:
        figures = {"train_loss": epoch.train_loss, f"validation_{score.metric}": epoch.validation_score.value}
        mlflow.log_metrics(figures, step=epoch.epoch)
    mlflow.log_metric(f"final_{score.split}_{score.metric}", score.value)
    for path in job.download(folder, names=["classifier.onnx", "config.json", "metrics.json"]):
        mlflow.log_artifact(str(path))
