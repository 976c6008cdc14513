"""Define what the options of all kinds of job share. `kinds` has a subclass of `Spec` for each kind."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from ..options import AUTO, Option
from .results import Result

DEVICE_KINDS = ("cpu", "cuda", "xpu", "directml", "mps")
TRAINING_RUNTIMES = ("torch", "ipex")
RUNTIMES = (*TRAINING_RUNTIMES, "tensorflow", "tensorflow-directml", "mindspore")  # the others are only compared
TEAM_KINDS = ("cpu", "cuda")  # the kinds of which several can train one job together
PRECISIONS = ("fp32", "bf16", "fp16")
WORKER_NAME = r"[A-Za-z0-9_.-]{1,64}"

_ACCELERATORS = "|".join(kind for kind in DEVICE_KINDS if kind != "cpu")
DEVICE_RULE = f"{AUTO}, a kind ({', '.join(DEVICE_KINDS)}), a card such as cuda:1, or worker:NAME"
DEVICE_PATTERN = (
    rf"^({AUTO}|cpu|({_ACCELERATORS})(:(0|[1-9][0-9]?))?|worker:{WORKER_NAME})$",
    f"is not a device. Allowed: {DEVICE_RULE}.",
)
SourceNameOption = Annotated[str | None, Option("What to call the source, such as its folder's name.")]
DeviceOption = Annotated[str, Option(f"Where the job runs: {DEVICE_RULE}.", pattern=DEVICE_PATTERN)]


class Spec:
    """A spec holds a job's options, and all that the rest of Traindock needs to know about its kind.

    This base class is not a dataclass, so that the codec has to read `kind` to choose the subclass.
    """

    handler: ClassVar[str]  # MODULE:FUNCTION that a worker's child calls with the spec, the order and `send`
    result_type: ClassVar[type[Result]]
    resumable: ClassVar[bool] = False  # it stores checkpoints, and can go on from one with smaller batches
    uses_accelerator: ClassVar[bool] = True  # if not, it prefers a CPU's worker and leaves the cards free
    makes_profile: ClassVar[bool] = False

    kind: str
    dataset: str | None
    model: str
    device: str
    runtime: str
    precision: str

    @property
    def inputs(self) -> set[str]:
        """Return the ids of the records that must not be deleted while the job is unfinished."""
        return {id for id in (self.dataset, self.model) if id}

    @property
    def owner(self) -> str | None:
        """Return the id of the record that this job is a part of, if there is one.

        Such a job is pinned to a worker, and is deleted with its owner.
        """
        return None

    @property
    def workers_needed(self) -> int:
        """Return how many workers run the job together."""
        return 1

    @property
    def requirements(self) -> dict[str, str]:
        """Return the options whose values a worker must offer. See `Worker.offers`."""
        return {"device": self.device, "runtime": self.runtime, "precision": self.precision}


@dataclass(frozen=True)
class Choice:
    """A choice is one entry of a job's plan: the value that an option got, and the reason."""

    value: str | int | float | bool | None
    reason: str
