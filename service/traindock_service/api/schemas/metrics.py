from marshmallow import Schema
from marshmallow.fields import Float, Integer, List, Nested, String

from .inputs import Input, whole
from .jobs import EnvironmentSchema
from .outputs import many, maybe, out


class MetricsQuery(Input):
    in_query = True

    max_epochs = whole(1, 10_000, "Give no more epochs than this, evenly spaced and with the last. By default, all.")


class SpreadSchema(Schema):
    p50 = out(Float)
    p95 = out(Float)
    total = out(Float)


class StepTimesSchema(Schema):
    steps = out(Integer, about="Without the warm-up. If none is left, the other fields are null.")
    images_per_second = out(Float, null=True)
    step_ms = out(Nested, SpreadSchema, null=True)
    data_ms = out(Nested, SpreadSchema, null=True)
    copy_ms = out(Nested, SpreadSchema, null=True)
    forward_ms = out(Nested, SpreadSchema, null=True)
    backward_ms = out(Nested, SpreadSchema, null=True)
    optimizer_ms = out(Nested, SpreadSchema, null=True)


class EpochSchema(Schema):
    epoch = out(Integer)
    train_loss = out(Float, about="With label smoothing, where the plan has it.")
    validation_loss = out(Float)
    validation_top1 = out(Float)
    seconds = out(Float)
    peak_memory_bytes = out(Integer)
    timing = out(Nested, StepTimesSchema)


class CurvePointSchema(Schema):
    """Means over the steps since the point before. Times leave out warm-up, and are null where that is all."""

    step = out(Integer, about="The last of them.")
    epoch = out(Integer)
    loss = out(Float)
    learning_rate = out(Float)
    data_ms = out(Float, null=True)
    copy_ms = out(Float, null=True)
    forward_ms = out(Float, null=True)
    backward_ms = out(Float, null=True)
    optimizer_ms = out(Float, null=True)


class PhaseSchema(Schema):
    name = out(String)
    seconds = out(Float)
    peak_memory_bytes = out(Integer, about="On the device. For a CPU, the process's resident memory.")
    images = out(Integer)
    batch_ms = out(Nested, SpreadSchema, null=True)


class TimingSchema(Schema):
    warm_up_steps = out(Integer)
    warm_up_ms = out(Float)
    steady = out(Nested, StepTimesSchema)
    phases = many(PhaseSchema)


class ClassMetricsSchema(Schema):
    label = out(String)
    images = out(Integer)
    precision = out(Float, null=True, about="Null if the class was never predicted.")
    recall = out(Float, null=True, about="Null if the split has no image of it.")


class MistakeSchema(Schema):
    name = out(String, about="The file's, in the dataset as it was given.")
    label = out(String)
    predicted = out(String)
    confidence = out(Float)


class DoubtfulLabelSchema(Schema):
    name = out(String, about="The file's, in the dataset as it was given.")
    label = out(String)
    suggested = out(String)
    margin = out(Float, about="Its label's logit less the strongest other's, averaged over training.")


class EvaluationSchema(Schema):
    split = out(String)
    images = out(Integer)
    loss = out(Float)
    top1 = out(Float)
    top5 = out(Float, null=True)
    balanced_accuracy = out(Float, about="The mean of the classes' recalls.")
    mistakes = many(MistakeSchema, about="The 100 most confident.")
    classes = many(ClassMetricsSchema)
    confusion_matrix = out(
        List, List(Integer()), null=True, about="A row for each true class. Null above 1,000 classes."
    )


class DisagreementSchema(Schema):
    name = out(String)
    label = out(String)
    predicted = out(String)
    confidence = out(Float)
    other_predicted = out(String)
    other_confidence = out(Float)


class VersusSchema(Schema):
    model = out(String)
    evaluation = out(Nested, EvaluationSchema)
    disagreements = out(Integer)
    only_first_right = out(Integer)
    only_other_right = out(Integer)
    images = many(DisagreementSchema, about="Up to 200 on which they disagree, the most confident first.")


class MetricsSchema(Schema):
    environment = maybe(Nested, EnvironmentSchema)
    epochs = many(EpochSchema)
    curve = many(CurvePointSchema, about="The steps so far, averaged down to at most 400 points.")
    kept_epoch = maybe(Integer, about="The last, or with early stopping the best.")
    timing = maybe(Nested, TimingSchema)
    evaluation = maybe(Nested, EvaluationSchema)
    likely_wrong_labels = many(DoubtfulLabelSchema, about="Up to 100 training images, the most doubtful first.")
    unmatched_classes = out(List, String(), about="Of an evaluation: the dataset's classes that a model lacks.")
    skipped_images = maybe(Integer, about="Of those classes.")
    against = maybe(Nested, VersusSchema)
