from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import httpx

from ...client import AuthenticatedClient, Client
from ...models.list_endpoint_traffic_by import (
    ListEndpointTrafficBy,
)
from ...models.period_list import PeriodList
from ...models.problem import Problem
from ...types import UNSET, Response, Unset


def _get_kwargs(
    name: str,
    *,
    by: ListEndpointTrafficBy | Unset = UNSET,
    last: int | Unset = UNSET,
) -> dict[str, Any]:

    params: dict[str, Any] = {}

    json_by: str | Unset = UNSET
    if not isinstance(by, Unset):
        json_by = by

    params["by"] = json_by

    params["last"] = last

    params = {k: v for k, v in params.items() if v is not UNSET and v is not None}

    _kwargs: dict[str, Any] = {
        "method": "get",
        "url": "/v1/endpoints/{name}/traffic".format(
            name=quote(str(name), safe=""),
        ),
        "params": params,
    }

    return _kwargs


def _parse_response(*, client: AuthenticatedClient | Client, response: httpx.Response) -> PeriodList | Problem:
    if response.status_code == 200:
        response_200 = PeriodList.from_dict(response.json())

        return response_200

    if response.status_code == 422:
        response_422 = Problem.from_dict(response.json())

        return response_422

    response_default = Problem.from_dict(response.json())

    return response_default


def _build_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> Response[PeriodList | Problem]:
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
    by: ListEndpointTrafficBy | Unset = UNSET,
    last: int | Unset = UNSET,
) -> Response[PeriodList | Problem]:
    """List each model's counts by hour or by day, the oldest first. A period with no traffic is left out.

    Args:
        name (str):
        by (ListEndpointTrafficBy | Unset):
        last (int | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[PeriodList | Problem]
    """

    kwargs = _get_kwargs(
        name=name,
        by=by,
        last=last,
    )

    response = client.get_httpx_client().request(
        **kwargs,
    )

    return _build_response(client=client, response=response)


def sync(
    name: str,
    *,
    client: AuthenticatedClient | Client,
    by: ListEndpointTrafficBy | Unset = UNSET,
    last: int | Unset = UNSET,
) -> PeriodList | Problem | None:
    """List each model's counts by hour or by day, the oldest first. A period with no traffic is left out.

    Args:
        name (str):
        by (ListEndpointTrafficBy | Unset):
        last (int | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        PeriodList | Problem
    """

    return sync_detailed(
        name=name,
        client=client,
        by=by,
        last=last,
    ).parsed


async def asyncio_detailed(
    name: str,
    *,
    client: AuthenticatedClient | Client,
    by: ListEndpointTrafficBy | Unset = UNSET,
    last: int | Unset = UNSET,
) -> Response[PeriodList | Problem]:
    """List each model's counts by hour or by day, the oldest first. A period with no traffic is left out.

    Args:
        name (str):
        by (ListEndpointTrafficBy | Unset):
        last (int | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[PeriodList | Problem]
    """

    kwargs = _get_kwargs(
        name=name,
        by=by,
        last=last,
    )

    response = await client.get_async_httpx_client().request(**kwargs)

    return _build_response(client=client, response=response)


async def asyncio(
    name: str,
    *,
    client: AuthenticatedClient | Client,
    by: ListEndpointTrafficBy | Unset = UNSET,
    last: int | Unset = UNSET,
) -> PeriodList | Problem | None:
    """List each model's counts by hour or by day, the oldest first. A period with no traffic is left out.

    Args:
        name (str):
        by (ListEndpointTrafficBy | Unset):
        last (int | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        PeriodList | Problem
    """

    return (
        await asyncio_detailed(
            name=name,
            client=client,
            by=by,
            last=last,
        )
    ).parsed
