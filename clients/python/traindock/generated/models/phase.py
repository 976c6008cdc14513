from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.spread import Spread


T = TypeVar("T", bound="Phase")


@_attrs_define(repr=False)
class Phase(Showable):
    """
    Attributes:
        name (str):
        seconds (float):
        peak_memory_bytes (int): On the device. For a CPU, the process's resident memory.
        images (int):
        batch_ms (None | Spread):
    """

    name: str
    seconds: float
    peak_memory_bytes: int
    images: int
    batch_ms: None | Spread

    def to_dict(self) -> dict[str, Any]:
        from ..models.spread import Spread  # noqa: PLC0415

        name = self.name

        seconds = self.seconds

        peak_memory_bytes = self.peak_memory_bytes

        images = self.images

        batch_ms: dict[str, Any] | None
        if isinstance(self.batch_ms, Spread):
            batch_ms = self.batch_ms.to_dict()
        else:
            batch_ms = self.batch_ms

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "name": name,
                "seconds": seconds,
                "peak_memory_bytes": peak_memory_bytes,
                "images": images,
                "batch_ms": batch_ms,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.spread import Spread  # noqa: PLC0415

        d = dict(src_dict)
        name = d.pop("name")

        seconds = d.pop("seconds")

        peak_memory_bytes = d.pop("peak_memory_bytes")

        images = d.pop("images")

        def _parse_batch_ms(data: object) -> None | Spread:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                batch_ms_type_0 = Spread.from_dict(data)

                return batch_ms_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | Spread, data)

        batch_ms = _parse_batch_ms(d.pop("batch_ms"))

        phase = cls(
            name=name,
            seconds=seconds,
            peak_memory_bytes=peak_memory_bytes,
            images=images,
            batch_ms=batch_ms,
        )

        return phase
