"""Say how exactly a share is known from a sample, and whether two shares differ."""

import math

Interval = tuple[float, float]

_Z = 1.96  # for 95%
_SIGNIFICANCE = 0.05


def share_interval(share: float | None, count: float | None) -> Interval | None:
    """Return the 95% Wilson interval of a share of `count` images, or None if either is unknown."""
    if share is None or not count:
        return None
    spread = _Z**2 / count
    centre = (share + spread / 2) / (1 + spread)
    half = math.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return round(max(0.0, centre - half), 4), round(min(1.0, centre + half), 4)


def derive(frozen: object, **values: object) -> None:
    """Set the fields of a frozen dataclass that follow from its others. So a record of any age has them."""
    for name, value in values.items():
        object.__setattr__(frozen, name, value)


def paired_verdict(wins: int, losses: int) -> tuple[str, float]:
    """Return better, worse or undecided, and the p-value, given the images on which only one of two models is right.

    This is McNemar's exact test.
    """
    count = wins + losses
    all_ways = math.lgamma(count + 1) - count * math.log(2)
    tail = sum(
        math.exp(all_ways - math.lgamma(k + 1) - math.lgamma(count - k + 1)) for k in range(min(wins, losses) + 1)
    )
    p_value = min(1.0, 2 * tail)
    verdict = "undecided" if p_value >= _SIGNIFICANCE else "better" if wins > losses else "worse"
    return verdict, float(f"{p_value:.3g}")
