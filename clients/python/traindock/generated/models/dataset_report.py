from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.class_counts import ClassCounts
    from ..models.dataset_warning import DatasetWarning
    from ..models.duplicate_group import DuplicateGroup
    from ..models.file_role import FileRole
    from ..models.grouping import Grouping
    from ..models.pixels import Pixels


T = TypeVar("T", bound="DatasetReport")


@_attrs_define(repr=False)
class DatasetReport(Showable):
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
        roles (list[FileRole]): How each folder and label file was read.
        pixel_range (list[float] | None): The values that become 0 and 255 in images of over 8 bits.
        relatives (list[Grouping]): What showed that images are related.
    """

    layout: str
    classes: list[ClassCounts]
    imbalance: float
    widths: Pixels
    heights: Pixels
    ignored_files: int
    duplicates: list[DuplicateGroup]
    warnings: list[DatasetWarning]
    roles: list[FileRole]
    pixel_range: list[float] | None
    relatives: list[Grouping]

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

        roles = []
        for roles_item_data in self.roles:
            roles_item = roles_item_data.to_dict()
            roles.append(roles_item)

        pixel_range: list[float] | None
        if isinstance(self.pixel_range, list):
            pixel_range = self.pixel_range

        else:
            pixel_range = self.pixel_range

        relatives = []
        for relatives_item_data in self.relatives:
            relatives_item = relatives_item_data.to_dict()
            relatives.append(relatives_item)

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
                "roles": roles,
                "pixel_range": pixel_range,
                "relatives": relatives,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.class_counts import ClassCounts  # noqa: PLC0415
        from ..models.dataset_warning import DatasetWarning  # noqa: PLC0415
        from ..models.duplicate_group import DuplicateGroup  # noqa: PLC0415
        from ..models.file_role import FileRole  # noqa: PLC0415
        from ..models.grouping import Grouping  # noqa: PLC0415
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

        roles = []
        _roles = d.pop("roles")
        for roles_item_data in _roles:
            roles_item = FileRole.from_dict(roles_item_data)

            roles.append(roles_item)

        def _parse_pixel_range(data: object) -> list[float] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                pixel_range_type_0 = cast(list[float], data)

                return pixel_range_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[float] | None, data)

        pixel_range = _parse_pixel_range(d.pop("pixel_range"))

        relatives = []
        _relatives = d.pop("relatives")
        for relatives_item_data in _relatives:
            relatives_item = Grouping.from_dict(relatives_item_data)

            relatives.append(relatives_item)

        dataset_report = cls(
            layout=layout,
            classes=classes,
            imbalance=imbalance,
            widths=widths,
            heights=heights,
            ignored_files=ignored_files,
            duplicates=duplicates,
            warnings=warnings,
            roles=roles,
            pixel_range=pixel_range,
            relatives=relatives,
        )

        return dataset_report
