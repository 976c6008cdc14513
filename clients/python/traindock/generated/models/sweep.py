from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable
from ..models.sweep_status import SweepStatus, check_sweep_status

if TYPE_CHECKING:
    from ..models.failure import Failure
    from ..models.job_spec import JobSpec
    from ..models.sweep_best import SweepBest
    from ..models.sweep_metadata import SweepMetadata
    from ..models.sweep_search_type_0 import SweepSearchType0
    from ..models.sweep_trial import SweepTrial


T = TypeVar("T", bound="Sweep")


@_attrs_define(repr=False)
class Sweep(Showable):
    """
    Attributes:
        id (str):
        status (SweepStatus):
        spec (JobSpec):
        search (None | SweepSearchType0): The default space is null until the first trial has its plan.
        total_trials (int):
        prune (bool):
        trials (list[SweepTrial]): Those that have been made so far.
        best (None | SweepBest): On validation. Until the sweep ends, the best so far.
        error (Failure | None):
        metadata (SweepMetadata):
        created_at (datetime.datetime):
        created_by (None | str): The name of the key that made it: first for TRAINDOCK_API_KEY. Null if it is from
            release 0.1.0.
        finished_at (datetime.datetime | None):
    """

    id: str
    status: SweepStatus
    spec: JobSpec
    search: None | SweepSearchType0
    total_trials: int
    prune: bool
    trials: list[SweepTrial]
    best: None | SweepBest
    error: Failure | None
    metadata: SweepMetadata
    created_at: datetime.datetime
    created_by: None | str
    finished_at: datetime.datetime | None

    def to_dict(self) -> dict[str, Any]:
        from ..models.failure import Failure  # noqa: PLC0415
        from ..models.sweep_best import SweepBest  # noqa: PLC0415
        from ..models.sweep_search_type_0 import SweepSearchType0  # noqa: PLC0415

        id = self.id

        status: str = self.status

        spec = self.spec.to_dict()

        search: dict[str, Any] | None
        if isinstance(self.search, SweepSearchType0):
            search = self.search.to_dict()
        else:
            search = self.search

        total_trials = self.total_trials

        prune = self.prune

        trials = []
        for trials_item_data in self.trials:
            trials_item = trials_item_data.to_dict()
            trials.append(trials_item)

        best: dict[str, Any] | None
        if isinstance(self.best, SweepBest):
            best = self.best.to_dict()
        else:
            best = self.best

        error: dict[str, Any] | None
        if isinstance(self.error, Failure):
            error = self.error.to_dict()
        else:
            error = self.error

        metadata = self.metadata.to_dict()

        created_at = self.created_at.isoformat()

        created_by: None | str
        created_by = self.created_by

        finished_at: None | str
        if isinstance(self.finished_at, datetime.datetime):
            finished_at = self.finished_at.isoformat()
        else:
            finished_at = self.finished_at

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "id": id,
                "status": status,
                "spec": spec,
                "search": search,
                "total_trials": total_trials,
                "prune": prune,
                "trials": trials,
                "best": best,
                "error": error,
                "metadata": metadata,
                "created_at": created_at,
                "created_by": created_by,
                "finished_at": finished_at,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.failure import Failure  # noqa: PLC0415
        from ..models.job_spec import JobSpec  # noqa: PLC0415
        from ..models.sweep_best import SweepBest  # noqa: PLC0415
        from ..models.sweep_metadata import SweepMetadata  # noqa: PLC0415
        from ..models.sweep_search_type_0 import SweepSearchType0  # noqa: PLC0415
        from ..models.sweep_trial import SweepTrial  # noqa: PLC0415

        d = dict(src_dict)
        id = d.pop("id")

        status = check_sweep_status(d.pop("status"))

        spec = JobSpec.from_dict(d.pop("spec"))

        def _parse_search(data: object) -> None | SweepSearchType0:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                search_type_0 = SweepSearchType0.from_dict(data)

                return search_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | SweepSearchType0, data)

        search = _parse_search(d.pop("search"))

        total_trials = d.pop("total_trials")

        prune = d.pop("prune")

        trials = []
        _trials = d.pop("trials")
        for trials_item_data in _trials:
            trials_item = SweepTrial.from_dict(trials_item_data)

            trials.append(trials_item)

        def _parse_best(data: object) -> None | SweepBest:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                best_type_0 = SweepBest.from_dict(data)

                return best_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | SweepBest, data)

        best = _parse_best(d.pop("best"))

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

        metadata = SweepMetadata.from_dict(d.pop("metadata"))

        created_at = datetime.datetime.fromisoformat(d.pop("created_at"))

        def _parse_created_by(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        created_by = _parse_created_by(d.pop("created_by"))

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

        sweep = cls(
            id=id,
            status=status,
            spec=spec,
            search=search,
            total_trials=total_trials,
            prune=prune,
            trials=trials,
            best=best,
            error=error,
            metadata=metadata,
            created_at=created_at,
            created_by=created_by,
            finished_at=finished_at,
        )

        return sweep
