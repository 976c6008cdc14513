from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define

if TYPE_CHECKING:
    from ..models.class_counts import ClassCounts
    from ..models.dataset_warning import DatasetWarning
    from ..models.duplicate_group import DuplicateGroup
    from ..models.pixels import Pixels


T = TypeVar("T", bound="DatasetReport")


@_attrs_define
class DatasetReport:
    """
    Attributes:
        layout (str):
        classes (list[ClassCounts]):
        imbalance (float): The largest class's training images over the smallest's.
        widths (Pixels):
        heights (Pixels):
        ignored_files (int): What operating systems and tools leave in folders.
        duplicates (list[DuplicateGroup]): The first 1,000, with conflicts first.
        warnings (list[DatasetWarning]): The dataset's, with up to 1,000 examples each.
    """

    layout: str
    classes: list[ClassCounts]
    imbalance: float
    widths: Pixels
    heights: Pixels
    ignored_files: int
    duplicates: list[DuplicateGroup]
    warnings: list[DatasetWarning]

    def to_dict(self) -> dict[str, Any]:
        layout = self.layout

        classes = []
        for classes_item_data in self.classes:
            classes_item = classes_item_data.to_dict()
            classes.append(classes_item)

        imbalance = self.imbalance

        widths = self.widths.to_dict()

        heights = self.heights.to_dict()

        ignored_files = self.ignored_files

        duplicates = []
        for duplicates_item_data in self.duplicates:
            duplicates_item = duplicates_item_data.to_dict()
            duplicates.append(duplicates_item)

        warnings = []
        for warnings_item_data in self.warnings:
            warnings_item = warnings_item_data.to_dict()
            warnings.append(warnings_item)

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "layout": layout,
                "classes": classes,
                "imbalance": imbalance,
                "widths": widths,
                "heights": heights,
                "ignored_files": ignored_files,
                "duplicates": duplicates,
                "warnings": warnings,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.class_counts import ClassCounts  # noqa: PLC0415
        from ..models.dataset_warning import DatasetWarning  # noqa: PLC0415
        from ..models.duplicate_group import DuplicateGroup  # noqa: PLC0415
        from ..models.pixels import Pixels  # noqa: PLC0415

        d = dict(src_dict)
        layout = d.pop("layout")

        classes = []
        _classes = d.pop("classes")
        for classes_item_data in _classes:
            classes_item = ClassCounts.from_dict(classes_item_data)

            classes.append(classes_item)

        imbalance = d.pop("imbalance")

        widths = Pixels.from_dict(d.pop("widths"))

        heights = Pixels.from_dict(d.pop("heights"))

        ignored_files = d.pop("ignored_files")

        duplicates = []
        _duplicates = d.pop("duplicates")
        for duplicates_item_data in _duplicates:
            duplicates_item = DuplicateGroup.from_dict(duplicates_item_data)

            duplicates.append(duplicates_item)

        warnings = []
        _warnings = d.pop("warnings")
        for warnings_item_data in _warnings:
            warnings_item = DatasetWarning.from_dict(warnings_item_data)

            warnings.append(warnings_item)

        dataset_report = cls(
            layout=layout,
            classes=classes,
            imbalance=imbalance,
            widths=widths,
            heights=heights,
            ignored_files=ignored_files,
            duplicates=duplicates,
            warnings=warnings,
        )

        return dataset_report
