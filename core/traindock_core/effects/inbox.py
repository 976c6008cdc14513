"""Add the packs that a job has stored to its inbox's log."""

from collections.abc import Sequence
from dataclasses import replace

from ..entities import Record, Result, Upload
from ..entities.inboxes import Inbox, InboxChange, Pack
from ..kinds import InboxSpec
from ..process.handlers import Outcome
from .base import Effects


class InboxEffects(Effects):
    """Each pack joins the inbox as soon as it is reported, so that labelling can begin, and no attempt repeats it."""

    def published(self, packs: Sequence[Pack]) -> list[Record]:
        assert isinstance(self.job.spec, InboxSpec)
        inbox, changes = self.records.get(Inbox, self.job.spec.inbox), []
        for pack in packs:
            if not self.records.count(InboxChange, f"pack:{pack.folder}"):
                inbox, change = inbox.with_change(pack, self.job.id)
                changes.append(change)
        return [*changes, inbox] if changes else []

    def audit_action(self, outcome: Outcome) -> str | None:
        return "fill_inbox" if outcome.packs else None

    def apply(self, outcome: Outcome) -> tuple[Result, list[Record]]:
        spec = self.job.spec
        assert isinstance(spec, InboxSpec)
        records = self.published(outcome.packs)  # any whose report was lost
        inbox = records.pop() if records else self.records.get(Inbox, spec.inbox)
        assert isinstance(inbox, Inbox)
        uploads = (one for one in spec.inputs if one.startswith(f"{Upload.id_prefix}_"))
        return outcome.result, [*records, replace(inbox, spent_uploads=(*inbox.spent_uploads, *uploads))]
