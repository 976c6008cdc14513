from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="NextStep")


@_attrs_define(repr=False)
class NextStep(Showable):
    """
    Attributes:
        action (str): wait, mend, follow, commit, choose_task, see_failure, train, improve, serve, promote, see_drift,
            label, add_photos, review or none.
        target (None | str): What to act on: a dataset's, inbox's, job's or model's id, or an endpoint's name.
        reason (str): For people.
    """

    action: str
    target: None | str
    reason: str

    def to_dict(self) -> dict[str, Any]:
        action = self.action

        target: None | str
        target = self.target

        reason = self.reason

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "action": action,
                "target": target,
                "reason": reason,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        action = d.pop("action")

        def _parse_target(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        target = _parse_target(d.pop("target"))

        reason = d.pop("reason")

        next_step = cls(
            action=action,
            target=target,
            reason=reason,
        )

        return next_step
