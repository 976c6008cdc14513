"""Run a stored model as it is served: with its temperature, its unknown score and its explanations."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from traindock_core.entities import REFERENCES
from traindock_core.entities.predictions import Explanation
from traindock_core.errors import TraindockError
from traindock_core.process.handlers import ServedModel

from ..exports import open_tapped_runner
from ..exports.onnx import onnx_session
from ..models.references import Floats, References
from ..models.runners import FEATURE_MAP, FEATURES, Inputs, logits_from
from ..models.strangers import stranger_features
from ..tasks import objective_of

_MOST_HEAT_MAPS = 10


@dataclass(frozen=True)
class Answers:
    """The results of one forward pass. Each array has a row for each image."""

    probabilities: Floats
    similarities: Floats | None = None
    features: Floats | None = None
    feature_map: Floats | None = None


class Classifier:
    """A loaded model. One that was uploaded, or trained by release 0.1.0, has no references."""

    def __init__(self, model: ServedModel, folder: Path, threads: int) -> None:
        """`folder` has the model's engine files, and its references if it has any."""
        self._model, self.objective = model, objective_of(model)
        self.references = References.load(folder / REFERENCES) if model.references else None
        taps = (FEATURES, FEATURE_MAP)[: 1 + bool(self.references.place_head)] if self.references else ()
        self._run = open_tapped_runner(folder, model.engine, model.precision, threads, taps)
        if self.references and self.references.stranger_similarities is None:
            self.references = self.references.tried_on(stranger_features(self._run, model.preprocessing))

    def __call__(self, inputs: Inputs) -> Answers:
        """Classify a batch of preprocessed images."""
        values, *taps = self._run(inputs)
        chances = self.objective.probabilities(logits_from(values, self._model.outputs))
        if not np.isfinite(chances).all():
            raise TraindockError("model_failed", "The model's outputs for this image are not finite.")
        return Answers(chances, self.references.similarities(taps[0]), *taps) if self.references else Answers(chances)

    def warm_up(self, inputs: Inputs) -> None:
        """Run the model, whatever it answers."""
        self._run(inputs)

    def explain(self, answers: Answers) -> Explanation:
        """Return what decided the first image's likeliest class and, with several labels, each of them."""
        if not self.references or answers.features is None:
            return Explanation(heat_map=None, nearest=None)
        nearest, chances = self.references.nearest(answers.features), answers.probabilities[0]
        if answers.feature_map is None:
            return Explanation(heat_map=None, nearest=nearest)
        (logits,) = self._place_head.run(None, {FEATURE_MAP: answers.feature_map[:1]})

        def heat_map(at: int) -> Any:
            heat = self.objective.evidence_for(logits, at)
            return np.round(((heat - heat.min()) / (np.ptp(heat) or 1)).astype(float), 3).tolist()

        by_label = (
            list(map(heat_map, self.objective.chosen(chances)[:_MOST_HEAT_MAPS]))
            if self.objective.traits.multi_label
            else None
        )
        return Explanation(heat_map=heat_map(int(chances.argmax())), nearest=nearest, label_heat_maps=by_label)

    @cached_property
    def _place_head(self) -> Any:
        assert self.references
        return onnx_session(self.references.place_head, 1)
