"""A running job on standard error: a live bar on a terminal, and a line for each thing worth keeping."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import timedelta
from typing import Any, TypeVar

from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn

from .generated.models import Event, Job, Score
from .polling import FINAL
from .retrying import TRANSIENT
from .scores import short_score

J = TypeVar("J", bound=Job)

# Any other phase is shown by its own name.
_PHASES = {
    "waiting_for_device": "Waiting for the device",
    "fetching_dataset": "Fetching the dataset",
    "fetching_weights": "Fetching weights",
    "loading": "Loading the network",
    "decoding": "Decoding images",
    "features": "Running frozen layers",
    "reading": "Reading the images",
    "reading_words": "Reading words",
    "probing": "Probing the training images",
    "screening": "Screening candidates",
    "teaching": "Asking the teacher",
    "validating": "Training",
    "reviewing": "Looking for wrong labels",
    "uploading": "Storing its files",
}
_EPOCH_LINES = 10


def displayed(
    answers: Iterator[J], events_after: Callable[[str | None], Iterable[Event]], warnings_shown: set[str]
) -> Iterator[J]:
    """Pass each answer on, after showing it. The display has closed by the time a final one is passed."""
    console = Console(stderr=True, highlight=False, markup=False, soft_wrap=True)
    title, detail = (TextColumn(f"{{task.fields[{name}]}}", markup=False) for name in ("title", "detail"))
    last_event, last_title, lines = None, None, _Lines(warnings_shown)
    live = console.is_terminal
    with Progress(
        SpinnerColumn(), title, BarColumn(24), detail, console=console, transient=True, disable=not live
    ) as bar:
        for job in answers:
            with suppress(*TRANSIENT):
                for event in events_after(last_event):
                    last_event = event.id
                    if line := lines.new_line(job, event):
                        console.print(line)
            if job.status in FINAL:
                break
            name, done, total, note = _state(job)
            if name != last_title:
                last_title = name
                for old in bar.task_ids:
                    bar.remove_task(old)
                task = bar.add_task("", total=total, title=name, detail=note)
                if not live:
                    console.print(f"{name}...")
            bar.update(task, completed=done, total=total, detail=note)
            yield job
    yield job


class _Lines:
    """A job reports its plan at each attempt and each revision, and may repeat a warning. Only news is shown."""

    def __init__(self, warnings_shown: set[str]) -> None:
        self._warnings_shown = warnings_shown
        self._plan: str | None = None

    def new_line(self, job: Job, event: Event) -> str | None:
        """Return the line for an event, or None if it has nothing new to say."""
        if event.type == "candidate":
            self._plan = None
        if event.type == "plan" and job.kind == "train":
            before, self._plan = self._plan, _describe_plan(job, event.data)
            return None if self._plan == before else f"{'Changed to' if before else 'Plan'}: {self._plan}"
        if event.type == "warning":
            if event.data["message"] in self._warnings_shown:
                return None
            self._warnings_shown.add(event.data["message"])
        return _line(job, event)


def _state(job: Job) -> tuple[str, int, int | None, str]:
    if job.status != "running":
        return f"Waiting for {job.waiting_for}" if job.waiting_for else job.status.capitalize(), 0, None, ""
    at, name = job.progress, _PHASES.get(job.phase or "", (job.phase or "starting").capitalize())
    if name == "Training" and at.loss is not None:
        left = f"  {timedelta(seconds=round(at.eta_seconds))} left" if at.eta_seconds is not None else ""
        where = f"epoch {at.epoch}/{at.total_epochs}" if at.total_epochs else f"step {at.step}/{at.total_steps}"
        note = f"{where}  loss {at.loss:.3f}  {at.images_per_second:.0f} img/s{left}"
        return name, at.step, at.total_steps, note
    if name == "Measuring" and at.total_steps:
        return name, at.step, at.total_steps, f"{at.step}/{at.total_steps} points"
    if at.phase_total and at.phase_done is not None:
        return name, at.phase_done, at.phase_total, f"{at.phase_done}/{at.phase_total} images"
    return name, 0, None, ""


def _describe_plan(job: Job, data: dict[str, Any]) -> str:
    plan, where = {name: choice["value"] for name, choice in data["plan"].items()}, data["environment"]
    model = "" if "candidate" in plan else f"{job.spec.model}, "  # a candidate has a line of its own
    if "epochs" in plan:
        work = f"{model}strategy {plan['strategy']}, {plan['epochs']} epochs at {plan['image_size']} px"
    else:
        tiles = f"{plan['tiles']} tile{'s' * (plan['tiles'] > 1)}"
        work = f"{plan['model']}, {tiles} ({data['plan']['tile_size']['reason']})"
    return f"{work}, {plan['precision']} on {where['device']} ({where['device_name']})"


def _line(job: Job, event: Event) -> str | None:
    data = event.data
    if event.type == "candidate":
        what = f"{data['model']} ({data['name']})"
        return f"Keeping {what}, the best candidate." if data["kept"] else f"Candidate {data['place']}: {what}"
    if event.type == "epoch":
        total = job.progress.total_epochs or data["epoch"]
        if data["epoch"] == total or data["epoch"] % -(-total // _EPOCH_LINES) == 0 or data["seconds"] > 2:
            score, took = short_score(Score.from_dict(data["validation_score"])), f"{data['seconds']:.1f} s"
            return f"Epoch {data['epoch']}/{total}: loss {data['train_loss']:.3f}, validation {score}, {took}"
    if event.type == "trial":
        return (
            f"Tried {data['recipe']}: the validation score changes by {-100 * data['validation_drop'] + 0:+.1f} points."
        )
    if event.type == "resumed":
        return f"Going on from the checkpoint of step {data['step']}."
    if event.type == "warning":
        return f"Warning: {data['message']}"
    if event.type == "status" and data["status"] == "queued" and data["error"]:
        return f"Queued again: {data['error']['message']}"
    return None
