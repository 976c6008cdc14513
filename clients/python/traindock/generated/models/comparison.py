from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable
from ..models.comparison_status import ComparisonStatus, check_comparison_status

if TYPE_CHECKING:
    from ..models.comparison_row import ComparisonRow


T = TypeVar("T", bound="Comparison")


@_attrs_define(repr=False)
class Comparison(Showable):
    """
    Attributes:
        id (str):
        status (ComparisonStatus):
        dataset (str):
        model (str):
        rows (list[ComparisonRow]):
        reference (int | None): The row that losses are checked against.
        baseline (int | None): The row that speed is measured against.
        fastest (int | None): Of the rows whose loss does not depart.
        disturbed (bool): A row's host was busy, so `fastest` is not reliable.
        created_at (datetime.datetime):
        created_by (None | str): The name of the key that made it: first for TRAINDOCK_API_KEY. Null if it is from
            release 0.1.0.
        finished_at (datetime.datetime | None):
    """

    id: str
    status: ComparisonStatus
    dataset: str
    model: str
    rows: list[ComparisonRow]
    reference: int | None
    baseline: int | None
    fastest: int | None
    disturbed: bool
    created_at: datetime.datetime
    created_by: None | str
    finished_at: datetime.datetime | None

    def to_dict(self) -> dict[str, Any]:
        id = self.id

        status: str = self.status

        dataset = self.dataset

        model = self.model

        rows = []
        for rows_item_data in self.rows:
            rows_item = rows_item_data.to_dict()
            rows.append(rows_item)

        reference: int | None
        reference = self.reference

        baseline: int | None
        baseline = self.baseline

        fastest: int | None
        fastest = self.fastest

        disturbed = self.disturbed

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
                "dataset": dataset,
                "model": model,
                "rows": rows,
                "reference": reference,
                "baseline": baseline,
                "fastest": fastest,
                "disturbed": disturbed,
                "created_at": created_at,
                "created_by": created_by,
                "finished_at": finished_at,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.comparison_row import ComparisonRow  # noqa: PLC0415

        d = dict(src_dict)
        id = d.pop("id")

        status = check_comparison_status(d.pop("status"))

        dataset = d.pop("dataset")

        model = d.pop("model")

        rows = []
        _rows = d.pop("rows")
        for rows_item_data in _rows:
            rows_item = ComparisonRow.from_dict(rows_item_data)

            rows.append(rows_item)

        def _parse_reference(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        reference = _parse_reference(d.pop("reference"))

        def _parse_baseline(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        baseline = _parse_baseline(d.pop("baseline"))

        def _parse_fastest(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        fastest = _parse_fastest(d.pop("fastest"))

        disturbed = d.pop("disturbed")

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

        comparison = cls(
            id=id,
            status=status,
            dataset=dataset,
            model=model,
            rows=rows,
            reference=reference,
            baseline=baseline,
            fastest=fastest,
            disturbed=disturbed,
            created_at=created_at,
            created_by=created_by,
            finished_at=finished_at,
        )

        return comparison
