from dataclasses import dataclass

from .base import Record, StoredFile

WEIGHTS = "model.safetensors"
CONFIG = "config.json"
ONNX = "model.onnx"


@dataclass(frozen=True, kw_only=True)
class Model(Record):
    noun = "model"

    backbone: str
    classes: tuple[str, ...]
    image_size: int
    top1: float
    split: str
    job: str
    dataset: str
    parent: str | None = None
    files: tuple[StoredFile, ...]
