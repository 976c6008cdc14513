"""Define the structure of `profile.json`."""

from dataclasses import dataclass
from typing import Annotated

from ..formats import FORMAT
from ..options import Internal
from .results import Advice, Point, ProfileSummary


@dataclass(frozen=True, kw_only=True)
class Node:
    """A node is one layer of the graph that OpenVINO executes, with its timing."""

    name: str
    type: str
    precision: str
    milliseconds: Annotated[float | None, "For one batch. Null for what does not execute."]
    share: Annotated[float | None, "Of the time."]
    kernel: str
    shape: Annotated[list[int], "Of its output."]
    original_layers: Annotated[list[str], "That were fused into it."]
    attributes: dict[str, str]


@dataclass(frozen=True)
class Edge:
    """An edge says that the node `source` feeds the node `target`."""

    source: str
    target: str


@dataclass(frozen=True, kw_only=True)
class PrecisionShare:
    """This gives the share of the layers, and of the time, that runs in one precision."""

    precision: str
    layers: int
    layer_share: float
    time_share: float


@dataclass(frozen=True, kw_only=True)
class Profile:
    """A profile holds a model's measured speed for each setting and for each layer, with advice."""

    format: Internal[int] = FORMAT
    summary: ProfileSummary
    openvino: Annotated[str, "Its version."]
    threads: int
    points: list[Point]
    layer_batch_size: Annotated[int, "At which the layers were timed, with one stream."]
    nodes: Annotated[list[Node], "In an order in which they can run."]
    edges: list[Edge]
    precisions: list[PrecisionShare]
    advice: list[Advice]
