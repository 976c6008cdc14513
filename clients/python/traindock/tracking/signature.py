"""Describe to MLflow what a logged model answers."""

from typing import Any


def model_signature() -> Any:
    """Return a signature with the fields of every task's answer, and no inputs.

    MLflow would force every input into a table of one type, which arrays and a lone `Path` do not survive.
    """
    from mlflow.models import ModelSignature
    from mlflow.types.schema import Array, ColSpec, DataType, Map, Object, Property, Schema

    guess = [Property("label", DataType.string), Property("probability", DataType.double)]
    fields: dict[str, Any] = {
        "predictions": Array(Object(guess)),
        "labels": Array(DataType.string),
        "unknown": DataType.boolean,
        "similarity": DataType.double,
        "anomaly_score": DataType.double,
        "boxes": Array(Object([*guess, Property("box", Array(DataType.double))])),
        "counts": Map(DataType.long),
    }
    return ModelSignature(outputs=Schema([ColSpec(kind, name, required=False) for name, kind in fields.items()]))
