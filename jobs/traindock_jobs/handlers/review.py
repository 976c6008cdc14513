"""Run a review job: list the images of a dataset whose labels are probably wrong."""

from contextlib import ExitStack

import numpy as np

from traindock_core.entities import METRICS, REVIEW
from traindock_core.entities.metrics import Review
from traindock_core.kinds import TrainSpec
from traindock_core.kinds.review import ReviewResult, ReviewSpec
from traindock_core.planning.inspection import require_gradient_steps
from traindock_core.planning.plan import Plan
from traindock_core.planning.planner import make_plan
from traindock_core.planning.sizing import default_image_size
from traindock_core.process.handlers import JobOrder, Outcome
from traindock_core.process.messages import Send
from traindock_core.settings import Settings
from traindock_core.tasks import TASKS

from ..data.split_loaders import SplitLoaders
from ..devices import open_device
from ..evaluation.label_review import leave_one_out_evidence, list_suspects
from ..models.network import Network
from ..models.weights import weights_checksum
from ..reporting.monitor import Monitor
from .tables import write_table
from .workspace import Workspace

_DOUBTFUL_MARGIN = -0.3  # nearer to zero, most images are only hard
_LISTED = 10_000
# `label` is for the user to edit. No reader of tables takes `suggestion` for a label, as one would `suggested`.
_COLUMNS = ("file", "label", "suggestion", "previous_label", "split", "margin")


def run(spec: ReviewSpec, order: JobOrder, send: Send) -> Outcome:
    """Run the frozen backbone as a `head` job would, and so share its cached features. Store the suspects."""
    settings = Settings.from_env()
    device = open_device(order.target.device, settings.threads)
    monitor = Monitor(device, send)
    with Workspace(order, settings, monitor) as space, ExitStack() as held:
        space.lock_device(device.physical_id)
        dataset, (backbone, weights) = space.dataset(), space.backbone_and_weights()
        require_gradient_steps(TASKS[dataset.manifest.task], "a review of labels")
        stats = dataset.manifest.stats
        size, _ = default_image_size(backbone, stats.median_side)
        head = TrainSpec(dataset=spec.dataset, model=spec.model, strategy="head", image_size=size)
        plan = Plan.of(make_plan(head, backbone, stats, device.describe(), cache_room=space.cache.room()))
        with monitor.phase("loading"):
            network = Network(backbone, weights, stats.classes, plan, device, seed=0)
            make, checksum = (
                SplitLoaders(dataset, plan, 0, device, monitor, space.cache, held),
                weights_checksum(weights),
            )
        with monitor.phase("features", images=sum(stats.splits.values())):
            loaders = [make.inputs(name, network, checksum) for name in stats.splits]
        with monitor.phase("reviewing"):
            evidence = leave_one_out_evidence(network, loaders, device.inference_batch_size(plan), monitor)
        doubted = np.argsort(evidence.margins, kind="stable")[: np.sum(evidence.margins < _DOUBTFUL_MARGIN)]
        suspects = list_suspects([one.split for one in loaders], doubted[:_LISTED], evidence)
        space.write_json(METRICS, Review(likely_wrong_labels=suspects))
        rows = [(one.name, one.label, one.suggested, one.label, one.split or "", one.margin) for one in suspects]
        tables = write_table(space.output / REVIEW, lambda: [_COLUMNS, *rows], monitor)
        return Outcome(result=ReviewResult(likely_wrong_labels=len(suspects)), files=space.store((METRICS, *tables)))
