from marshmallow import Schema
from marshmallow.fields import DateTime, Dict, List, String

from traindock_core.journal import MAX_LOG_LINES

from .inputs import matching
from .outputs import out
from .paging import PageQuery, list_of

EVENT_ID = r"^[0-9]{1,18}-[0-9]{1,18}$"


class EventQuery(PageQuery):
    after = matching(EVENT_ID, "is not an event's id.", "The id of the last event already seen.")


class EventSchema(Schema):
    id = out(String)
    type = out(
        String, about="status, plan, phase, progress, epoch, checkpoint, resumed, trial or warning. More may be added."
    )
    time = out(DateTime)
    data = out(Dict)


class LogSchema(Schema):
    lines = out(List, String(), about=f"The last {MAX_LOG_LINES}, over all attempts.")


EventListSchema = list_of(EventSchema)
