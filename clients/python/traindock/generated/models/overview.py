from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.dataset import Dataset
    from ..models.dataset_summary import DatasetSummary
    from ..models.endpoint import Endpoint
    from ..models.inbox import Inbox
    from ..models.job import Job
    from ..models.model import Model
    from ..models.next_step import NextStep


T = TypeVar("T", bound="Overview")


@_attrs_define(repr=False)
class Overview(Showable):
    """
    Attributes:
        id (str): Of the dataset's first version, or of the inbox while that has no dataset.
        name (str):
        task (None | str): Null until its data has been read.
        next_step (NextStep):
        dataset (Dataset | None): The latest version that is ready.
        versions (list[DatasetSummary]): The newest 10, failed ones too.
        version_count (int):
        tries (list[DatasetSummary]): The newest 10 uploads that failed, or were read again and never used.
        best_model (Model | None): By validation score, of the latest version that has a trained model.
        best_model_version (int | None): The number of that version. Null if it has been deleted.
        models_compared (int): That version's models that it was chosen from: up to 200.
        endpoints (list[Endpoint]): Those that serve a model of it, or that its best model was offered to.
        inboxes (list[Inbox]): The newest 10, without their `progress`.
        jobs (list[Job]): The newest 10 that have not finished.
    """

    id: str
    name: str
    task: None | str
    next_step: NextStep
    dataset: Dataset | None
    versions: list[DatasetSummary]
    version_count: int
    tries: list[DatasetSummary]
    best_model: Model | None
    best_model_version: int | None
    models_compared: int
    endpoints: list[Endpoint]
    inboxes: list[Inbox]
    jobs: list[Job]

    def to_dict(self) -> dict[str, Any]:
        from ..models.dataset import Dataset  # noqa: PLC0415
        from ..models.model import Model  # noqa: PLC0415

        id = self.id

        name = self.name

        task: None | str
        task = self.task

        next_step = self.next_step.to_dict()

        dataset: dict[str, Any] | None
        if isinstance(self.dataset, Dataset):
            dataset = self.dataset.to_dict()
        else:
            dataset = self.dataset

        versions = []
        for versions_item_data in self.versions:
            versions_item = versions_item_data.to_dict()
            versions.append(versions_item)

        version_count = self.version_count

        tries = []
        for tries_item_data in self.tries:
            tries_item = tries_item_data.to_dict()
            tries.append(tries_item)

        best_model: dict[str, Any] | None
        if isinstance(self.best_model, Model):
            best_model = self.best_model.to_dict()
        else:
            best_model = self.best_model

        best_model_version: int | None
        best_model_version = self.best_model_version

        models_compared = self.models_compared

        endpoints = []
        for endpoints_item_data in self.endpoints:
            endpoints_item = endpoints_item_data.to_dict()
            endpoints.append(endpoints_item)

        inboxes = []
        for inboxes_item_data in self.inboxes:
            inboxes_item = inboxes_item_data.to_dict()
            inboxes.append(inboxes_item)

        jobs = []
        for jobs_item_data in self.jobs:
            jobs_item = jobs_item_data.to_dict()
            jobs.append(jobs_item)

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "id": id,
                "name": name,
                "task": task,
                "next_step": next_step,
                "dataset": dataset,
                "versions": versions,
                "version_count": version_count,
                "tries": tries,
                "best_model": best_model,
                "best_model_version": best_model_version,
                "models_compared": models_compared,
                "endpoints": endpoints,
                "inboxes": inboxes,
                "jobs": jobs,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.dataset import Dataset  # noqa: PLC0415
        from ..models.dataset_summary import DatasetSummary  # noqa: PLC0415
        from ..models.endpoint import Endpoint  # noqa: PLC0415
        from ..models.inbox import Inbox  # noqa: PLC0415
        from ..models.job import Job  # noqa: PLC0415
        from ..models.model import Model  # noqa: PLC0415
        from ..models.next_step import NextStep  # noqa: PLC0415

        d = dict(src_dict)
        id = d.pop("id")

        name = d.pop("name")

        def _parse_task(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        task = _parse_task(d.pop("task"))

        next_step = NextStep.from_dict(d.pop("next_step"))

        def _parse_dataset(data: object) -> Dataset | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                dataset_type_0 = Dataset.from_dict(data)

                return dataset_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Dataset | None, data)

        dataset = _parse_dataset(d.pop("dataset"))

        versions = []
        _versions = d.pop("versions")
        for versions_item_data in _versions:
            versions_item = DatasetSummary.from_dict(versions_item_data)

            versions.append(versions_item)

        version_count = d.pop("version_count")

        tries = []
        _tries = d.pop("tries")
        for tries_item_data in _tries:
            tries_item = DatasetSummary.from_dict(tries_item_data)

            tries.append(tries_item)

        def _parse_best_model(data: object) -> Model | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                best_model_type_0 = Model.from_dict(data)

                return best_model_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Model | None, data)

        best_model = _parse_best_model(d.pop("best_model"))

        def _parse_best_model_version(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        best_model_version = _parse_best_model_version(d.pop("best_model_version"))

        models_compared = d.pop("models_compared")

        endpoints = []
        _endpoints = d.pop("endpoints")
        for endpoints_item_data in _endpoints:
            endpoints_item = Endpoint.from_dict(endpoints_item_data)

            endpoints.append(endpoints_item)

        inboxes = []
        _inboxes = d.pop("inboxes")
        for inboxes_item_data in _inboxes:
            inboxes_item = Inbox.from_dict(inboxes_item_data)

            inboxes.append(inboxes_item)

        jobs = []
        _jobs = d.pop("jobs")
        for jobs_item_data in _jobs:
            jobs_item = Job.from_dict(jobs_item_data)

            jobs.append(jobs_item)

        overview = cls(
            id=id,
            name=name,
            task=task,
            next_step=next_step,
            dataset=dataset,
            versions=versions,
            version_count=version_count,
            tries=tries,
            best_model=best_model,
            best_model_version=best_model_version,
            models_compared=models_compared,
            endpoints=endpoints,
            inboxes=inboxes,
            jobs=jobs,
        )

        return overview
