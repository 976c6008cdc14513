from dataclasses import dataclass

from ..preprocessing import Preprocessing
from .base import Record, StoredFile
from .results import Agreement

WEIGHTS = "model.safetensors"
CONFIG = "config.json"
ONNX = "model.onnx"
IR = ("model.xml", "model.bin")
ENGINE_FILES = {"onnxruntime": (ONNX,), "openvino": IR}


@dataclass(frozen=True, kw_only=True)
class Model(Record):
    noun = "model"
    id_prefix = "model"

    name: str | None = None
    origin: str = "trained"  # or optimized, uploaded or pretrained
    backbone: str | None
    classes: tuple[str, ...]
    preprocessing: Preprocessing
    skips_last_blocks: bool = False
    engine: str = "onnxruntime"
    precision: str = "fp32"
    outputs: str = "logits"  # or probabilities
    temperature: float | None = None  # which the logits are divided by; None where there was nothing to fit it on
    agreement: Agreement | None = None
    top1: float | None = None
    split: str | None = None
    job: str
    dataset: str | None = None
    parent: str | None = None
    files: tuple[StoredFile, ...]

    def _lists(self) -> set[str]:
        return {f"parent:{self.parent}"} if self.parent else set()

    def files_named(self, *names: str) -> list[StoredFile]:
        return [file for file in self.files if file.name in names]

    @property
    def engine_files(self) -> list[StoredFile]:
        return self.files_named(*ENGINE_FILES[self.engine])

    @property
    def main_file(self) -> str:
        return ENGINE_FILES[self.engine][0]

    @property
    def has_weights(self) -> bool:
        return bool(self.files_named(WEIGHTS))

    @property
    def size(self) -> int:
        return sum(file.size for file in self.engine_files)
