from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.node_attributes import NodeAttributes


T = TypeVar("T", bound="Node")


@_attrs_define(repr=False)
class Node(Showable):
    """
    Attributes:
        name (str):
        type_ (str):
        precision (str):
        milliseconds (float | None): For one batch. Null for what does not execute.
        share (float | None): Of the time.
        kernel (str):
        shape (list[int]): Of its output.
        original_layers (list[str]): That were fused into it.
        attributes (NodeAttributes):
    """

    name: str
    type_: str
    precision: str
    milliseconds: float | None
    share: float | None
    kernel: str
    shape: list[int]
    original_layers: list[str]
    attributes: NodeAttributes

    def to_dict(self) -> dict[str, Any]:
        name = self.name

        type_ = self.type_

        precision = self.precision

        milliseconds: float | None
        milliseconds = self.milliseconds

        share: float | None
        share = self.share

        kernel = self.kernel

        shape = self.shape

        original_layers = self.original_layers

        attributes = self.attributes.to_dict()

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "name": name,
                "type": type_,
                "precision": precision,
                "milliseconds": milliseconds,
                "share": share,
                "kernel": kernel,
                "shape": shape,
                "original_layers": original_layers,
                "attributes": attributes,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.node_attributes import NodeAttributes  # noqa: PLC0415

        d = dict(src_dict)
        name = d.pop("name")

        type_ = d.pop("type")

        precision = d.pop("precision")

        def _parse_milliseconds(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        milliseconds = _parse_milliseconds(d.pop("milliseconds"))

        def _parse_share(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        share = _parse_share(d.pop("share"))

        kernel = d.pop("kernel")

        shape = cast(list[int], d.pop("shape"))

        original_layers = cast(list[str], d.pop("original_layers"))

        attributes = NodeAttributes.from_dict(d.pop("attributes"))

        node = cls(
            name=name,
            type_=type_,
            precision=precision,
            milliseconds=milliseconds,
            share=share,
            kernel=kernel,
            shape=shape,
            original_layers=original_layers,
            attributes=attributes,
        )

        return node

    type = property(lambda self: self.type_)
