from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.evidence import Evidence
    from ..models.failure import Failure


T = TypeVar("T", bound="Move")


@_attrs_define(repr=False)
class Move(Showable):
    """
    Attributes:
        id (str):
        action (str): create, set, promote or rollback. Also refuse, if `refusals` is asked for.
        model (str): That it moved to, or refused.
        previous (None | str): That it moved from, or stayed at.
        job (None | str): Of a promotion.
        evidence (Evidence | None): If the two were compared.
        error (Failure | None): Of a refusal, if its promotion failed.
        created_at (datetime.datetime):
        created_by (None | str): The name of the key that made it: first for TRAINDOCK_API_KEY. Null if it is from
            release 0.1.0.
    """

    id: str
    action: str
    model: str
    previous: None | str
    job: None | str
    evidence: Evidence | None
    error: Failure | None
    created_at: datetime.datetime
    created_by: None | str

    def to_dict(self) -> dict[str, Any]:
        from ..models.evidence import Evidence  # noqa: PLC0415
        from ..models.failure import Failure  # noqa: PLC0415

        id = self.id

        action = self.action

        model = self.model

        previous: None | str
        previous = self.previous

        job: None | str
        job = self.job

        evidence: dict[str, Any] | None
        if isinstance(self.evidence, Evidence):
            evidence = self.evidence.to_dict()
        else:
            evidence = self.evidence

        error: dict[str, Any] | None
        if isinstance(self.error, Failure):
            error = self.error.to_dict()
        else:
            error = self.error

        created_at = self.created_at.isoformat()

        created_by: None | str
        created_by = self.created_by

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "id": id,
                "action": action,
                "model": model,
                "previous": previous,
                "job": job,
                "evidence": evidence,
                "error": error,
                "created_at": created_at,
                "created_by": created_by,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.evidence import Evidence  # noqa: PLC0415
        from ..models.failure import Failure  # noqa: PLC0415

        d = dict(src_dict)
        id = d.pop("id")

        action = d.pop("action")

        model = d.pop("model")

        def _parse_previous(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        previous = _parse_previous(d.pop("previous"))

        def _parse_job(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        job = _parse_job(d.pop("job"))

        def _parse_evidence(data: object) -> Evidence | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                evidence_type_0 = Evidence.from_dict(data)

                return evidence_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Evidence | None, data)

        evidence = _parse_evidence(d.pop("evidence"))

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

        created_at = datetime.datetime.fromisoformat(d.pop("created_at"))

        def _parse_created_by(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        created_by = _parse_created_by(d.pop("created_by"))

        move = cls(
            id=id,
            action=action,
            model=model,
            previous=previous,
            job=job,
            evidence=evidence,
            error=error,
            created_at=created_at,
            created_by=created_by,
        )

        return move
