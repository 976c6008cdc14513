from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import httpx

from ...client import AuthenticatedClient, Client
from ...models.part import Part
from ...models.problem import Problem
from ...types import UNSET, File, Response, Unset


def _get_kwargs(
    id: str,
    number: int,
    *,
    body: File,
    sha256: str | Unset = UNSET,
) -> dict[str, Any]:
    headers: dict[str, Any] = {}

    params: dict[str, Any] = {}

    params["sha256"] = sha256

    params = {k: v for k, v in params.items() if v is not UNSET and v is not None}

    _kwargs: dict[str, Any] = {
        "method": "put",
        "url": "/v1/uploads/{id}/parts/{number}".format(
            id=quote(str(id), safe=""),
            number=quote(str(number), safe=""),
        ),
        "params": params,
    }

    _kwargs["content"] = body.payload
    headers["Content-Type"] = "application/octet-stream"

    _kwargs["headers"] = headers
    return _kwargs


def _parse_response(*, client: AuthenticatedClient | Client, response: httpx.Response) -> Part | Problem:
    if response.status_code == 200:
        response_200 = Part.from_dict(response.json())

        return response_200

    if response.status_code == 422:
        response_422 = Problem.from_dict(response.json())

        return response_422

    response_default = Problem.from_dict(response.json())

    return response_default


def _build_response(*, client: AuthenticatedClient | Client, response: httpx.Response) -> Response[Part | Problem]:
    return Response(
        status_code=HTTPStatus(response.status_code),
        content=response.content,
        headers=response.headers,
        parsed=_parse_response(client=client, response=response),
    )


def sync_detailed(
    id: str,
    number: int,
    *,
    client: AuthenticatedClient | Client,
    body: File,
    sha256: str | Unset = UNSET,
) -> Response[Part | Problem]:
    """Send a part, counted from 1. Parts may come in any order, and again.

    Args:
        id (str):
        number (int):
        sha256 (str | Unset):
        body (File):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[Part | Problem]
    """

    kwargs = _get_kwargs(
        id=id,
        number=number,
        body=body,
        sha256=sha256,
    )

    response = client.get_httpx_client().request(
        **kwargs,
    )

    return _build_response(client=client, response=response)


def sync(
    id: str,
    number: int,
    *,
    client: AuthenticatedClient | Client,
    body: File,
    sha256: str | Unset = UNSET,
) -> Part | Problem | None:
    """Send a part, counted from 1. Parts may come in any order, and again.

    Args:
        id (str):
        number (int):
        sha256 (str | Unset):
        body (File):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Part | Problem
    """

    return sync_detailed(
        id=id,
        number=number,
        client=client,
        body=body,
        sha256=sha256,
    ).parsed


async def asyncio_detailed(
    id: str,
    number: int,
    *,
    client: AuthenticatedClient | Client,
    body: File,
    sha256: str | Unset = UNSET,
) -> Response[Part | Problem]:
    """Send a part, counted from 1. Parts may come in any order, and again.

    Args:
        id (str):
        number (int):
        sha256 (str | Unset):
        body (File):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[Part | Problem]
    """

    kwargs = _get_kwargs(
        id=id,
        number=number,
        body=body,
        sha256=sha256,
    )

    response = await client.get_async_httpx_client().request(**kwargs)

    return _build_response(client=client, response=response)


async def asyncio(
    id: str,
    number: int,
    *,
    client: AuthenticatedClient | Client,
    body: File,
    sha256: str | Unset = UNSET,
) -> Part | Problem | None:
    """Send a part, counted from 1. Parts may come in any order, and again.

    Args:
        id (str):
        number (int):
        sha256 (str | Unset):
        body (File):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Part | Problem
    """

    return (
        await asyncio_detailed(
            id=id,
            number=number,
            client=client,
            body=body,
            sha256=sha256,
        )
    ).parsed
