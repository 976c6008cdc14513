from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.evidence import Evidence
    from ..models.period import Period


T = TypeVar("T", bound="ShadowHealth")


@_attrs_define(repr=False)
class ShadowHealth(Showable):
    """
    Attributes:
        model (str):
        traffic (Period):
        waiting (int): The photos that it has yet to answer.
        disagreement (float | None): The share of its predictions whose answer was not the live model's.
        unlabelled (int): The captured disagreements that await a person's label.
        evidence (Evidence | None): From the labelled ones. Better or worse decides a promotion with if_better.
    """

    model: str
    traffic: Period
    waiting: int
    disagreement: float | None
    unlabelled: int
    evidence: Evidence | None

    def to_dict(self) -> dict[str, Any]:
        from ..models.evidence import Evidence  # noqa: PLC0415

        model = self.model

        traffic = self.traffic.to_dict()

        waiting = self.waiting

        disagreement: float | None
        disagreement = self.disagreement

        unlabelled = self.unlabelled

        evidence: dict[str, Any] | None
        if isinstance(self.evidence, Evidence):
            evidence = self.evidence.to_dict()
        else:
            evidence = self.evidence

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "model": model,
                "traffic": traffic,
                "waiting": waiting,
                "disagreement": disagreement,
                "unlabelled": unlabelled,
                "evidence": evidence,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.evidence import Evidence  # noqa: PLC0415
        from ..models.period import Period  # noqa: PLC0415

        d = dict(src_dict)
        model = d.pop("model")

        traffic = Period.from_dict(d.pop("traffic"))

        waiting = d.pop("waiting")

        def _parse_disagreement(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        disagreement = _parse_disagreement(d.pop("disagreement"))

        unlabelled = d.pop("unlabelled")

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

        shadow_health = cls(
            model=model,
            traffic=traffic,
            waiting=waiting,
            disagreement=disagreement,
            unlabelled=unlabelled,
            evidence=evidence,
        )

        return shadow_health
