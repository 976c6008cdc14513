from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable
from ..models.comparison_row_status import (
    ComparisonRowStatus,
    check_comparison_row_status,
)

if TYPE_CHECKING:
    from ..models.failure import Failure
    from ..models.score import Score


T = TypeVar("T", bound="ComparisonRow")


@_attrs_define(repr=False)
class ComparisonRow(Showable):
    """
    Attributes:
        number (int): From 1.
        job (str):
        status (ComparisonRowStatus):
        worker (str):
        device (str):
        device_name (str):
        runtime (str):
        precision (str):
        steps (int | None):
        warm_up_steps (int | None):
        warm_up_ms (float | None): All of them together.
        step_ms_p50 (float | None):
        step_ms_p95 (float | None):
        images_per_second (float | None): In the median step.
        speedup (float | None): Its images a second over the baseline's.
        peak_memory_bytes (int | None):
        matrix_tflops (float | None): Of a large product, in the row's precision.
        busy_cores (float | None): Set if other work disturbed its host.
        first_loss (float | None):
        final_loss (float | None): The mean over the last fifth of the steps.
        score (None | Score):
        top1 (float | None):
        evaluation_images (int | None):
        loss_departs (bool): From the reference's. Such a row is never the fastest.
        departure (None | str): How, in words.
        cpu_fallbacks (list[str]):
        error (Failure | None):
        split (None | str): Where top1 was measured.
        top1_interval (list[float] | None):
    """

    number: int
    job: str
    status: ComparisonRowStatus
    worker: str
    device: str
    device_name: str
    runtime: str
    precision: str
    steps: int | None
    warm_up_steps: int | None
    warm_up_ms: float | None
    step_ms_p50: float | None
    step_ms_p95: float | None
    images_per_second: float | None
    speedup: float | None
    peak_memory_bytes: int | None
    matrix_tflops: float | None
    busy_cores: float | None
    first_loss: float | None
    final_loss: float | None
    score: None | Score
    top1: float | None
    evaluation_images: int | None
    loss_departs: bool
    departure: None | str
    cpu_fallbacks: list[str]
    error: Failure | None
    split: None | str
    top1_interval: list[float] | None

    def to_dict(self) -> dict[str, Any]:
        from ..models.failure import Failure  # noqa: PLC0415
        from ..models.score import Score  # noqa: PLC0415

        number = self.number

        job = self.job

        status: str = self.status

        worker = self.worker

        device = self.device

        device_name = self.device_name

        runtime = self.runtime

        precision = self.precision

        steps: int | None
        steps = self.steps

        warm_up_steps: int | None
        warm_up_steps = self.warm_up_steps

        warm_up_ms: float | None
        warm_up_ms = self.warm_up_ms

        step_ms_p50: float | None
        step_ms_p50 = self.step_ms_p50

        step_ms_p95: float | None
        step_ms_p95 = self.step_ms_p95

        images_per_second: float | None
        images_per_second = self.images_per_second

        speedup: float | None
        speedup = self.speedup

        peak_memory_bytes: int | None
        peak_memory_bytes = self.peak_memory_bytes

        matrix_tflops: float | None
        matrix_tflops = self.matrix_tflops

        busy_cores: float | None
        busy_cores = self.busy_cores

        first_loss: float | None
        first_loss = self.first_loss

        final_loss: float | None
        final_loss = self.final_loss

        score: dict[str, Any] | None
        if isinstance(self.score, Score):
            score = self.score.to_dict()
        else:
            score = self.score

        top1: float | None
        top1 = self.top1

        evaluation_images: int | None
        evaluation_images = self.evaluation_images

        loss_departs = self.loss_departs

        departure: None | str
        departure = self.departure

        cpu_fallbacks = self.cpu_fallbacks

        error: dict[str, Any] | None
        if isinstance(self.error, Failure):
            error = self.error.to_dict()
        else:
            error = self.error

        split: None | str
        split = self.split

        top1_interval: list[float] | None
        if isinstance(self.top1_interval, list):
            top1_interval = self.top1_interval

        else:
            top1_interval = self.top1_interval

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "number": number,
                "job": job,
                "status": status,
                "worker": worker,
                "device": device,
                "device_name": device_name,
                "runtime": runtime,
                "precision": precision,
                "steps": steps,
                "warm_up_steps": warm_up_steps,
                "warm_up_ms": warm_up_ms,
                "step_ms_p50": step_ms_p50,
                "step_ms_p95": step_ms_p95,
                "images_per_second": images_per_second,
                "speedup": speedup,
                "peak_memory_bytes": peak_memory_bytes,
                "matrix_tflops": matrix_tflops,
                "busy_cores": busy_cores,
                "first_loss": first_loss,
                "final_loss": final_loss,
                "score": score,
                "top1": top1,
                "evaluation_images": evaluation_images,
                "loss_departs": loss_departs,
                "departure": departure,
                "cpu_fallbacks": cpu_fallbacks,
                "error": error,
                "split": split,
                "top1_interval": top1_interval,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.failure import Failure  # noqa: PLC0415
        from ..models.score import Score  # noqa: PLC0415

        d = dict(src_dict)
        number = d.pop("number")

        job = d.pop("job")

        status = check_comparison_row_status(d.pop("status"))

        worker = d.pop("worker")

        device = d.pop("device")

        device_name = d.pop("device_name")

        runtime = d.pop("runtime")

        precision = d.pop("precision")

        def _parse_steps(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        steps = _parse_steps(d.pop("steps"))

        def _parse_warm_up_steps(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        warm_up_steps = _parse_warm_up_steps(d.pop("warm_up_steps"))

        def _parse_warm_up_ms(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        warm_up_ms = _parse_warm_up_ms(d.pop("warm_up_ms"))

        def _parse_step_ms_p50(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        step_ms_p50 = _parse_step_ms_p50(d.pop("step_ms_p50"))

        def _parse_step_ms_p95(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        step_ms_p95 = _parse_step_ms_p95(d.pop("step_ms_p95"))

        def _parse_images_per_second(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        images_per_second = _parse_images_per_second(d.pop("images_per_second"))

        def _parse_speedup(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        speedup = _parse_speedup(d.pop("speedup"))

        def _parse_peak_memory_bytes(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        peak_memory_bytes = _parse_peak_memory_bytes(d.pop("peak_memory_bytes"))

        def _parse_matrix_tflops(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        matrix_tflops = _parse_matrix_tflops(d.pop("matrix_tflops"))

        def _parse_busy_cores(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        busy_cores = _parse_busy_cores(d.pop("busy_cores"))

        def _parse_first_loss(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        first_loss = _parse_first_loss(d.pop("first_loss"))

        def _parse_final_loss(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        final_loss = _parse_final_loss(d.pop("final_loss"))

        def _parse_score(data: object) -> None | Score:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                score_type_0 = Score.from_dict(data)

                return score_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | Score, data)

        score = _parse_score(d.pop("score"))

        def _parse_top1(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        top1 = _parse_top1(d.pop("top1"))

        def _parse_evaluation_images(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        evaluation_images = _parse_evaluation_images(d.pop("evaluation_images"))

        loss_departs = d.pop("loss_departs")

        def _parse_departure(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        departure = _parse_departure(d.pop("departure"))

        cpu_fallbacks = cast(list[str], d.pop("cpu_fallbacks"))

        def _parse_error(data: object) -> Failure | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                error_type_0 = Failure.from_dict(data)

                return error_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Failure | None, data)

        error = _parse_error(d.pop("error"))

        def _parse_split(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        split = _parse_split(d.pop("split"))

        def _parse_top1_interval(data: object) -> list[float] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                top1_interval_type_0 = cast(list[float], data)

                return top1_interval_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[float] | None, data)

        top1_interval = _parse_top1_interval(d.pop("top1_interval"))

        comparison_row = cls(
            number=number,
            job=job,
            status=status,
            worker=worker,
            device=device,
            device_name=device_name,
            runtime=runtime,
            precision=precision,
            steps=steps,
            warm_up_steps=warm_up_steps,
            warm_up_ms=warm_up_ms,
            step_ms_p50=step_ms_p50,
            step_ms_p95=step_ms_p95,
            images_per_second=images_per_second,
            speedup=speedup,
            peak_memory_bytes=peak_memory_bytes,
            matrix_tflops=matrix_tflops,
            busy_cores=busy_cores,
            first_loss=first_loss,
            final_loss=final_loss,
            score=score,
            top1=top1,
            evaluation_images=evaluation_images,
            loss_departs=loss_departs,
            departure=departure,
            cpu_fallbacks=cpu_fallbacks,
            error=error,
            split=split,
            top1_interval=top1_interval,
        )

        return comparison_row
