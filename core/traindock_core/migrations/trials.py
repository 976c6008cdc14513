"""Give older trials and candidates their standings.

A trial that had trained was `paused`, and one that was pruned was `cancelled`. The best one went on as the same job.
A job with candidates had its standings in each checkpoint, with the last state of the best nested in it.
"""

from . import stated_tasks
from .steps import Document, Steps

_add_validation_score = stated_tasks.STEPS["epoch"]  # and the task, from the flat fields


def _job(job: Document) -> None:
    if not (trial := job.get("trial")) or not (old := trial.get("score")):
        return
    scored = {f"validation_{old['metric']}": old["value"], "validation_images": old["images"]}
    _add_validation_score(scored)
    step = next((one["step"] for one in job["checkpoints"]), None)
    job["standings"] = {
        "candidates": [old | scored | {"validation_loss": old["loss"], "step": step, "pruned": trial["pruned"]}]
    }
    if trial["pruned"] or (job["status"] == "paused" and not trial["chosen"]):
        finished_at = job["attempts"][-1]["finished_at"]
        job |= {"status": "succeeded", "result": scored | {"kind": "train"}, "finished_at": finished_at}
    # The best trial of a cancelled sweep is what a final is then: cancelled, and ready to be retried.
    trial["final"] = trial["chosen"] or job["status"] == "cancelled"


def _checkpoint(values: Document) -> None:
    if old := values.pop("standings", None):
        # Only the best one's state is there, so they can all name the step at which it will be stored.
        candidates = [one | {"step": old["steps"]} for one in old["finished"].values()]
        for one in candidates:
            _add_validation_score(one)
        values |= {"candidate": old["in_training"], "nested": {"candidates": candidates, "plans": old["plans"]}}


STEPS: Steps = {"job": _job, "checkpoint": _checkpoint}
