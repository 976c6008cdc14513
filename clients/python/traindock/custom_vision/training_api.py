"""Call Custom Vision's training API, at Azure or at a Traindock, and wait out its rate limit."""

from collections.abc import Iterator
from typing import Any

import httpx

from .. import errors
from ..proxies import ProxyRouter
from ..refusals import ERRORS
from ..retrying import read_retry_after, retrying

PAGE = 256
_RETRIES = 5  # for an outage
_MOST_SECONDS_LIMITED = 1800  # that one request waits for the rate limit


class TrainingApi:
    """This is one service's training API. Its key is sent only there, and never with a link's download."""

    def __init__(self, endpoint: str, key: str) -> None:
        self.endpoint = endpoint.strip().partition("/customvision")[0].rstrip("/")
        self._key = key.strip()
        if not self.endpoint.startswith(("http://", "https://")):
            raise errors.UsageError(f"The endpoint is {endpoint!r}, but must start with http:// or https://.")
        if not (self._key.isascii() and self._key.isprintable()):
            raise errors.UsageError("The key has characters that no key has.")
        self._http = httpx.Client(transport=ProxyRouter(), timeout=httpx.Timeout(300, connect=15))

    def call(self, method: str, path: str, body: object = None, **query: Any) -> Any:
        """Return an operation's answer. Query parameters that are None are left out."""
        url, params = (
            f"{self.endpoint}/customvision/v3.3/training/{path}",
            {k: v for k, v in query.items() if v is not None},
        )
        response = self._send(method, url, params=params, json=body, headers={"Training-key": self._key})
        try:
            return response.json() if response.content else None
        except ValueError:
            raise errors.UsageError(f"{self.endpoint} does not answer as Custom Vision's training API.") from None

    def images(self, project_id: str) -> Iterator[dict[str, Any]]:
        """Yield a project's tagged and untagged images, oldest first. Each page is fetched as it is needed."""
        for status in ("tagged", "untagged"):
            skip = 0
            while page := self.call(
                "GET", f"projects/{project_id}/images/{status}", orderBy="Oldest", take=PAGE, skip=skip
            ):
                yield from page
                skip += len(page)

    def download(self, project_id: str, link: str) -> bytes:
        """Return the bytes of an image. For a resource in a private network, Azure gives a path in place of a URL."""
        if "://" in link:
            return self._send("GET", link, follow_redirects=True).content
        url = f"{self.endpoint}/customvision/v3.3/training/projects/{project_id}/artifacts"
        return self._send("GET", url, params={"path": link}, headers={"Training-key": self._key}).content

    def close(self) -> None:
        """Close its connections."""
        self._http.close()

    def _send(self, method: str, url: str, **options: Any) -> httpx.Response:
        through_limit = retrying(seconds=_MOST_SECONDS_LIMITED, when=_is_rate_limit)
        through_outage = retrying(times=_RETRIES, when=_is_outage)
        return through_limit(lambda: through_outage(self._send_once, method, url, **options))

    def _send_once(self, method: str, url: str, **options: Any) -> httpx.Response:
        try:
            response = self._http.request(method, url, **options)
        except (httpx.InvalidURL, httpx.UnsupportedProtocol) as error:
            raise errors.UsageError(f"{url.partition('?')[0]} is not a valid URL: {error}") from None
        except httpx.RequestError as error:
            cause = str(error) or type(error).__name__
            raise errors.ConnectionFailed(f"Cannot reach {error.request.url.host}: {cause}") from error
        if not response.is_success:
            raise _refusal(response)
        return response


def _is_rate_limit(error: BaseException) -> bool:
    return isinstance(error, errors.ApiError) and error.status == 429


def _is_outage(error: BaseException) -> bool:
    return isinstance(error, errors.ConnectionFailed) or (isinstance(error, errors.ApiError) and error.status >= 500)


def _refusal(response: httpx.Response) -> errors.ApiError:
    try:
        body = response.json()
        body = body.get("error", body)  # Azure's gateway nests its own errors
        code, message = str(body["code"]), str(body["message"])
    except (ValueError, LookupError, TypeError, AttributeError):
        code, message = "http_error", response.reason_phrase
    kind = ERRORS.get(response.status_code, errors.Unavailable)
    detail = f"{response.url.host} answered {response.status_code}: {message}"
    return kind(response.status_code, code, detail, {}, read_retry_after(response))
