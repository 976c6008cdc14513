"""Search for the best training options."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import attrs

from .errors import SweepFailed, UsageError
from .generated import models
from .generated.api.sweeps import cancel_sweep, delete_sweep, get_sweep, list_sweep_deliveries, list_sweeps
from .jobs import Job, Jobs
from .listings import Records
from .polling import FINAL, poll
from .scores import validation_cell
from .transport import Transport


class Sweep(models.Sweep):
    """A sweep as it was when it was fetched. Methods that fetch it again return a new object."""

    _sweeps: "Sweeps"

    def refresh(self) -> "Sweep":
        """Return the sweep as it is now."""
        return self._sweeps.get(self.id)

    def wait(self, timeout: float | None = None, progress: bool = False) -> "Sweep":
        """Return the sweep once its best trial has a model. Raises `SweepFailed` with the cause, or `WaitTimeout`."""
        told: set[str] = set()
        for sweep in poll(self.refresh, self.id, timeout):
            for line in self._describe(sweep) if progress else ():
                if (news := line.partition(", with ")[0]) not in told:  # the defaults' options may yet be revised
                    told.add(news)
                    print(line, file=sys.stderr)
            if sweep.status in FINAL:
                break
        if sweep.status != "succeeded":
            raise SweepFailed(sweep)
        return sweep

    def best_job(self) -> Job:
        """Return the job of the best trial so far. After a success, it has the test score and the files."""
        if not self.best:
            raise UsageError(f"No trial of {self.id} has trained to its end.")
        return self._sweeps._jobs.get(self.best.job)

    def cancel(self) -> "Sweep":
        """Cancel the sweep and its unfinished trials."""
        return self._sweeps.cancel(self.id)

    def deliveries(self) -> list[models.Delivery]:
        """Return the messages to its webhook."""
        return Records(self._sweeps._transport.paged(list_sweep_deliveries.sync, self.id))

    def _describe(self, sweep: "Sweep") -> Iterator[str]:
        """Yield a line on each trial that has started, and on what a sweep that has not is waiting for."""
        if sweep.status == "queued" and (cause := self._sweeps._jobs.get(sweep.trials[0].job).waiting_for):
            yield f"Waiting for {cause}"
        for trial in sweep.trials:
            start = f"Trial {trial.number} of {sweep.total_trials}"
            if trial.error:
                yield f"{start} failed: {trial.error.message}"
            elif trial.epochs:
                early = f", stopped after epoch {trial.epochs}" if trial.pruned else ""
                yield f"{start}: validation {validation_cell(trial)}{early}"
                if trial.status == "running":
                    yield f"Trial {trial.number} is the best. It is being scored on the test split, and exported."
            elif trial.status == "paused":
                yield f"{start} has been paused, and the sweep waits for it: resume or cancel {trial.job}"
            elif trial.status == "running":
                options = ", ".join(f"{name} {value}" for name, value in trial.options.to_dict().items())
                yield f"{start} is training" + (f", with {options}" if options else "")


class Sweeps:
    """The sweeps of the key's project."""

    def __init__(self, transport: Transport, jobs: Jobs) -> None:
        self._transport, self._jobs = transport, jobs

    def create(
        self,
        *,
        dataset: str,
        trials: int | None = None,
        search: Mapping[str, Sequence[Any] | Mapping[str, Any]] | None = None,
        **options: Any,
    ) -> Sweep:
        """Start a sweep. `search` gives options a list of values or a range, and `options` hold for every trial."""
        options |= {"dataset": dataset, "trials": trials, "search": search}
        return self._bound(self._transport.create(models.Sweep.from_dict, "/v1/sweeps", **options))

    def get(self, id: str) -> Sweep:
        """Return a sweep with its trials so far."""
        return self._bound(self._transport.call(get_sweep.sync, id))

    def list(self, *, search: str | None = None) -> Iterator[Sweep]:
        """Return the sweeps, newest first."""
        return self._transport.paged(list_sweeps.sync, search=search).map(self._bound)

    def cancel(self, id: str) -> Sweep:
        """Cancel a sweep and its unfinished trials."""
        return self._bound(self._transport.call(cancel_sweep.sync, id))

    def delete(self, id: str) -> None:
        """Delete a finished sweep and its trials. Its model stays."""
        self._transport.call(delete_sweep.sync, id)

    def _bound(self, plain: models.Sweep) -> Sweep:
        sweep = Sweep(**attrs.asdict(plain, recurse=False))
        sweep._sweeps = self
        return sweep
