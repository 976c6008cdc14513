"""Give older trials and candidates their standings.

A trial that had trained was `paused`, and one that was pruned was `cancelled`. The best one went on as the same job.
A job with candidates had its standings in each checkpoint, with the last state of the best nested in it.
"""

from ..tasks import TASKS
from .stated_tasks import scored_epoch
from .steps import Document, Steps


def _job(job: Document) -> None:
    if not (trial := job.get("trial")) or not (old := trial.get("score")):
        return
    scored = scored_epoch({f"validation_{old['metric']}": old["value"], "validation_images": old["images"]})
    task = next(one.name for one in TASKS.values() if one.metric == old["metric"])
    step = next((one["step"] for one in job["checkpoints"]), None)
    job["standings"] = {
        "candidates": [old | scored | {"validation_loss": old["loss"], "step": step, "pruned": trial["pruned"]}]
    }
    if trial["pruned"] or (job["status"] == "paused" and not trial["chosen"]):
        finished_at = job["attempts"][-1]["finished_at"]
        job |= {"status": "succeeded", "result": scored | {"kind": "train", "task": task}, "finished_at": finished_at}
    # The best trial of a cancelled sweep is what a final is then: cancelled, and ready to be retried.
    trial["final"] = trial["chosen"] or job["status"] == "cancelled"


def _checkpoint(values: Document) -> None:
    if old := values.pop("standings", None):
        # Only the best one's state is there, so they can all name the step at which it will be stored.
        candidates = [scored_epoch(one) | {"step": old["steps"]} for one in old["finished"].values()]
        values |= {"candidate": old["in_training"], "nested": {"candidates": candidates, "plans": old["plans"]}}


STEPS: Steps = {"job": _job, "checkpoint": _checkpoint}
