"""Define the task of telling good parts from all others."""

from collections.abc import Iterator

from traindock_core.entities import Advice
from traindock_core.entities.metrics import Evaluation
from traindock_core.tasks import ANOMALY

from ..classification.task import Classification
from .objective import STEEPNESS, Verdict


class Anomaly(Classification):
    """An image is good or anomalous, and is scored by AUROC."""

    traits, objective = ANOMALY, Verdict
    steepness = STEEPNESS
    tells_unknown = audits_labels = False

    def baseline_cautions(self, evaluation: Evaluation) -> Iterator[Advice]:
        faulty, good = (one.images for one in evaluation.classes)
        if not faulty:
            message = "No faulty image was scored, so only the false alarms are known. Catching is unmeasured."
            yield Advice("catching_unmeasured", f"{message} Add some photos of faults to measure it.")
        elif not good:
            yield Advice("false_alarms_unmeasured", "No good image was scored, so only the share caught is known.")
        elif evaluation.score.interval and evaluation.score.interval[0] <= 0.5:
            message = f"An AUROC of {evaluation.score.value:.3f} does not clearly beat chance, which scores 0.5."
            mend = "Add photos of faults." if faulty < 10 else "If the faults are small, set a smaller tile_size."
            yield Advice("no_better_than_chance", f"{message} {mend}")
