"""How far a running job has come."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Progress:
    phase: str | None = None
    phase_done: int | None = None  # images, in the phases that count them
    phase_total: int | None = None
    epoch: int = 0
    total_epochs: int | None = None
    step: int = 0
    total_steps: int | None = None
    loss: float | None = None
    images_per_second: float | None = None
    eta_seconds: float | None = None
