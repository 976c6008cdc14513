"""Log a finished training job to MLflow: python log_job.py JOB_ID

It needs `pip install mlflow`, and finds both services through their usual variables.
"""

import sys
import tempfile

import mlflow

from traindock import Client

job = Client().jobs.get(sys.argv[1]).wait()
if job.kind != "train" or not job.plan or not job.result:
    sys.exit(f"{job.id} is not a training job.")
score, line = job.result.score, job.result.line

mlflow.set_experiment("traindock")
with mlflow.start_run(run_name=job.id), tempfile.TemporaryDirectory() as folder:
    mlflow.set_tags({"model": job.result.model, "dataset": job.spec.dataset, "created_by": job.created_by})
    mlflow.log_params({name: choice.value for name, choice in job.plan.items()})
    for epoch in job.metrics().epochs:
        validated = epoch.validation_score
        figures = {"train_loss": epoch.train_loss, f"validation_{validated.metric}": validated.value}
        mlflow.log_metrics(figures, step=epoch.epoch)
    if score:  # an anomaly model that has met no fault has none
        mlflow.log_metric(f"final_{score.split}_{score.metric}", score.value)
    if line:
        split, counts = ("test", line.test) if line.test else ("validation", line.validation)
        shares = {"false_alarm_rate": counts.false_alarm_rate, "caught": counts.caught}
        mlflow.log_metrics({f"final_{split}_{name}": share for name, share in shares.items() if share is not None})
    for path in job.download(folder, names=["classifier.onnx", "config.json", "metrics.json"]):
        mlflow.log_artifact(str(path))
