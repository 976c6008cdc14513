from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.advice import Advice
    from ..models.candidate import Candidate
    from ..models.dataset_warning import DatasetWarning
    from ..models.diagnosis import Diagnosis
    from ..models.distillation import Distillation
    from ..models.evidence import Evidence
    from ..models.exported_file import ExportedFile
    from ..models.job_result_figures_type_0 import JobResultFiguresType0
    from ..models.line import Line
    from ..models.optimization import Optimization
    from ..models.profile_summary import ProfileSummary
    from ..models.score import Score


T = TypeVar("T", bound="JobResult")


@_attrs_define(repr=False)
class JobResult(Showable):
    """
    Attributes:
        task (None | str): One of classification, multi_label, anomaly, detection.
        score (None | Score): On the test split, or on validation if there is no test split.
        figures (JobResultFiguresType0 | None): The task's other metrics, by name.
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
        model (None | str): The id of the model that it made.
        line (Line | None): Between good parts and the rest, with its misses and false alarms.
        seen_images (int | None): Left out of the scores, as a model trained on them or on their likes.
        warnings (list[Advice]): Why the score may mean less than it seems to.
        diagnosis (Diagnosis | None): Of training.
        likely_wrong_labels (int | None): How many the job's metrics list.
        promotion (None | str): Of training with an `endpoint`: the id of the job that may move it.
        export (None | str): Of the preset small: the id of the job that makes its LiteRT file.
        distillation (Distillation | None): Of training with a `teacher`.
        optimization (None | Optimization): Of optimize, ship and export.
        profile (None | ProfileSummary): Of profile and ship. /v1/profiles/{id} has the detail.
        candidates (list[Candidate] | None): The precisions that ship weighed.
        verdict (None | str): Of a model against another: better, worse or undecided.
        promoted (bool | None): Of promote: whether the endpoint moved.
        evidence (Evidence | None): Of promote: how the model did against the live one.
        labelled_images (int | None): Of label: the rows of predictions.csv.
        unknown_images (int | None): How many of those are unlike the training images.
        unreadable_files (int | None): Of label: the rows of unreadable.csv.
        added_images (int | None): Of inbox.
        already_there (int | None): Of inbox: files whose bytes the inbox or its dataset had, which are held once.
        findings (list[DatasetWarning] | None): Of inbox: the files that were skipped, and the copies.
        file (ExportedFile | None): Of export.
    """

    task: None | str
    score: None | Score
    figures: JobResultFiguresType0 | None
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
    model: None | str
    line: Line | None
    seen_images: int | None
    warnings: list[Advice]
    diagnosis: Diagnosis | None
    likely_wrong_labels: int | None
    promotion: None | str
    export: None | str
    distillation: Distillation | None
    optimization: None | Optimization
    profile: None | ProfileSummary
    candidates: list[Candidate] | None
    verdict: None | str
    promoted: bool | None
    evidence: Evidence | None
    labelled_images: int | None
    unknown_images: int | None
    unreadable_files: int | None
    added_images: int | None
    already_there: int | None
    findings: list[DatasetWarning] | None
    file: ExportedFile | None

    def to_dict(self) -> dict[str, Any]:
        from ..models.diagnosis import Diagnosis  # noqa: PLC0415
        from ..models.distillation import Distillation  # noqa: PLC0415
        from ..models.evidence import Evidence  # noqa: PLC0415
        from ..models.exported_file import ExportedFile  # noqa: PLC0415
        from ..models.job_result_figures_type_0 import JobResultFiguresType0  # noqa: PLC0415
        from ..models.line import Line  # noqa: PLC0415
        from ..models.optimization import Optimization  # noqa: PLC0415
        from ..models.profile_summary import ProfileSummary  # noqa: PLC0415
        from ..models.score import Score  # noqa: PLC0415

        task: None | str
        task = self.task

        score: dict[str, Any] | None
        if isinstance(self.score, Score):
            score = self.score.to_dict()
        else:
            score = self.score

        figures: dict[str, Any] | None
        if isinstance(self.figures, JobResultFiguresType0):
            figures = self.figures.to_dict()
        else:
            figures = self.figures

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

        model: None | str
        model = self.model

        line: dict[str, Any] | None
        if isinstance(self.line, Line):
            line = self.line.to_dict()
        else:
            line = self.line

        seen_images: int | None
        seen_images = self.seen_images

        warnings = []
        for warnings_item_data in self.warnings:
            warnings_item = warnings_item_data.to_dict()
            warnings.append(warnings_item)

        diagnosis: dict[str, Any] | None
        if isinstance(self.diagnosis, Diagnosis):
            diagnosis = self.diagnosis.to_dict()
        else:
            diagnosis = self.diagnosis

        likely_wrong_labels: int | None
        likely_wrong_labels = self.likely_wrong_labels

        promotion: None | str
        promotion = self.promotion

        export: None | str
        export = self.export

        distillation: dict[str, Any] | None
        if isinstance(self.distillation, Distillation):
            distillation = self.distillation.to_dict()
        else:
            distillation = self.distillation

        optimization: dict[str, Any] | None
        if isinstance(self.optimization, Optimization):
            optimization = self.optimization.to_dict()
        else:
            optimization = self.optimization

        profile: dict[str, Any] | None
        if isinstance(self.profile, ProfileSummary):
            profile = self.profile.to_dict()
        else:
            profile = self.profile

        candidates: list[dict[str, Any]] | None
        if isinstance(self.candidates, list):
            candidates = []
            for candidates_type_0_item_data in self.candidates:
                candidates_type_0_item = candidates_type_0_item_data.to_dict()
                candidates.append(candidates_type_0_item)

        else:
            candidates = self.candidates

        verdict: None | str
        verdict = self.verdict

        promoted: bool | None
        promoted = self.promoted

        evidence: dict[str, Any] | None
        if isinstance(self.evidence, Evidence):
            evidence = self.evidence.to_dict()
        else:
            evidence = self.evidence

        labelled_images: int | None
        labelled_images = self.labelled_images

        unknown_images: int | None
        unknown_images = self.unknown_images

        unreadable_files: int | None
        unreadable_files = self.unreadable_files

        added_images: int | None
        added_images = self.added_images

        already_there: int | None
        already_there = self.already_there

        findings: list[dict[str, Any]] | None
        if isinstance(self.findings, list):
            findings = []
            for findings_type_0_item_data in self.findings:
                findings_type_0_item = findings_type_0_item_data.to_dict()
                findings.append(findings_type_0_item)

        else:
            findings = self.findings

        file: dict[str, Any] | None
        if isinstance(self.file, ExportedFile):
            file = self.file.to_dict()
        else:
            file = self.file

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "task": task,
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
                "model": model,
                "line": line,
                "seen_images": seen_images,
                "warnings": warnings,
                "diagnosis": diagnosis,
                "likely_wrong_labels": likely_wrong_labels,
                "promotion": promotion,
                "export": export,
                "distillation": distillation,
                "optimization": optimization,
                "profile": profile,
                "candidates": candidates,
                "verdict": verdict,
                "promoted": promoted,
                "evidence": evidence,
                "labelled_images": labelled_images,
                "unknown_images": unknown_images,
                "unreadable_files": unreadable_files,
                "added_images": added_images,
                "already_there": already_there,
                "findings": findings,
                "file": file,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.advice import Advice  # noqa: PLC0415
        from ..models.candidate import Candidate  # noqa: PLC0415
        from ..models.dataset_warning import DatasetWarning  # noqa: PLC0415
        from ..models.diagnosis import Diagnosis  # noqa: PLC0415
        from ..models.distillation import Distillation  # noqa: PLC0415
        from ..models.evidence import Evidence  # noqa: PLC0415
        from ..models.exported_file import ExportedFile  # noqa: PLC0415
        from ..models.job_result_figures_type_0 import JobResultFiguresType0  # noqa: PLC0415
        from ..models.line import Line  # noqa: PLC0415
        from ..models.optimization import Optimization  # noqa: PLC0415
        from ..models.profile_summary import ProfileSummary  # noqa: PLC0415
        from ..models.score import Score  # noqa: PLC0415

        d = dict(src_dict)

        def _parse_task(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        task = _parse_task(d.pop("task"))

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

        def _parse_figures(data: object) -> JobResultFiguresType0 | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                figures_type_0 = JobResultFiguresType0.from_dict(data)

                return figures_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(JobResultFiguresType0 | None, data)

        figures = _parse_figures(d.pop("figures"))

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

        def _parse_model(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        model = _parse_model(d.pop("model"))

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

        def _parse_seen_images(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        seen_images = _parse_seen_images(d.pop("seen_images"))

        warnings = []
        _warnings = d.pop("warnings")
        for warnings_item_data in _warnings:
            warnings_item = Advice.from_dict(warnings_item_data)

            warnings.append(warnings_item)

        def _parse_diagnosis(data: object) -> Diagnosis | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                diagnosis_type_0 = Diagnosis.from_dict(data)

                return diagnosis_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Diagnosis | None, data)

        diagnosis = _parse_diagnosis(d.pop("diagnosis"))

        def _parse_likely_wrong_labels(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        likely_wrong_labels = _parse_likely_wrong_labels(d.pop("likely_wrong_labels"))

        def _parse_promotion(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        promotion = _parse_promotion(d.pop("promotion"))

        def _parse_export(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        export = _parse_export(d.pop("export"))

        def _parse_distillation(data: object) -> Distillation | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                distillation_type_0 = Distillation.from_dict(data)

                return distillation_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Distillation | None, data)

        distillation = _parse_distillation(d.pop("distillation"))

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

        def _parse_profile(data: object) -> None | ProfileSummary:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                profile_type_0 = ProfileSummary.from_dict(data)

                return profile_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | ProfileSummary, data)

        profile = _parse_profile(d.pop("profile"))

        def _parse_candidates(data: object) -> list[Candidate] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                candidates_type_0 = []
                _candidates_type_0 = data
                for candidates_type_0_item_data in _candidates_type_0:
                    candidates_type_0_item = Candidate.from_dict(candidates_type_0_item_data)

                    candidates_type_0.append(candidates_type_0_item)

                return candidates_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[Candidate] | None, data)

        candidates = _parse_candidates(d.pop("candidates"))

        def _parse_verdict(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        verdict = _parse_verdict(d.pop("verdict"))

        def _parse_promoted(data: object) -> bool | None:
            if data is None:
                return data
            return cast(bool | None, data)

        promoted = _parse_promoted(d.pop("promoted"))

        def _parse_evidence(data: object) -> Evidence | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                evidence_type_0 = Evidence.from_dict(data)

                return evidence_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Evidence | None, data)

        evidence = _parse_evidence(d.pop("evidence"))

        def _parse_labelled_images(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        labelled_images = _parse_labelled_images(d.pop("labelled_images"))

        def _parse_unknown_images(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        unknown_images = _parse_unknown_images(d.pop("unknown_images"))

        def _parse_unreadable_files(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        unreadable_files = _parse_unreadable_files(d.pop("unreadable_files"))

        def _parse_added_images(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        added_images = _parse_added_images(d.pop("added_images"))

        def _parse_already_there(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        already_there = _parse_already_there(d.pop("already_there"))

        def _parse_findings(data: object) -> list[DatasetWarning] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                findings_type_0 = []
                _findings_type_0 = data
                for findings_type_0_item_data in _findings_type_0:
                    findings_type_0_item = DatasetWarning.from_dict(findings_type_0_item_data)

                    findings_type_0.append(findings_type_0_item)

                return findings_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[DatasetWarning] | None, data)

        findings = _parse_findings(d.pop("findings"))

        def _parse_file(data: object) -> ExportedFile | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                file_type_0 = ExportedFile.from_dict(data)

                return file_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(ExportedFile | None, data)

        file = _parse_file(d.pop("file"))

        job_result = cls(
            task=task,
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
            model=model,
            line=line,
            seen_images=seen_images,
            warnings=warnings,
            diagnosis=diagnosis,
            likely_wrong_labels=likely_wrong_labels,
            promotion=promotion,
            export=export,
            distillation=distillation,
            optimization=optimization,
            profile=profile,
            candidates=candidates,
            verdict=verdict,
            promoted=promoted,
            evidence=evidence,
            labelled_images=labelled_images,
            unknown_images=unknown_images,
            unreadable_files=unreadable_files,
            added_images=added_images,
            already_there=already_there,
            findings=findings,
            file=file,
        )

        return job_result
