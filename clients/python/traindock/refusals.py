"""Turning an answer that is not a success into a typed error, whether the service or a proxy gave it."""

import html
import re

import httpx

from . import errors
from .generated.models import Problem
from .proxies import Proxy
from .retrying import read_retry_after

ERRORS: dict[int, type[errors.ApiError]] = {
    **dict.fromkeys((400, 413, 422), errors.InvalidRequest),
    **dict.fromkeys((401, 403), errors.Unauthorized),
    404: errors.NotFound,
    409: errors.Conflict,
    **dict.fromkeys((429, 502, 503, 504), errors.Unavailable),
}
_CHECK_URL = "Check that the service's URL is right, with any path prefix."
_ADVICE = {
    **dict.fromkeys((200, 404), _CHECK_URL),
    407: "Put the proxy's user and password in its URL: http://USER:PASSWORD@HOST:PORT.",
    413: "Raise the proxy's limit on a request's size. In nginx, that is client_max_body_size.",
    **dict.fromkeys((502, 503), "Check that the service is up, and that the proxy can reach it."),
    504: "Check that the service is up, or let the proxy wait longer. In nginx, that is proxy_read_timeout.",
}
_TITLE = re.compile(r"<title>([^<]{1,200})</title>", re.IGNORECASE)


def is_web_page(response: httpx.Response) -> bool:
    """Return whether the answer is HTML, which the API never sends. A gateway's sign-in page is, with status 200."""
    return bool(response.headers.get("Content-Type", "").startswith("text/html"))


def refusal(response: httpx.Response, proxy: Proxy | None) -> errors.ApiError:
    """Return the error for an answer that has been read. `proxy` is the one that the request went through."""
    kind, wait = ERRORS.get(response.status_code, errors.ApiError), read_retry_after(response)
    try:
        problem = Problem.from_dict(response.json())
    except (ValueError, KeyError, TypeError):
        return kind(response.status_code, "http_error", _describe_foreign(response, proxy), {}, wait)
    return kind(problem.status, problem.code, problem.detail, {one.field: one.message for one in problem.errors}, wait)


def _describe_foreign(response: httpx.Response, proxy: Proxy | None) -> str:
    status = f"{response.status_code} {response.reason_phrase}".strip()
    title = " ".join(html.unescape(match[1]).split()) if (match := _TITLE.search(response.text)) else ""
    page = f" ({title!r})" if title and title != status else ""
    sentences = (
        f"{response.url.copy_with(query=None, userinfo=b'')} answered {status}{page}.",
        "That answer came from a proxy or another server, not from Traindock.",
        f"The request went through the proxy in {proxy.variable}." if proxy else None,
        _ADVICE.get(response.status_code),
    )
    return " ".join(filter(None, sentences))
