"""Compare the rows' speeds and losses. A fast device that computes wrongly must not win."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from traindock_core.entities import Job, Measurement, Row, Score
from traindock_core.kinds.comparison import ComparisonResult

# The first loss comes from equal weights and images, so only rounding may part two rows. After it, rounding sends
# their weights apart, and the means over fifths of the run are held more loosely.
_FIRST_LOSS_SHARE = {"fp32": 0.005, "fp16": 0.02, "bf16": 0.03}
_LATER_LOSS_SHARE = 0.15
_LATER_LOSS_NATS = 0.05


@dataclass(frozen=True, kw_only=True)
class RowView:
    """This view joins a row with its job, and with its speedup and loss check once it has been judged."""

    number: int  # from 1
    row: Row
    job: Job
    speedup: float | None = None
    departure: str | None = None

    @property
    def measurement(self) -> Measurement | None:
        """Return the row's timings and losses, or None if its job has no result."""
        return self.job.result.measurement if isinstance(self.job.result, ComparisonResult) else None

    @property
    def score(self) -> Score | None:
        """Return the row's score on held-out images, or None if it has none."""
        return self.job.result.score if isinstance(self.job.result, ComparisonResult) else None

    @property
    def final_loss(self) -> float | None:
        """Return the mean loss over the last part of the run, or None if there is no measurement."""
        return self.measurement.losses[-1] if self.measurement else None

    @property
    def loss_departs(self) -> bool:
        """Return whether the row's loss differs too much from the reference row's."""
        return self.departure is not None


@dataclass(frozen=True)
class Verdict:
    """A verdict holds the judged rows, and names three of them by number.

    Losses are checked against `reference`, and speedups are relative to `baseline`. `fastest` is the fastest row whose
    loss passed the check.
    """

    rows: list[RowView]
    reference: int | None = None
    baseline: int | None = None
    fastest: int | None = None

    @property
    def is_disturbed(self) -> bool:
        """Return whether any row shared its host with other work, so that the speeds cannot be ranked."""
        return any(one.measurement and one.measurement.busy_cores for one in self.rows)


def judge(rows: Sequence[RowView], baseline: int | None) -> Verdict:
    """Check each row's loss, compute its speedup, and find the fastest correct row.

    The most trusted row that has a measurement is the reference, and also the default baseline.
    """
    measured = {one.number: one.measurement for one in rows if one.measurement}
    if not measured:
        return Verdict(list(rows), baseline=baseline)
    reference = min((one for one in rows if one.number in measured), key=_reference_order)
    baseline = baseline or reference.number
    judged = []
    for one in rows:
        if own := measured.get(one.number):
            share = max(_FIRST_LOSS_SHARE[view.row.precision] for view in (one, reference))
            one = replace(one, departure=_departure(own, measured[reference.number], share, reference.number))
            if base := measured.get(baseline):
                one = replace(one, speedup=float(f"{own.images_per_second / base.images_per_second:.3g}"))
        judged.append(one)
    sound = [one.number for one in judged if one.number in measured and not one.loss_departs]
    return Verdict(
        judged, reference.number, baseline, max(sound, key=lambda number: measured[number].images_per_second)
    )


def _reference_order(view: RowView) -> tuple[bool, bool, bool, int]:
    """Return a sort key that puts the most trusted row first: stock torch on a CPU in fp32."""
    return view.row.precision != "fp32", view.row.device != "cpu", view.row.runtime != "torch", view.number


def _departure(own: Measurement, reference: Measurement, first_share: float, number: int) -> str | None:
    if abs(own.first_loss - reference.first_loss) > first_share * max(1.0, reference.first_loss):
        return f"Its first loss is {own.first_loss:.4f}, and that of row {number} is {reference.first_loss:.4f}."
    for part, (found, expected) in enumerate(zip(own.losses, reference.losses, strict=True), 1):
        if abs(found - expected) > _LATER_LOSS_SHARE * expected + _LATER_LOSS_NATS:
            where = f"part {part} of {len(own.losses)} of the run"
            return f"In {where} its loss is {found:.3f}, and that of row {number} is {expected:.3f}."
    return None
