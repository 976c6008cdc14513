from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable
from ..models.job_status import JobStatus, check_job_status

if TYPE_CHECKING:
    from ..models.attempt import Attempt
    from ..models.checkpoint import Checkpoint
    from ..models.environment import Environment
    from ..models.failure import Failure
    from ..models.job_metadata import JobMetadata
    from ..models.job_plan_type_0 import JobPlanType0
    from ..models.job_result import JobResult
    from ..models.job_spec import JobSpec
    from ..models.progress import Progress


T = TypeVar("T", bound="Job")


@_attrs_define(repr=False)
class Job(Showable):
    """
    Attributes:
        id (str):
        kind (str):
        status (JobStatus):
        phase (None | str): What a running job is doing.
        waiting_for (None | str): What a queued job is waiting for, in words.
        attempt (int): How many times it has been started.
        spec (JobSpec):
        plan (JobPlanType0 | None): What each option became, and why.
        progress (Progress):
        worker (None | str):
        environment (Environment | None):
        cpu_fallbacks (list[str]): Operations that its device left to the CPU.
        attempts (list[Attempt]):
        result (JobResult | None):
        error (Failure | None):
        checkpoint (Checkpoint | None): The latest, while it may be needed.
        retry_of (None | str):
        priority (int):
        max_wait_seconds (float | None):
        max_run_seconds (float | None):
        metadata (JobMetadata):
        created_at (datetime.datetime):
        started_at (datetime.datetime | None):
        finished_at (datetime.datetime | None):
        created_by (None | str): The name of the key that made it: first for TRAINDOCK_API_KEY. Null if it is from
            release 0.1.0.
        sweep (None | str): The sweep that it is a trial of.
        pruned (bool): Its sweep stopped it early, as hopeless.
    """

    id: str
    kind: str
    status: JobStatus
    phase: None | str
    waiting_for: None | str
    attempt: int
    spec: JobSpec
    plan: JobPlanType0 | None
    progress: Progress
    worker: None | str
    environment: Environment | None
    cpu_fallbacks: list[str]
    attempts: list[Attempt]
    result: JobResult | None
    error: Failure | None
    checkpoint: Checkpoint | None
    retry_of: None | str
    priority: int
    max_wait_seconds: float | None
    max_run_seconds: float | None
    metadata: JobMetadata
    created_at: datetime.datetime
    started_at: datetime.datetime | None
    finished_at: datetime.datetime | None
    created_by: None | str
    sweep: None | str
    pruned: bool

    def to_dict(self) -> dict[str, Any]:
        from ..models.checkpoint import Checkpoint  # noqa: PLC0415
        from ..models.environment import Environment  # noqa: PLC0415
        from ..models.failure import Failure  # noqa: PLC0415
        from ..models.job_plan_type_0 import JobPlanType0  # noqa: PLC0415
        from ..models.job_result import JobResult  # noqa: PLC0415

        id = self.id

        kind = self.kind

        status: str = self.status

        phase: None | str
        phase = self.phase

        waiting_for: None | str
        waiting_for = self.waiting_for

        attempt = self.attempt

        spec = self.spec.to_dict()

        plan: dict[str, Any] | None
        if isinstance(self.plan, JobPlanType0):
            plan = self.plan.to_dict()
        else:
            plan = self.plan

        progress = self.progress.to_dict()

        worker: None | str
        worker = self.worker

        environment: dict[str, Any] | None
        if isinstance(self.environment, Environment):
            environment = self.environment.to_dict()
        else:
            environment = self.environment

        cpu_fallbacks = self.cpu_fallbacks

        attempts = []
        for attempts_item_data in self.attempts:
            attempts_item = attempts_item_data.to_dict()
            attempts.append(attempts_item)

        result: dict[str, Any] | None
        if isinstance(self.result, JobResult):
            result = self.result.to_dict()
        else:
            result = self.result

        error: dict[str, Any] | None
        if isinstance(self.error, Failure):
            error = self.error.to_dict()
        else:
            error = self.error

        checkpoint: dict[str, Any] | None
        if isinstance(self.checkpoint, Checkpoint):
            checkpoint = self.checkpoint.to_dict()
        else:
            checkpoint = self.checkpoint

        retry_of: None | str
        retry_of = self.retry_of

        priority = self.priority

        max_wait_seconds: float | None
        max_wait_seconds = self.max_wait_seconds

        max_run_seconds: float | None
        max_run_seconds = self.max_run_seconds

        metadata = self.metadata.to_dict()

        created_at = self.created_at.isoformat()

        started_at: None | str
        if isinstance(self.started_at, datetime.datetime):
            started_at = self.started_at.isoformat()
        else:
            started_at = self.started_at

        finished_at: None | str
        if isinstance(self.finished_at, datetime.datetime):
            finished_at = self.finished_at.isoformat()
        else:
            finished_at = self.finished_at

        created_by: None | str
        created_by = self.created_by

        sweep: None | str
        sweep = self.sweep

        pruned = self.pruned

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "id": id,
                "kind": kind,
                "status": status,
                "phase": phase,
                "waiting_for": waiting_for,
                "attempt": attempt,
                "spec": spec,
                "plan": plan,
                "progress": progress,
                "worker": worker,
                "environment": environment,
                "cpu_fallbacks": cpu_fallbacks,
                "attempts": attempts,
                "result": result,
                "error": error,
                "checkpoint": checkpoint,
                "retry_of": retry_of,
                "priority": priority,
                "max_wait_seconds": max_wait_seconds,
                "max_run_seconds": max_run_seconds,
                "metadata": metadata,
                "created_at": created_at,
                "started_at": started_at,
                "finished_at": finished_at,
                "created_by": created_by,
                "sweep": sweep,
                "pruned": pruned,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.attempt import Attempt  # noqa: PLC0415
        from ..models.checkpoint import Checkpoint  # noqa: PLC0415
        from ..models.environment import Environment  # noqa: PLC0415
        from ..models.failure import Failure  # noqa: PLC0415
        from ..models.job_metadata import JobMetadata  # noqa: PLC0415
        from ..models.job_plan_type_0 import JobPlanType0  # noqa: PLC0415
        from ..models.job_result import JobResult  # noqa: PLC0415
        from ..models.job_spec import JobSpec  # noqa: PLC0415
        from ..models.progress import Progress  # noqa: PLC0415

        d = dict(src_dict)
        id = d.pop("id")

        kind = d.pop("kind")

        status = check_job_status(d.pop("status"))

        def _parse_phase(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        phase = _parse_phase(d.pop("phase"))

        def _parse_waiting_for(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        waiting_for = _parse_waiting_for(d.pop("waiting_for"))

        attempt = d.pop("attempt")

        spec = JobSpec.from_dict(d.pop("spec"))

        def _parse_plan(data: object) -> JobPlanType0 | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                plan_type_0 = JobPlanType0.from_dict(data)

                return plan_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(JobPlanType0 | None, data)

        plan = _parse_plan(d.pop("plan"))

        progress = Progress.from_dict(d.pop("progress"))

        def _parse_worker(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        worker = _parse_worker(d.pop("worker"))

        def _parse_environment(data: object) -> Environment | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                environment_type_0 = Environment.from_dict(data)

                return environment_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Environment | None, data)

        environment = _parse_environment(d.pop("environment"))

        cpu_fallbacks = cast(list[str], d.pop("cpu_fallbacks"))

        attempts = []
        _attempts = d.pop("attempts")
        for attempts_item_data in _attempts:
            attempts_item = Attempt.from_dict(attempts_item_data)

            attempts.append(attempts_item)

        def _parse_result(data: object) -> JobResult | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                result_type_0 = JobResult.from_dict(data)

                return result_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(JobResult | None, data)

        result = _parse_result(d.pop("result"))

        def _parse_error(data: object) -> Failure | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                error_type_0 = Failure.from_dict(data)

                return error_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Failure | None, data)

        error = _parse_error(d.pop("error"))

        def _parse_checkpoint(data: object) -> Checkpoint | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                checkpoint_type_0 = Checkpoint.from_dict(data)

                return checkpoint_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Checkpoint | None, data)

        checkpoint = _parse_checkpoint(d.pop("checkpoint"))

        def _parse_retry_of(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        retry_of = _parse_retry_of(d.pop("retry_of"))

        priority = d.pop("priority")

        def _parse_max_wait_seconds(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        max_wait_seconds = _parse_max_wait_seconds(d.pop("max_wait_seconds"))

        def _parse_max_run_seconds(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        max_run_seconds = _parse_max_run_seconds(d.pop("max_run_seconds"))

        metadata = JobMetadata.from_dict(d.pop("metadata"))

        created_at = datetime.datetime.fromisoformat(d.pop("created_at"))

        def _parse_started_at(data: object) -> datetime.datetime | None:
            if data is None:
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                started_at_type_0 = datetime.datetime.fromisoformat(data)

                return started_at_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(datetime.datetime | None, data)

        started_at = _parse_started_at(d.pop("started_at"))

        def _parse_finished_at(data: object) -> datetime.datetime | None:
            if data is None:
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                finished_at_type_0 = datetime.datetime.fromisoformat(data)

                return finished_at_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(datetime.datetime | None, data)

        finished_at = _parse_finished_at(d.pop("finished_at"))

        def _parse_created_by(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        created_by = _parse_created_by(d.pop("created_by"))

        def _parse_sweep(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        sweep = _parse_sweep(d.pop("sweep"))

        pruned = d.pop("pruned")

        job = cls(
            id=id,
            kind=kind,
            status=status,
            phase=phase,
            waiting_for=waiting_for,
            attempt=attempt,
            spec=spec,
            plan=plan,
            progress=progress,
            worker=worker,
            environment=environment,
            cpu_fallbacks=cpu_fallbacks,
            attempts=attempts,
            result=result,
            error=error,
            checkpoint=checkpoint,
            retry_of=retry_of,
            priority=priority,
            max_wait_seconds=max_wait_seconds,
            max_run_seconds=max_run_seconds,
            metadata=metadata,
            created_at=created_at,
            started_at=started_at,
            finished_at=finished_at,
            created_by=created_by,
            sweep=sweep,
            pruned=pruned,
        )

        return job
