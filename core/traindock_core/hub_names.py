"""Read the name of a model on the Hugging Face hub, written as timm writes it."""

import re
from dataclasses import dataclass
from typing import Self

from .errors import Invalid

PREFIX = "hf-hub:"

_PART = r"\w(?:[\w.-]{0,94}\w)?"
_NAME = re.compile(rf"{PREFIX}({_PART}/{_PART})(?:@(\w[\w./-]{{0,199}}))?", re.ASCII)


@dataclass(frozen=True)
class HubName:
    """A repository, as OWNER/NAME, and perhaps a branch, tag or commit of it."""

    repository: str
    revision: str | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raise `Invalid` unless the text is `hf-hub:OWNER/NAME`, with or without `@REVISION`."""
        if not (found := _NAME.fullmatch(text)) or ".." in text or "--" in found[1] or found[1].endswith(".git"):
            message = f"source: Write it as {PREFIX}OWNER/NAME, or {PREFIX}OWNER/NAME@REVISION."
            raise Invalid("invalid_request", message, field="source")
        return cls(found[1], found[2])

    @property
    def owner(self) -> str:
        """Return the owner in lower case, as the hub ignores case."""
        return self.repository.partition("/")[0].lower()

    def __str__(self) -> str:
        return f"{PREFIX}{self.repository}" + (f"@{self.revision}" if self.revision else "")
