from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import httpx

from ...client import AuthenticatedClient, Client
from ...models.move_list import MoveList
from ...models.problem import Problem
from ...types import UNSET, Response, Unset


def _get_kwargs(
    name: str,
    *,
    after: str | Unset = UNSET,
    limit: int | Unset = UNSET,
    refusals: bool | Unset = UNSET,
) -> dict[str, Any]:

    params: dict[str, Any] = {}

    params["after"] = after

    params["limit"] = limit

    params["refusals"] = refusals

    params = {k: v for k, v in params.items() if v is not UNSET and v is not None}

    _kwargs: dict[str, Any] = {
        "method": "get",
        "url": "/v1/endpoints/{name}/history".format(
            name=quote(str(name), safe=""),
        ),
        "params": params,
    }

    return _kwargs


def _parse_response(*, client: AuthenticatedClient | Client, response: httpx.Response) -> MoveList | Problem:
    if response.status_code == 200:
        response_200 = MoveList.from_dict(response.json())

        return response_200

    if response.status_code == 422:
        response_422 = Problem.from_dict(response.json())

        return response_422

    response_default = Problem.from_dict(response.json())

    return response_default


def _build_response(*, client: AuthenticatedClient | Client, response: httpx.Response) -> Response[MoveList | Problem]:
    return Response(
        status_code=HTTPStatus(response.status_code),
        content=response.content,
        headers=response.headers,
        parsed=_parse_response(client=client, response=response),
    )


def sync_detailed(
    name: str,
    *,
    client: AuthenticatedClient | Client,
    after: str | Unset = UNSET,
    limit: int | Unset = UNSET,
    refusals: bool | Unset = UNSET,
) -> Response[MoveList | Problem]:
    """List who moved an endpoint, and on what evidence, newest first.

    Args:
        name (str):
        after (str | Unset):
        limit (int | Unset):
        refusals (bool | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[MoveList | Problem]
    """

    kwargs = _get_kwargs(
        name=name,
        after=after,
        limit=limit,
        refusals=refusals,
    )

    response = client.get_httpx_client().request(
        **kwargs,
    )

    return _build_response(client=client, response=response)


def sync(
    name: str,
    *,
    client: AuthenticatedClient | Client,
    after: str | Unset = UNSET,
    limit: int | Unset = UNSET,
    refusals: bool | Unset = UNSET,
) -> MoveList | Problem | None:
    """List who moved an endpoint, and on what evidence, newest first.

    Args:
        name (str):
        after (str | Unset):
        limit (int | Unset):
        refusals (bool | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        MoveList | Problem
    """

    return sync_detailed(
        name=name,
        client=client,
        after=after,
        limit=limit,
        refusals=refusals,
    ).parsed


async def asyncio_detailed(
    name: str,
    *,
    client: AuthenticatedClient | Client,
    after: str | Unset = UNSET,
    limit: int | Unset = UNSET,
    refusals: bool | Unset = UNSET,
) -> Response[MoveList | Problem]:
    """List who moved an endpoint, and on what evidence, newest first.

    Args:
        name (str):
        after (str | Unset):
        limit (int | Unset):
        refusals (bool | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[MoveList | Problem]
    """

    kwargs = _get_kwargs(
        name=name,
        after=after,
        limit=limit,
        refusals=refusals,
    )

    response = await client.get_async_httpx_client().request(**kwargs)

    return _build_response(client=client, response=response)


async def asyncio(
    name: str,
    *,
    client: AuthenticatedClient | Client,
    after: str | Unset = UNSET,
    limit: int | Unset = UNSET,
    refusals: bool | Unset = UNSET,
) -> MoveList | Problem | None:
    """List who moved an endpoint, and on what evidence, newest first.

    Args:
        name (str):
        after (str | Unset):
        limit (int | Unset):
        refusals (bool | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        MoveList | Problem
    """

    return (
        await asyncio_detailed(
            name=name,
            client=client,
            after=after,
            limit=limit,
            refusals=refusals,
        )
    ).parsed
