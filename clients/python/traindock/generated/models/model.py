from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.advice import Advice
    from ..models.agreement import Agreement
    from ..models.line import Line
    from ..models.model_figures import ModelFigures
    from ..models.optimization import Optimization
    from ..models.preprocessing import Preprocessing
    from ..models.score import Score


T = TypeVar("T", bound="Model")


@_attrs_define(repr=False)
class Model(Showable):
    """
    Attributes:
        id (str):
        task (str): That of the dataset which it learned from.
        name (None | str):
        origin (str): trained, optimized, uploaded or pretrained.
        backbone (None | str): Null for an upload that is none of the listed ones.
        classes (list[str]): In the order of its outputs.
        image_size (int):
        preprocessing (Preprocessing):
        engine (str): onnxruntime or openvino.
        precision (str):
        size (int): Of the files that its engine loads, in bytes.
        temperature (float | None): Which calibrates its probabilities. Null if it has had no validation split.
        agreement (Agreement | None): With the model that it was exported from.
        optimization (None | Optimization): How it differs from its parent, if it is optimized.
        job (str): The job that made it, which may since have been deleted.
        dataset (None | str):
        teacher (None | str): The model that it was distilled from.
        parent (None | str): The model that it was continued or optimized from.
        source (None | str): hf-hub:OWNER/NAME@COMMIT, if it or an ancestor was imported from there.
        license_ (None | str): That `source` states, or unknown.
        created_at (datetime.datetime):
        warnings (list[Advice]): Why its score may mean less than it seems to.
        unknown_threshold (float | None): The similarity below which an image is unknown. Null if it cannot tell.
        created_by (None | str): The name of the key that made it: first for TRAINDOCK_API_KEY. Null if it is from
            release 0.1.0.
        multi_label (bool): Whether it gives an image any number of labels.
        thresholds (list[float] | None): With several labels: the probability that each class must reach.
        line (Line | None): Between good parts and the rest, with its misses and false alarms.
        score (None | Score): On the test split, or on validation if there is no test split.
        figures (ModelFigures): The task's other metrics, by name.
        split (None | str): Of `score`.
        images (int | None): Of `score`.
        top1 (float | None): Of classification, as are the next three.
        top1_interval (list[float] | None):
        top5 (float | None): Null with five classes or fewer.
        balanced_accuracy (float | None): The mean of the classes' recalls.
        mean_average_precision (float | None): Of multi_label, as are the next three.
        mean_average_precision_interval (list[float] | None):
        macro_f1 (float | None): The mean of the labels' F1 scores, at their thresholds.
        micro_f1 (float | None): The F1 score of all labels' decisions together.
        validation_score (None | Score): The score to choose among models by.
        validation_top1 (float | None): Of classification.
        validation_mean_average_precision (float | None): Of multi_label.
        validation_images (int | None):
        validation_interval (list[float] | None): Of `validation_top1`.
    """

    id: str
    task: str
    name: None | str
    origin: str
    backbone: None | str
    classes: list[str]
    image_size: int
    preprocessing: Preprocessing
    engine: str
    precision: str
    size: int
    temperature: float | None
    agreement: Agreement | None
    optimization: None | Optimization
    job: str
    dataset: None | str
    teacher: None | str
    parent: None | str
    source: None | str
    license_: None | str
    created_at: datetime.datetime
    warnings: list[Advice]
    unknown_threshold: float | None
    created_by: None | str
    multi_label: bool
    thresholds: list[float] | None
    line: Line | None
    score: None | Score
    figures: ModelFigures
    split: None | str
    images: int | None
    top1: float | None
    top1_interval: list[float] | None
    top5: float | None
    balanced_accuracy: float | None
    mean_average_precision: float | None
    mean_average_precision_interval: list[float] | None
    macro_f1: float | None
    micro_f1: float | None
    validation_score: None | Score
    validation_top1: float | None
    validation_mean_average_precision: float | None
    validation_images: int | None
    validation_interval: list[float] | None

    def to_dict(self) -> dict[str, Any]:
        from ..models.agreement import Agreement  # noqa: PLC0415
        from ..models.line import Line  # noqa: PLC0415
        from ..models.optimization import Optimization  # noqa: PLC0415
        from ..models.score import Score  # noqa: PLC0415

        id = self.id

        task = self.task

        name: None | str
        name = self.name

        origin = self.origin

        backbone: None | str
        backbone = self.backbone

        classes = self.classes

        image_size = self.image_size

        preprocessing = self.preprocessing.to_dict()

        engine = self.engine

        precision = self.precision

        size = self.size

        temperature: float | None
        temperature = self.temperature

        agreement: dict[str, Any] | None
        if isinstance(self.agreement, Agreement):
            agreement = self.agreement.to_dict()
        else:
            agreement = self.agreement

        optimization: dict[str, Any] | None
        if isinstance(self.optimization, Optimization):
            optimization = self.optimization.to_dict()
        else:
            optimization = self.optimization

        job = self.job

        dataset: None | str
        dataset = self.dataset

        teacher: None | str
        teacher = self.teacher

        parent: None | str
        parent = self.parent

        source: None | str
        source = self.source

        license_: None | str
        license_ = self.license_

        created_at = self.created_at.isoformat()

        warnings = []
        for warnings_item_data in self.warnings:
            warnings_item = warnings_item_data.to_dict()
            warnings.append(warnings_item)

        unknown_threshold: float | None
        unknown_threshold = self.unknown_threshold

        created_by: None | str
        created_by = self.created_by

        multi_label = self.multi_label

        thresholds: list[float] | None
        if isinstance(self.thresholds, list):
            thresholds = self.thresholds

        else:
            thresholds = self.thresholds

        line: dict[str, Any] | None
        if isinstance(self.line, Line):
            line = self.line.to_dict()
        else:
            line = self.line

        score: dict[str, Any] | None
        if isinstance(self.score, Score):
            score = self.score.to_dict()
        else:
            score = self.score

        figures = self.figures.to_dict()

        split: None | str
        split = self.split

        images: int | None
        images = self.images

        top1: float | None
        top1 = self.top1

        top1_interval: list[float] | None
        if isinstance(self.top1_interval, list):
            top1_interval = self.top1_interval

        else:
            top1_interval = self.top1_interval

        top5: float | None
        top5 = self.top5

        balanced_accuracy: float | None
        balanced_accuracy = self.balanced_accuracy

        mean_average_precision: float | None
        mean_average_precision = self.mean_average_precision

        mean_average_precision_interval: list[float] | None
        if isinstance(self.mean_average_precision_interval, list):
            mean_average_precision_interval = self.mean_average_precision_interval

        else:
            mean_average_precision_interval = self.mean_average_precision_interval

        macro_f1: float | None
        macro_f1 = self.macro_f1

        micro_f1: float | None
        micro_f1 = self.micro_f1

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

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "id": id,
                "task": task,
                "name": name,
                "origin": origin,
                "backbone": backbone,
                "classes": classes,
                "image_size": image_size,
                "preprocessing": preprocessing,
                "engine": engine,
                "precision": precision,
                "size": size,
                "temperature": temperature,
                "agreement": agreement,
                "optimization": optimization,
                "job": job,
                "dataset": dataset,
                "teacher": teacher,
                "parent": parent,
                "source": source,
                "license": license_,
                "created_at": created_at,
                "warnings": warnings,
                "unknown_threshold": unknown_threshold,
                "created_by": created_by,
                "multi_label": multi_label,
                "thresholds": thresholds,
                "line": line,
                "score": score,
                "figures": figures,
                "split": split,
                "images": images,
                "top1": top1,
                "top1_interval": top1_interval,
                "top5": top5,
                "balanced_accuracy": balanced_accuracy,
                "mean_average_precision": mean_average_precision,
                "mean_average_precision_interval": mean_average_precision_interval,
                "macro_f1": macro_f1,
                "micro_f1": micro_f1,
                "validation_score": validation_score,
                "validation_top1": validation_top1,
                "validation_mean_average_precision": validation_mean_average_precision,
                "validation_images": validation_images,
                "validation_interval": validation_interval,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.advice import Advice  # noqa: PLC0415
        from ..models.agreement import Agreement  # noqa: PLC0415
        from ..models.line import Line  # noqa: PLC0415
        from ..models.model_figures import ModelFigures  # noqa: PLC0415
        from ..models.optimization import Optimization  # noqa: PLC0415
        from ..models.preprocessing import Preprocessing  # noqa: PLC0415
        from ..models.score import Score  # noqa: PLC0415

        d = dict(src_dict)
        id = d.pop("id")

        task = d.pop("task")

        def _parse_name(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        name = _parse_name(d.pop("name"))

        origin = d.pop("origin")

        def _parse_backbone(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        backbone = _parse_backbone(d.pop("backbone"))

        classes = cast(list[str], d.pop("classes"))

        image_size = d.pop("image_size")

        preprocessing = Preprocessing.from_dict(d.pop("preprocessing"))

        engine = d.pop("engine")

        precision = d.pop("precision")

        size = d.pop("size")

        def _parse_temperature(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        temperature = _parse_temperature(d.pop("temperature"))

        def _parse_agreement(data: object) -> Agreement | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                agreement_type_0 = Agreement.from_dict(data)

                return agreement_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Agreement | None, data)

        agreement = _parse_agreement(d.pop("agreement"))

        def _parse_optimization(data: object) -> None | Optimization:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                optimization_type_0 = Optimization.from_dict(data)

                return optimization_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | Optimization, data)

        optimization = _parse_optimization(d.pop("optimization"))

        job = d.pop("job")

        def _parse_dataset(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        dataset = _parse_dataset(d.pop("dataset"))

        def _parse_teacher(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        teacher = _parse_teacher(d.pop("teacher"))

        def _parse_parent(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        parent = _parse_parent(d.pop("parent"))

        def _parse_source(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        source = _parse_source(d.pop("source"))

        def _parse_license_(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        license_ = _parse_license_(d.pop("license"))

        created_at = datetime.datetime.fromisoformat(d.pop("created_at"))

        warnings = []
        _warnings = d.pop("warnings")
        for warnings_item_data in _warnings:
            warnings_item = Advice.from_dict(warnings_item_data)

            warnings.append(warnings_item)

        def _parse_unknown_threshold(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        unknown_threshold = _parse_unknown_threshold(d.pop("unknown_threshold"))

        def _parse_created_by(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        created_by = _parse_created_by(d.pop("created_by"))

        multi_label = d.pop("multi_label")

        def _parse_thresholds(data: object) -> list[float] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                thresholds_type_0 = cast(list[float], data)

                return thresholds_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[float] | None, data)

        thresholds = _parse_thresholds(d.pop("thresholds"))

        def _parse_line(data: object) -> Line | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                line_type_0 = Line.from_dict(data)

                return line_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Line | None, data)

        line = _parse_line(d.pop("line"))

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

        figures = ModelFigures.from_dict(d.pop("figures"))

        def _parse_split(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        split = _parse_split(d.pop("split"))

        def _parse_images(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        images = _parse_images(d.pop("images"))

        def _parse_top1(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        top1 = _parse_top1(d.pop("top1"))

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

        def _parse_top5(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        top5 = _parse_top5(d.pop("top5"))

        def _parse_balanced_accuracy(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        balanced_accuracy = _parse_balanced_accuracy(d.pop("balanced_accuracy"))

        def _parse_mean_average_precision(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        mean_average_precision = _parse_mean_average_precision(d.pop("mean_average_precision"))

        def _parse_mean_average_precision_interval(data: object) -> list[float] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                mean_average_precision_interval_type_0 = cast(list[float], data)

                return mean_average_precision_interval_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[float] | None, data)

        mean_average_precision_interval = _parse_mean_average_precision_interval(
            d.pop("mean_average_precision_interval")
        )

        def _parse_macro_f1(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        macro_f1 = _parse_macro_f1(d.pop("macro_f1"))

        def _parse_micro_f1(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        micro_f1 = _parse_micro_f1(d.pop("micro_f1"))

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

        model = cls(
            id=id,
            task=task,
            name=name,
            origin=origin,
            backbone=backbone,
            classes=classes,
            image_size=image_size,
            preprocessing=preprocessing,
            engine=engine,
            precision=precision,
            size=size,
            temperature=temperature,
            agreement=agreement,
            optimization=optimization,
            job=job,
            dataset=dataset,
            teacher=teacher,
            parent=parent,
            source=source,
            license_=license_,
            created_at=created_at,
            warnings=warnings,
            unknown_threshold=unknown_threshold,
            created_by=created_by,
            multi_label=multi_label,
            thresholds=thresholds,
            line=line,
            score=score,
            figures=figures,
            split=split,
            images=images,
            top1=top1,
            top1_interval=top1_interval,
            top5=top5,
            balanced_accuracy=balanced_accuracy,
            mean_average_precision=mean_average_precision,
            mean_average_precision_interval=mean_average_precision_interval,
            macro_f1=macro_f1,
            micro_f1=micro_f1,
            validation_score=validation_score,
            validation_top1=validation_top1,
            validation_mean_average_precision=validation_mean_average_precision,
            validation_images=validation_images,
            validation_interval=validation_interval,
        )

        return model

    license = property(lambda self: self.license_)
