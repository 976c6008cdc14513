from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable
from ..models.dataset_status import DatasetStatus, check_dataset_status

if TYPE_CHECKING:
    from ..models.box_sizes import BoxSizes
    from ..models.changes import Changes
    from ..models.dataset_options import DatasetOptions
    from ..models.dataset_read_with import DatasetReadWith
    from ..models.dataset_splits import DatasetSplits
    from ..models.dataset_warning import DatasetWarning
    from ..models.failure import Failure
    from ..models.file_role import FileRole
    from ..models.grouping import Grouping
    from ..models.offer import Offer
    from ..models.suggestion import Suggestion


T = TypeVar("T", bound="Dataset")


@_attrs_define(repr=False)
class Dataset(Showable):
    """
    Attributes:
        id (str):
        name (str):
        status (DatasetStatus):
        source (str): upload, version, stored, an s3:// address or a built-in's name.
        upload (None | str): If it was uploaded. While that upload is kept, it can be read again.
        read_from (None | str): The dataset whose source it has read again.
        options (DatasetOptions): Those that were set. A later version has the first one's.
        read_with (DatasetReadWith): The options that read its labels, stated or detected.
        layout (None | str): The one that was read.
        classes (list[str]): In the order of a model's outputs.
        splits (DatasetSplits): Images in train, validation and test.
        warnings (list[DatasetWarning]):
        error (Failure | None):
        created_at (datetime.datetime):
        created_by (None | str): The name of the key that made it: first for TRAINDOCK_API_KEY. Null if it is from
            release 0.1.0.
        roles (list[FileRole]): How each folder and label file was read.
        suggestions (list[Suggestion]): After a refusal: options that were tried, and read the labels.
        parent (None | str): The version that it was made from, which may since have been deleted.
        version (int): 1 for an upload, and otherwise one more than its parent's.
        changes (Changes | None): From its parent.
        task (str): What a model learns from it, once it is ready.
        normal_class (None | str): The good parts, for the task anomaly.
        multi_label (bool): Whether an image may have several labels, or none.
        box_sizes (BoxSizes | None): For the task detection.
        offers (list[Offer]): What else its files seem to be for.
        model_labelled (int): Training images with an inbox's suggestion.
        relatives (list[Grouping]): What showed that images are related.
    """

    id: str
    name: str
    status: DatasetStatus
    source: str
    upload: None | str
    read_from: None | str
    options: DatasetOptions
    read_with: DatasetReadWith
    layout: None | str
    classes: list[str]
    splits: DatasetSplits
    warnings: list[DatasetWarning]
    error: Failure | None
    created_at: datetime.datetime
    created_by: None | str
    roles: list[FileRole]
    suggestions: list[Suggestion]
    parent: None | str
    version: int
    changes: Changes | None
    task: str
    normal_class: None | str
    multi_label: bool
    box_sizes: BoxSizes | None
    offers: list[Offer]
    model_labelled: int
    relatives: list[Grouping]

    def to_dict(self) -> dict[str, Any]:
        from ..models.box_sizes import BoxSizes  # noqa: PLC0415
        from ..models.changes import Changes  # noqa: PLC0415
        from ..models.failure import Failure  # noqa: PLC0415

        id = self.id

        name = self.name

        status: str = self.status

        source = self.source

        upload: None | str
        upload = self.upload

        read_from: None | str
        read_from = self.read_from

        options = self.options.to_dict()

        read_with = self.read_with.to_dict()

        layout: None | str
        layout = self.layout

        classes = self.classes

        splits = self.splits.to_dict()

        warnings = []
        for warnings_item_data in self.warnings:
            warnings_item = warnings_item_data.to_dict()
            warnings.append(warnings_item)

        error: dict[str, Any] | None
        if isinstance(self.error, Failure):
            error = self.error.to_dict()
        else:
            error = self.error

        created_at = self.created_at.isoformat()

        created_by: None | str
        created_by = self.created_by

        roles = []
        for roles_item_data in self.roles:
            roles_item = roles_item_data.to_dict()
            roles.append(roles_item)

        suggestions = []
        for suggestions_item_data in self.suggestions:
            suggestions_item = suggestions_item_data.to_dict()
            suggestions.append(suggestions_item)

        parent: None | str
        parent = self.parent

        version = self.version

        changes: dict[str, Any] | None
        if isinstance(self.changes, Changes):
            changes = self.changes.to_dict()
        else:
            changes = self.changes

        task = self.task

        normal_class: None | str
        normal_class = self.normal_class

        multi_label = self.multi_label

        box_sizes: dict[str, Any] | None
        if isinstance(self.box_sizes, BoxSizes):
            box_sizes = self.box_sizes.to_dict()
        else:
            box_sizes = self.box_sizes

        offers = []
        for offers_item_data in self.offers:
            offers_item = offers_item_data.to_dict()
            offers.append(offers_item)

        model_labelled = self.model_labelled

        relatives = []
        for relatives_item_data in self.relatives:
            relatives_item = relatives_item_data.to_dict()
            relatives.append(relatives_item)

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "id": id,
                "name": name,
                "status": status,
                "source": source,
                "upload": upload,
                "read_from": read_from,
                "options": options,
                "read_with": read_with,
                "layout": layout,
                "classes": classes,
                "splits": splits,
                "warnings": warnings,
                "error": error,
                "created_at": created_at,
                "created_by": created_by,
                "roles": roles,
                "suggestions": suggestions,
                "parent": parent,
                "version": version,
                "changes": changes,
                "task": task,
                "normal_class": normal_class,
                "multi_label": multi_label,
                "box_sizes": box_sizes,
                "offers": offers,
                "model_labelled": model_labelled,
                "relatives": relatives,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.box_sizes import BoxSizes  # noqa: PLC0415
        from ..models.changes import Changes  # noqa: PLC0415
        from ..models.dataset_options import DatasetOptions  # noqa: PLC0415
        from ..models.dataset_read_with import DatasetReadWith  # noqa: PLC0415
        from ..models.dataset_splits import DatasetSplits  # noqa: PLC0415
        from ..models.dataset_warning import DatasetWarning  # noqa: PLC0415
        from ..models.failure import Failure  # noqa: PLC0415
        from ..models.file_role import FileRole  # noqa: PLC0415
        from ..models.grouping import Grouping  # noqa: PLC0415
        from ..models.offer import Offer  # noqa: PLC0415
        from ..models.suggestion import Suggestion  # noqa: PLC0415

        d = dict(src_dict)
        id = d.pop("id")

        name = d.pop("name")

        status = check_dataset_status(d.pop("status"))

        source = d.pop("source")

        def _parse_upload(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        upload = _parse_upload(d.pop("upload"))

        def _parse_read_from(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        read_from = _parse_read_from(d.pop("read_from"))

        options = DatasetOptions.from_dict(d.pop("options"))

        read_with = DatasetReadWith.from_dict(d.pop("read_with"))

        def _parse_layout(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        layout = _parse_layout(d.pop("layout"))

        classes = cast(list[str], d.pop("classes"))

        splits = DatasetSplits.from_dict(d.pop("splits"))

        warnings = []
        _warnings = d.pop("warnings")
        for warnings_item_data in _warnings:
            warnings_item = DatasetWarning.from_dict(warnings_item_data)

            warnings.append(warnings_item)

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

        created_at = datetime.datetime.fromisoformat(d.pop("created_at"))

        def _parse_created_by(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        created_by = _parse_created_by(d.pop("created_by"))

        roles = []
        _roles = d.pop("roles")
        for roles_item_data in _roles:
            roles_item = FileRole.from_dict(roles_item_data)

            roles.append(roles_item)

        suggestions = []
        _suggestions = d.pop("suggestions")
        for suggestions_item_data in _suggestions:
            suggestions_item = Suggestion.from_dict(suggestions_item_data)

            suggestions.append(suggestions_item)

        def _parse_parent(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        parent = _parse_parent(d.pop("parent"))

        version = d.pop("version")

        def _parse_changes(data: object) -> Changes | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                changes_type_0 = Changes.from_dict(data)

                return changes_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Changes | None, data)

        changes = _parse_changes(d.pop("changes"))

        task = d.pop("task")

        def _parse_normal_class(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        normal_class = _parse_normal_class(d.pop("normal_class"))

        multi_label = d.pop("multi_label")

        def _parse_box_sizes(data: object) -> BoxSizes | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                box_sizes_type_0 = BoxSizes.from_dict(data)

                return box_sizes_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(BoxSizes | None, data)

        box_sizes = _parse_box_sizes(d.pop("box_sizes"))

        offers = []
        _offers = d.pop("offers")
        for offers_item_data in _offers:
            offers_item = Offer.from_dict(offers_item_data)

            offers.append(offers_item)

        model_labelled = d.pop("model_labelled")

        relatives = []
        _relatives = d.pop("relatives")
        for relatives_item_data in _relatives:
            relatives_item = Grouping.from_dict(relatives_item_data)

            relatives.append(relatives_item)

        dataset = cls(
            id=id,
            name=name,
            status=status,
            source=source,
            upload=upload,
            read_from=read_from,
            options=options,
            read_with=read_with,
            layout=layout,
            classes=classes,
            splits=splits,
            warnings=warnings,
            error=error,
            created_at=created_at,
            created_by=created_by,
            roles=roles,
            suggestions=suggestions,
            parent=parent,
            version=version,
            changes=changes,
            task=task,
            normal_class=normal_class,
            multi_label=multi_label,
            box_sizes=box_sizes,
            offers=offers,
            model_labelled=model_labelled,
            relatives=relatives,
        )

        return dataset
