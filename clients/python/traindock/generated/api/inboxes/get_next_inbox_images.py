from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import httpx

from ...client import AuthenticatedClient, Client
from ...models.inbox_image_list import InboxImageList
from ...models.problem import Problem
from ...types import UNSET, Response, Unset


def _get_kwargs(
    id: str,
    *,
    count: int | Unset = UNSET,
    labeller: str | Unset = UNSET,
    suggested: str | Unset = UNSET,
    random: bool | Unset = UNSET,
) -> dict[str, Any]:

    params: dict[str, Any] = {}

    params["count"] = count

    params["labeller"] = labeller

    params["suggested"] = suggested

    params["random"] = random

    params = {k: v for k, v in params.items() if v is not UNSET and v is not None}

    _kwargs: dict[str, Any] = {
        "method": "get",
        "url": "/v1/inboxes/{id}/next".format(
            id=quote(str(id), safe=""),
        ),
        "params": params,
    }

    return _kwargs


def _parse_response(*, client: AuthenticatedClient | Client, response: httpx.Response) -> InboxImageList | Problem:
    if response.status_code == 200:
        response_200 = InboxImageList.from_dict(response.json())

        return response_200

    if response.status_code == 422:
        response_422 = Problem.from_dict(response.json())

        return response_422

    response_default = Problem.from_dict(response.json())

    return response_default


def _build_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> Response[InboxImageList | Problem]:
    return Response(
        status_code=HTTPStatus(response.status_code),
        content=response.content,
        headers=response.headers,
        parsed=_parse_response(client=client, response=response),
    )


def sync_detailed(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    count: int | Unset = UNSET,
    labeller: str | Unset = UNSET,
    suggested: str | Unset = UNSET,
    random: bool | Unset = UNSET,
) -> Response[InboxImageList | Problem]:
    """Get the images that are most worth a person's label. No other caller gets them for a while.

    Args:
        id (str):
        count (int | Unset):
        labeller (str | Unset):
        suggested (str | Unset):
        random (bool | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[InboxImageList | Problem]
    """

    kwargs = _get_kwargs(
        id=id,
        count=count,
        labeller=labeller,
        suggested=suggested,
        random=random,
    )

    response = client.get_httpx_client().request(
        **kwargs,
    )

    return _build_response(client=client, response=response)


def sync(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    count: int | Unset = UNSET,
    labeller: str | Unset = UNSET,
    suggested: str | Unset = UNSET,
    random: bool | Unset = UNSET,
) -> InboxImageList | Problem | None:
    """Get the images that are most worth a person's label. No other caller gets them for a while.

    Args:
        id (str):
        count (int | Unset):
        labeller (str | Unset):
        suggested (str | Unset):
        random (bool | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        InboxImageList | Problem
    """

    return sync_detailed(
        id=id,
        client=client,
        count=count,
        labeller=labeller,
        suggested=suggested,
        random=random,
    ).parsed


async def asyncio_detailed(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    count: int | Unset = UNSET,
    labeller: str | Unset = UNSET,
    suggested: str | Unset = UNSET,
    random: bool | Unset = UNSET,
) -> Response[InboxImageList | Problem]:
    """Get the images that are most worth a person's label. No other caller gets them for a while.

    Args:
        id (str):
        count (int | Unset):
        labeller (str | Unset):
        suggested (str | Unset):
        random (bool | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[InboxImageList | Problem]
    """

    kwargs = _get_kwargs(
        id=id,
        count=count,
        labeller=labeller,
        suggested=suggested,
        random=random,
    )

    response = await client.get_async_httpx_client().request(**kwargs)

    return _build_response(client=client, response=response)


async def asyncio(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    count: int | Unset = UNSET,
    labeller: str | Unset = UNSET,
    suggested: str | Unset = UNSET,
    random: bool | Unset = UNSET,
) -> InboxImageList | Problem | None:
    """Get the images that are most worth a person's label. No other caller gets them for a while.

    Args:
        id (str):
        count (int | Unset):
        labeller (str | Unset):
        suggested (str | Unset):
        random (bool | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        InboxImageList | Problem
    """

    return (
        await asyncio_detailed(
            id=id,
            client=client,
            count=count,
            labeller=labeller,
            suggested=suggested,
            random=random,
        )
    ).parsed
