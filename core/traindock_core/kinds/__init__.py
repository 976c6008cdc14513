"""Register the kinds of job. Each kind has one spec, which declares its options, needs, handler and result."""

# Every import here is an export.
# mypy: implicit-reexport
# ruff: noqa: F401

from ..entities.spec import Spec
from .comparison import ComparisonSpec
from .deploy import DeploySpec
from .evaluate import EvaluateSpec
from .export import ExportSpec
from .import_model import ImportSpec
from .inbox import InboxSpec
from .label import LabelSpec
from .line import LineSpec
from .optimize import OptimizeSpec
from .profile import ProfileSpec
from .promote import PromoteSpec
from .review import ReviewSpec
from .ship import ShipSpec
from .train import TrainSpec

JOB_KINDS: dict[str, type[Spec]] = {
    spec.kind: spec
    for spec in (
        TrainSpec,
        ComparisonSpec,
        OptimizeSpec,
        ProfileSpec,
        ShipSpec,
        EvaluateSpec,
        ImportSpec,
        ReviewSpec,
        PromoteSpec,
        LabelSpec,
        InboxSpec,
        LineSpec,
        ExportSpec,
    )
}
