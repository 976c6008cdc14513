from marshmallow import Schema
from marshmallow.fields import List, String

from traindock_core.store.journal import MAX_LOG_LINES

from .inputs import matching
from .outputs import out
from .paging import PageQuery

EVENT_ID = r"^[0-9]{1,18}-[0-9]{1,18}$"


class EventQuery(PageQuery):
    after = matching(EVENT_ID, "is not an event's id.", "The id of the last event already seen.")


class LogSchema(Schema):
    lines = out(List, String(), about=f"The last {MAX_LOG_LINES}, over all attempts.")
