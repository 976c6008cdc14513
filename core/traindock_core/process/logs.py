"""Write logs as JSON lines. Text from users is escaped too, so it cannot forge a line."""

import json
import logging
import re
from contextvars import ContextVar
from datetime import UTC, datetime

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)
job_id: ContextVar[str | None] = ContextVar("job_id", default=None)

# Nothing logs a secret on purpose. This is for libraries' messages, and for keys that users put in URLs.
_SECRETS = re.compile(r"(?<=://)[^/@\s]*:[^/@\s]*(?=@)|\b(?:td|whsec)_[\w+/=-]{16,}|(?<=Bearer )\S+|(?<=Signature=)\w+")


class JsonFormatter(logging.Formatter):
    """This formatter adds the current request's and job's ids to each line, and redacts secrets."""

    def format(self, record: logging.LogRecord) -> str:
        """Return the log record as one line of JSON."""
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "message": redacted(record.getMessage()),
            "request_id": request_id.get(),
            "job_id": job_id.get(),
            **getattr(record, "fields", {}),
            "traceback": redacted(self.formatException(record.exc_info)) if record.exc_info else None,
        }
        return json.dumps({name: value for name, value in line.items() if value is not None})


def redacted(text: str) -> str:
    """Return the text with URL credentials, API keys, webhook secrets, tokens and signatures replaced by `***`."""
    return _SECRETS.sub("***", text)


def log_as_json() -> None:
    """Send logs to standard error as JSON: Traindock's from level INFO, and other libraries' from WARNING."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for package in ("traindock_core", "traindock_service", "traindock_jobs"):
        logging.getLogger(package).setLevel(logging.INFO)
