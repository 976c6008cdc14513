from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.offer_options import OfferOptions


T = TypeVar("T", bound="Offer")


@_attrs_define(repr=False)
class Offer(Showable):
    """
    Attributes:
        makes (str): dataset: import this dataset's id. inbox: make an inbox, and add this dataset's id to it.
        options (OfferOptions): Of that import, or of that inbox.
        title (str): For people, as is the next.
        reason (str):
    """

    makes: str
    options: OfferOptions
    title: str
    reason: str

    def to_dict(self) -> dict[str, Any]:
        makes = self.makes

        options = self.options.to_dict()

        title = self.title

        reason = self.reason

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "makes": makes,
                "options": options,
                "title": title,
                "reason": reason,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.offer_options import OfferOptions  # noqa: PLC0415

        d = dict(src_dict)
        makes = d.pop("makes")

        options = OfferOptions.from_dict(d.pop("options"))

        title = d.pop("title")

        reason = d.pop("reason")

        offer = cls(
            makes=makes,
            options=options,
            title=title,
            reason=reason,
        )

        return offer
