from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.accuracy_change import AccuracyChange
    from ..models.agreement import Agreement
    from ..models.trial import Trial


T = TypeVar("T", bound="Optimization")


@_attrs_define(repr=False)
class Optimization(Showable):
    """
    Attributes:
        precision (str):
        recipe (str):
        max_accuracy_drop (float):
        validation (AccuracyChange):
        test (AccuracyChange | None):
        agreement (Agreement):
        size (int): In bytes.
        parent_size (int):
        milliseconds (float | None): For one image on the worker, timed in turns with the parent.
        parent_milliseconds (float | None):
        trials (list[Trial]):
        warnings (list[str]):
    """

    precision: str
    recipe: str
    max_accuracy_drop: float
    validation: AccuracyChange
    test: AccuracyChange | None
    agreement: Agreement
    size: int
    parent_size: int
    milliseconds: float | None
    parent_milliseconds: float | None
    trials: list[Trial]
    warnings: list[str]

    def to_dict(self) -> dict[str, Any]:
        from ..models.accuracy_change import AccuracyChange  # noqa: PLC0415

        precision = self.precision

        recipe = self.recipe

        max_accuracy_drop = self.max_accuracy_drop

        validation = self.validation.to_dict()

        test: dict[str, Any] | None
        if isinstance(self.test, AccuracyChange):
            test = self.test.to_dict()
        else:
            test = self.test

        agreement = self.agreement.to_dict()

        size = self.size

        parent_size = self.parent_size

        milliseconds: float | None
        milliseconds = self.milliseconds

        parent_milliseconds: float | None
        parent_milliseconds = self.parent_milliseconds

        trials = []
        for trials_item_data in self.trials:
            trials_item = trials_item_data.to_dict()
            trials.append(trials_item)

        warnings = self.warnings

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "precision": precision,
                "recipe": recipe,
                "max_accuracy_drop": max_accuracy_drop,
                "validation": validation,
                "test": test,
                "agreement": agreement,
                "size": size,
                "parent_size": parent_size,
                "milliseconds": milliseconds,
                "parent_milliseconds": parent_milliseconds,
                "trials": trials,
                "warnings": warnings,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.accuracy_change import AccuracyChange  # noqa: PLC0415
        from ..models.agreement import Agreement  # noqa: PLC0415
        from ..models.trial import Trial  # noqa: PLC0415

        d = dict(src_dict)
        precision = d.pop("precision")

        recipe = d.pop("recipe")

        max_accuracy_drop = d.pop("max_accuracy_drop")

        validation = AccuracyChange.from_dict(d.pop("validation"))

        def _parse_test(data: object) -> AccuracyChange | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                test_type_0 = AccuracyChange.from_dict(data)

                return test_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(AccuracyChange | None, data)

        test = _parse_test(d.pop("test"))

        agreement = Agreement.from_dict(d.pop("agreement"))

        size = d.pop("size")

        parent_size = d.pop("parent_size")

        def _parse_milliseconds(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        milliseconds = _parse_milliseconds(d.pop("milliseconds"))

        def _parse_parent_milliseconds(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        parent_milliseconds = _parse_parent_milliseconds(d.pop("parent_milliseconds"))

        trials = []
        _trials = d.pop("trials")
        for trials_item_data in _trials:
            trials_item = Trial.from_dict(trials_item_data)

            trials.append(trials_item)

        warnings = cast(list[str], d.pop("warnings"))

        optimization = cls(
            precision=precision,
            recipe=recipe,
            max_accuracy_drop=max_accuracy_drop,
            validation=validation,
            test=test,
            agreement=agreement,
            size=size,
            parent_size=parent_size,
            milliseconds=milliseconds,
            parent_milliseconds=parent_milliseconds,
            trials=trials,
            warnings=warnings,
        )

        return optimization
