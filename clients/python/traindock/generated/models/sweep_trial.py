from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.failure import Failure
    from ..models.score import Score
    from ..models.sweep_trial_options import SweepTrialOptions


T = TypeVar("T", bound="SweepTrial")


@_attrs_define(repr=False)
class SweepTrial(Showable):
    """
    Attributes:
        validation_score (None | Score): The score to choose among models by.
        validation_top1 (float | None): Of classification.
        validation_mean_average_precision (float | None): Of multi_label.
        validation_images (int | None):
        validation_interval (list[float] | None): Of `validation_top1`.
        number (int): From 1.
        job (str): For the best trial, this becomes the job that makes its model.
        status (str): Its job's, until it has trained. Then succeeded, whatever becomes of its final.
        model (str): What it started from. With candidates, that of the one which it kept.
        options (SweepTrialOptions): Its value of each searched option.
        pruned (bool): It was stopped early, as hopeless. Its score is that of its last epoch.
        epochs (int | None): That it trained for. This and its score are null until it has stopped training.
        validation_loss (float | None): Calibrated, and so null if it was pruned. It breaks a tie.
        error (Failure | None):
    """

    validation_score: None | Score
    validation_top1: float | None
    validation_mean_average_precision: float | None
    validation_images: int | None
    validation_interval: list[float] | None
    number: int
    job: str
    status: str
    model: str
    options: SweepTrialOptions
    pruned: bool
    epochs: int | None
    validation_loss: float | None
    error: Failure | None

    def to_dict(self) -> dict[str, Any]:
        from ..models.failure import Failure  # noqa: PLC0415
        from ..models.score import Score  # noqa: PLC0415

        validation_score: dict[str, Any] | None
        if isinstance(self.validation_score, Score):
            validation_score = self.validation_score.to_dict()
        else:
            validation_score = self.validation_score

        validation_top1: float | None
        validation_top1 = self.validation_top1

        validation_mean_average_precision: float | None
        validation_mean_average_precision = self.validation_mean_average_precision

        validation_images: int | None
        validation_images = self.validation_images

        validation_interval: list[float] | None
        if isinstance(self.validation_interval, list):
            validation_interval = self.validation_interval

        else:
            validation_interval = self.validation_interval

        number = self.number

        job = self.job

        status = self.status

        model = self.model

        options = self.options.to_dict()

        pruned = self.pruned

        epochs: int | None
        epochs = self.epochs

        validation_loss: float | None
        validation_loss = self.validation_loss

        error: dict[str, Any] | None
        if isinstance(self.error, Failure):
            error = self.error.to_dict()
        else:
            error = self.error

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "validation_score": validation_score,
                "validation_top1": validation_top1,
                "validation_mean_average_precision": validation_mean_average_precision,
                "validation_images": validation_images,
                "validation_interval": validation_interval,
                "number": number,
                "job": job,
                "status": status,
                "model": model,
                "options": options,
                "pruned": pruned,
                "epochs": epochs,
                "validation_loss": validation_loss,
                "error": error,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.failure import Failure  # noqa: PLC0415
        from ..models.score import Score  # noqa: PLC0415
        from ..models.sweep_trial_options import SweepTrialOptions  # noqa: PLC0415

        d = dict(src_dict)

        def _parse_validation_score(data: object) -> None | Score:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                validation_score_type_0 = Score.from_dict(data)

                return validation_score_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | Score, data)

        validation_score = _parse_validation_score(d.pop("validation_score"))

        def _parse_validation_top1(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        validation_top1 = _parse_validation_top1(d.pop("validation_top1"))

        def _parse_validation_mean_average_precision(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        validation_mean_average_precision = _parse_validation_mean_average_precision(
            d.pop("validation_mean_average_precision")
        )

        def _parse_validation_images(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        validation_images = _parse_validation_images(d.pop("validation_images"))

        def _parse_validation_interval(data: object) -> list[float] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                validation_interval_type_0 = cast(list[float], data)

                return validation_interval_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[float] | None, data)

        validation_interval = _parse_validation_interval(d.pop("validation_interval"))

        number = d.pop("number")

        job = d.pop("job")

        status = d.pop("status")

        model = d.pop("model")

        options = SweepTrialOptions.from_dict(d.pop("options"))

        pruned = d.pop("pruned")

        def _parse_epochs(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        epochs = _parse_epochs(d.pop("epochs"))

        def _parse_validation_loss(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        validation_loss = _parse_validation_loss(d.pop("validation_loss"))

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

        sweep_trial = cls(
            validation_score=validation_score,
            validation_top1=validation_top1,
            validation_mean_average_precision=validation_mean_average_precision,
            validation_images=validation_images,
            validation_interval=validation_interval,
            number=number,
            job=job,
            status=status,
            model=model,
            options=options,
            pruned=pruned,
            epochs=epochs,
            validation_loss=validation_loss,
            error=error,
        )

        return sweep_trial
