from marshmallow import Schema
from marshmallow.fields import Integer, List, Nested, String

from traindock_core.entities import Environment
from traindock_core.entities.candidates import Screened, TrainingCandidate
from traindock_core.entities.metrics import (
    ClassMetrics,
    CurvePoint,
    DoubtfulLabel,
    EpochMetrics,
    Evaluation,
    PairedComparison,
    Timing,
)

from .derived import schema_of
from .inputs import Query, whole
from .outputs import many, maybe, out


class MetricsQuery(Query):
    max_epochs = whole(1, 10_000, "Give no more epochs than this, evenly spaced and with the last. By default, all.")


class MetricsSchema(Schema):
    environment = maybe(Nested, schema_of(Environment))
    epochs = many(schema_of(EpochMetrics))
    curve = many(schema_of(CurvePoint), about="The steps so far, averaged down to at most 400 points.")
    kept_epoch = maybe(Integer, about="The last, or with early stopping the best.")
    timing = maybe(Nested, schema_of(Timing))
    evaluation = maybe(Nested, schema_of(Evaluation))
    faults = many(schema_of(ClassMetrics), about="Of anomaly: each class of fault, whose `recall` is the share caught.")
    likely_wrong_labels = many(schema_of(DoubtfulLabel), about="Of all splits, the most doubtful first.")
    unmatched_classes = out(List, String(), about="Of an evaluation: the dataset's classes that a model lacks.")
    skipped_images = maybe(
        Integer, about="Of those classes, if they were left out. Since release 0.3.0, they count as wrong."
    )
    against = maybe(Nested, schema_of(PairedComparison))
    candidates = many(
        schema_of(TrainingCandidate), about="With try_candidates, on success. All else here is of the one kept."
    )
    screening = many(schema_of(Screened), about="How the preset accurate chose the candidate to train, on success.")
    seen_images = maybe(Integer, about="Of an evaluation: left out, as a model trained on them.")
