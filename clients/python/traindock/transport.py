"""HTTP with timeouts, typed errors, and retries that can do no harm."""

import json
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar, cast
from urllib.parse import quote

import httpx

from . import errors
from .generated import AuthenticatedClient
from .generated.models import Problem
from .listings import Listing
from .proxies import ProxyRouter
from .refusals import is_web_page, refusal
from .retrying import retrying

T = TypeVar("T")

# Set for a call of the async client. Once its task is cancelled, it sends no further request.
ABANDONED: ContextVar[threading.Event | None] = ContextVar("abandoned", default=None)

# The extensions of a request that would act twice if it were repeated.
SEND_ONCE = {"send_once": True}


class Transport(httpx.Client):
    def __init__(self, url: str, api_key: str | None, timeout: float, retries: int) -> None:
        self._router = ProxyRouter()
        super().__init__(
            base_url=url,
            headers={"Authorization": f"Bearer {api_key}"} if api_key else {},
            timeout=httpx.Timeout(timeout, connect=min(timeout, 10)),
            follow_redirects=True,  # to a presigned link; httpx drops the key when the host changes
            transport=self._router,
        )
        self.retries = retries
        self._generated = AuthenticatedClient(url, token="").set_httpx_client(self)

    def send(self, request: httpx.Request, **options: Any) -> httpx.Response:
        if request.method == "POST":  # the same in every repeat, which is what makes one safe
            request.headers.setdefault("Idempotency-Key", str(uuid.uuid4()))
        attempts = retrying(times=0 if request.extensions.get("send_once") else self.retries)
        return attempts(lambda: self._send_once(request, attempts.statistics["attempt_number"] > 1, options))

    def _send_once(self, request: httpx.Request, is_repeat: bool, options: dict[str, Any]) -> httpx.Response:
        if (abandoned := ABANDONED.get()) and abandoned.is_set():
            raise errors.UsageError("The call was cancelled.")
        with self.translated():
            response = super().send(request, **options)
            if response.is_success and not is_web_page(response):
                return response
            response.read()
        if is_repeat and request.method == "DELETE" and response.status_code == 404:
            return httpx.Response(204, request=request)  # the try whose answer was lost did it
        raise refusal(response, self._router.proxy_for(response.url))

    def call(self, operation: Callable[..., T | Problem | None], *path: str, **options: Any) -> T:
        """Run a generated operation. `send` has already raised for any problem."""
        if "" in path:
            raise errors.UsageError("An id cannot be empty.")
        with parsing():
            return cast(T, operation(*path, client=self._generated, **options))

    def create(self, parse: Callable[[Any], T], url: str, /, idempotency_key: str | None = None, **fields: Any) -> T:
        """Not through a generated request class, which drops a mistyped option that the service would name."""
        body = {name: value for name, value in fields.items() if value is not None}
        headers = {"Idempotency-Key": idempotency_key} if idempotency_key else {}
        return self.send_json(parse, "POST", url, body, headers)

    def send_json(
        self, parse: Callable[[Any], T], method: str, url: str, body: dict[str, Any], headers: Any = None
    ) -> T:
        """Send a body as it is, with its nulls, and parse the answer."""
        try:
            request = self.build_request(method, url, json=body, headers=headers)
        except (TypeError, ValueError) as error:
            name = next((name for name, value in body.items() if not _is_json(value)), "An option")
            message = f"{name} must be a plain JSON value, and a dataset or a model its id: {error}"
            raise errors.UsageError(message) from None
        with parsing():
            return parse(self.send(request).json())

    def paged(self, operation: Callable[..., Any], *path: str, cursor: str = "id", **options: Any) -> Listing[Any]:
        def fetch() -> Iterator[Any]:
            position: dict[str, Any] = {}
            while True:
                page: Any = self.call(operation, *path, limit=100, **options | position)
                yield from page.data
                if not page.has_more or not page.data:
                    return
                position["after"] = getattr(page.data[-1], cursor)

        return Listing(fetch)

    @contextmanager
    def translated(self) -> Iterator[None]:
        try:
            yield
        except httpx.RequestError as error:
            raise errors.ConnectionFailed(self._describe_failure(error)) from error

    def _describe_failure(self, error: httpx.RequestError) -> str:
        url, cause = error.request.url, str(error) or type(error).__name__
        place = f"Traindock at {self.base_url}"
        if url.netloc != self.base_url.netloc:
            place = f"{url.scheme}://{url.netloc.decode()}, to which {place} redirected"
        if proxy := self._router.proxy_for(url):
            place += f" through the proxy in {proxy.variable}"
        if "CERTIFICATE_VERIFY_FAILED" in cause:
            cause += ". To trust a private authority, set SSL_CERT_FILE to its certificate."
        elif proxy:
            cause += f". To connect directly, add {url.host} to no_proxy."
        return f"Cannot reach {place}: {cause}"


def record_url(collection: str, id: str, rest: str) -> str:
    """Return the path of one of a record's routes, such as /v1/models/ID/evaluate."""
    if not id:
        raise errors.UsageError("An id or a name cannot be empty.")
    return f"/v1/{collection}/{quote(id, safe='')}/{rest}"


@contextmanager
def parsing() -> Iterator[None]:
    """Name the cause when an answer lacks a field that the generated classes require."""
    try:
        yield
    except KeyError as error:
        message = (
            f"The service's answer has no field {error}. Upgrade the service, or install its version of the client."
        )
        raise errors.UsageError(message) from None


def _is_json(value: object) -> bool:
    try:
        json.dumps(value, allow_nan=False)
    except (TypeError, ValueError):
        return False
    return True
