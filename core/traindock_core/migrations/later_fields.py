"""Fill in the fields that older data lacks, where a default would not say what happened."""

from ..entities.accounts import CREATE_KEY, REVOKE_KEY
from ..entities.keys import FIRST, OPERATOR, signature_of
from .steps import Document, Steps

_MAKING_NOTHING = ("cancel_", "pause_", "resume_", "delete_", "revoke_", "move_endpoint", "create_model")


def _audit(entry: Document) -> None:
    """A key could sign with any name, and only the action and the path told what was made or deleted."""
    name, action = entry.get("created_by"), entry["action"]
    is_operator = name == OPERATOR and action in (CREATE_KEY, REVOKE_KEY)
    is_first_key = name == FIRST and entry["key"] in (FIRST, None)
    if name and not (is_operator or is_first_key):
        entry["created_by"] = signature_of(name)
    if action == "delete_endpoint" and entry["path"]:
        entry["former"] = [{"id": entry["records"][0], "kind": "endpoint", "name": entry["path"].rpartition("/")[2]}]
    if not action.startswith(_MAKING_NOTHING):
        entry["made"] = next((id for id in entry["records"] if not id.startswith("upload_")), None)


def _job(job: Document) -> None:
    if job.get("plan") and job["status"] != "succeeded":  # it may go on, or be retried
        job["plan"].setdefault("feature_crop", {"value": 1.0, "reason": "the job began without it"})


STEPS: Steps = {"audit": _audit, "job": _job}
