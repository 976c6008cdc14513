from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.advice import Advice
    from ..models.edge import Edge
    from ..models.node import Node
    from ..models.point import Point
    from ..models.precision_share import PrecisionShare
    from ..models.profile_summary import ProfileSummary


T = TypeVar("T", bound="Profile")


@_attrs_define(repr=False)
class Profile(Showable):
    """
    Attributes:
        summary (ProfileSummary):
        openvino (str): Its version.
        threads (int):
        points (list[Point]):
        layer_batch_size (int): At which the layers were timed, with one stream.
        nodes (list[Node]): In an order in which they can run.
        edges (list[Edge]):
        precisions (list[PrecisionShare]):
        advice (list[Advice]):
    """

    summary: ProfileSummary
    openvino: str
    threads: int
    points: list[Point]
    layer_batch_size: int
    nodes: list[Node]
    edges: list[Edge]
    precisions: list[PrecisionShare]
    advice: list[Advice]

    def to_dict(self) -> dict[str, Any]:
        summary = self.summary.to_dict()

        openvino = self.openvino

        threads = self.threads

        points = []
        for points_item_data in self.points:
            points_item = points_item_data.to_dict()
            points.append(points_item)

        layer_batch_size = self.layer_batch_size

        nodes = []
        for nodes_item_data in self.nodes:
            nodes_item = nodes_item_data.to_dict()
            nodes.append(nodes_item)

        edges = []
        for edges_item_data in self.edges:
            edges_item = edges_item_data.to_dict()
            edges.append(edges_item)

        precisions = []
        for precisions_item_data in self.precisions:
            precisions_item = precisions_item_data.to_dict()
            precisions.append(precisions_item)

        advice = []
        for advice_item_data in self.advice:
            advice_item = advice_item_data.to_dict()
            advice.append(advice_item)

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "summary": summary,
                "openvino": openvino,
                "threads": threads,
                "points": points,
                "layer_batch_size": layer_batch_size,
                "nodes": nodes,
                "edges": edges,
                "precisions": precisions,
                "advice": advice,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.advice import Advice  # noqa: PLC0415
        from ..models.edge import Edge  # noqa: PLC0415
        from ..models.node import Node  # noqa: PLC0415
        from ..models.point import Point  # noqa: PLC0415
        from ..models.precision_share import PrecisionShare  # noqa: PLC0415
        from ..models.profile_summary import ProfileSummary  # noqa: PLC0415

        d = dict(src_dict)
        summary = ProfileSummary.from_dict(d.pop("summary"))

        openvino = d.pop("openvino")

        threads = d.pop("threads")

        points = []
        _points = d.pop("points")
        for points_item_data in _points:
            points_item = Point.from_dict(points_item_data)

            points.append(points_item)

        layer_batch_size = d.pop("layer_batch_size")

        nodes = []
        _nodes = d.pop("nodes")
        for nodes_item_data in _nodes:
            nodes_item = Node.from_dict(nodes_item_data)

            nodes.append(nodes_item)

        edges = []
        _edges = d.pop("edges")
        for edges_item_data in _edges:
            edges_item = Edge.from_dict(edges_item_data)

            edges.append(edges_item)

        precisions = []
        _precisions = d.pop("precisions")
        for precisions_item_data in _precisions:
            precisions_item = PrecisionShare.from_dict(precisions_item_data)

            precisions.append(precisions_item)

        advice = []
        _advice = d.pop("advice")
        for advice_item_data in _advice:
            advice_item = Advice.from_dict(advice_item_data)

            advice.append(advice_item)

        profile = cls(
            summary=summary,
            openvino=openvino,
            threads=threads,
            points=points,
            layer_batch_size=layer_batch_size,
            nodes=nodes,
            edges=edges,
            precisions=precisions,
            advice=advice,
        )

        return profile
