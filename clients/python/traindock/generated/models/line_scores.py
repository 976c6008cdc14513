from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.distribution import Distribution
    from ..models.line import Line


T = TypeVar("T", bound="LineScores")


@_attrs_define(repr=False)
class LineScores(Showable):
    """
    Attributes:
        line (Line):
        validation (Distribution):
        test (Distribution | None): To look at only after choosing.
    """

    line: Line
    validation: Distribution
    test: Distribution | None

    def to_dict(self) -> dict[str, Any]:
        from ..models.distribution import Distribution  # noqa: PLC0415

        line = self.line.to_dict()

        validation = self.validation.to_dict()

        test: dict[str, Any] | None
        if isinstance(self.test, Distribution):
            test = self.test.to_dict()
        else:
            test = self.test

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "line": line,
                "validation": validation,
                "test": test,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.distribution import Distribution  # noqa: PLC0415
        from ..models.line import Line  # noqa: PLC0415

        d = dict(src_dict)
        line = Line.from_dict(d.pop("line"))

        validation = Distribution.from_dict(d.pop("validation"))

        def _parse_test(data: object) -> Distribution | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                test_type_0 = Distribution.from_dict(data)

                return test_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Distribution | None, data)

        test = _parse_test(d.pop("test"))

        line_scores = cls(
            line=line,
            validation=validation,
            test=test,
        )

        return line_scores
