"""Define the record of an API key."""

import re
from dataclasses import dataclass

from .base import Record

FIRST = "first"  # the name and the id of TRAINDOCK_API_KEY
OPERATOR = "operator"  # who runs `traindock-server keys`, in the audit
ROLES = READ_WRITE, ADMIN, READ_ONLY, LABELLER, PREDICT_ONLY = (
    "read_write",
    "admin",
    "read_only",
    "labeller",
    "predict_only",
)
_RESERVED = re.compile(rf"\s*({FIRST}|{OPERATOR}|key_[0-9a-z]{{26}})\s*", re.IGNORECASE)


def signature_of(name: str) -> str:
    """Return how a stored key of this name signs records: by its name, unless that could pass for someone else."""
    return f"{name} (key)" if _RESERVED.fullmatch(name) else name


@dataclass(frozen=True, kw_only=True)
class Key(Record):
    """An API key is stored only as its hash. Deleting the record revokes the key."""

    noun = "key"
    id_prefix = "key"

    name: str
    sha256: str
    read_only: bool
    endpoint: str | None = None  # the name of the only one that a predict-only key may call
    labeller: bool = False  # whether all that it may do is to label the images of inboxes
    admin: bool = False  # whether it may also make and revoke the keys of its project

    @property
    def role(self) -> str:
        """Return the one of `ROLES` that it has."""
        rights = {PREDICT_ONLY: self.endpoint, LABELLER: self.labeller, READ_ONLY: self.read_only, ADMIN: self.admin}
        return next((role for role, has in rights.items() if has), READ_WRITE)
