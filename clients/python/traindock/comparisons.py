import sys
from collections.abc import Iterator, Sequence
from typing import Any, Literal

import attrs

from .errors import ComparisonFailed
from .generated import models
from .generated.api.comparisons import cancel_comparison, delete_comparison, get_comparison, list_comparisons
from .generated.types import UNSET
from .polling import FINAL, poll
from .transport import Transport, record_url


class Comparison(models.Comparison):
    """A comparison as it was when it was fetched."""

    _comparisons: "Comparisons"

    def refresh(self) -> "Comparison":
        return self._comparisons.get(self.id)

    def wait(self, timeout: float | None = None, progress: bool = False) -> "Comparison":
        """Return it once every row has ended. Raises `ComparisonFailed` only if it was cancelled or all rows failed."""
        told = {(row.number, "queued") for row in self.rows}
        for comparison in poll(self.refresh, self.id, timeout):
            for row in comparison.rows:
                if progress and (row.number, row.status) not in told:
                    told.add((row.number, row.status))
                    print(
                        f"Row {row.number} ({row.worker}, {row.runtime}, {row.precision}): {row.status}",
                        file=sys.stderr,
                    )
            if comparison.status in FINAL:
                break
        if comparison.status != "succeeded":
            raise ComparisonFailed(comparison)
        return comparison

    def table(self, format: Literal["text", "markdown", "csv"] = "text", *, baseline: int | None = None) -> str:
        query = {"format": format} | ({"baseline": str(baseline)} if baseline is not None else {})
        return self._comparisons._transport.get(f"/v1/comparisons/{self.id}/table", params=query).text

    def cancel(self) -> "Comparison":
        return self._comparisons.cancel(self.id)


class Comparisons:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport

    def create(
        self,
        *,
        dataset: str,
        model: str | None = None,
        devices: Sequence[str] | None = None,
        runtimes: Sequence[str] | None = None,
        precisions: Sequence[str] | None = None,
        **options: Any,
    ) -> Comparison:
        """`options` are the other fields of `POST /v1/comparisons`. With no lists, all that is online takes part."""
        options |= {"dataset": dataset, "model": model}
        options |= {"devices": devices, "runtimes": runtimes, "precisions": precisions}
        return self._bound(self._transport.create(models.Comparison.from_dict, "/v1/comparisons", **options))

    def get(self, id: str, *, baseline: int | None = None) -> Comparison:
        """`baseline` is the number of the row to measure speed against."""
        return self._bound(
            self._transport.call(get_comparison.sync, id, baseline=UNSET if baseline is None else baseline)
        )

    def list(self) -> Iterator[Comparison]:
        """Newest first."""
        return self._transport.paged(list_comparisons.sync).map(self._bound)

    def cancel(self, id: str) -> Comparison:
        return self._bound(self._transport.call(cancel_comparison.sync, id))

    def repeat(self, id: str, *, idempotency_key: str | None = None) -> Comparison:
        """Make a new comparison with the same workload and the same rows."""
        url = record_url("comparisons", id, "repeat")
        return self._bound(self._transport.create(models.Comparison.from_dict, url, idempotency_key))

    def delete(self, id: str) -> None:
        self._transport.call(delete_comparison.sync, id)

    def _bound(self, plain: models.Comparison) -> Comparison:
        comparison = Comparison(**attrs.asdict(plain, recurse=False))
        comparison._comparisons = self
        return comparison
