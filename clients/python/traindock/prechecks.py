"""Having the service judge a request's options before a long upload."""

from collections.abc import Callable

from .errors import InvalidRequest


def precheck(request: Callable[[str], object]) -> None:
    """`request` is given a dataset or a source that does not exist, which the service looks at last."""
    try:
        request("none")
    except InvalidRequest as error:
        if error.code not in ("unknown_dataset", "unknown_source"):
            raise
