from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import httpx

from ...client import AuthenticatedClient, Client
from ...models.inbox_image_list import InboxImageList
from ...models.list_inbox_images_captured import (
    ListInboxImagesCaptured,
)
from ...models.list_inbox_images_status import (
    ListInboxImagesStatus,
)
from ...models.problem import Problem
from ...types import UNSET, Response, Unset


def _get_kwargs(
    id: str,
    *,
    after: str | Unset = UNSET,
    limit: int | Unset = UNSET,
    status: ListInboxImagesStatus | Unset = UNSET,
    label: str | Unset = UNSET,
    name_contains: str | Unset = UNSET,
    fits_no_class: bool | Unset = UNSET,
    captured: ListInboxImagesCaptured | Unset = UNSET,
    suggested: str | Unset = UNSET,
    group: int | Unset = UNSET,
    like: str | Unset = UNSET,
    words: str | Unset = UNSET,
) -> dict[str, Any]:

    params: dict[str, Any] = {}

    params["after"] = after

    params["limit"] = limit

    json_status: str | Unset = UNSET
    if not isinstance(status, Unset):
        json_status = status

    params["status"] = json_status

    params["label"] = label

    params["name_contains"] = name_contains

    params["fits_no_class"] = fits_no_class

    json_captured: str | Unset = UNSET
    if not isinstance(captured, Unset):
        json_captured = captured

    params["captured"] = json_captured

    params["suggested"] = suggested

    params["group"] = group

    params["like"] = like

    params["words"] = words

    params = {k: v for k, v in params.items() if v is not UNSET and v is not None}

    _kwargs: dict[str, Any] = {
        "method": "get",
        "url": "/v1/inboxes/{id}/images".format(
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
    after: str | Unset = UNSET,
    limit: int | Unset = UNSET,
    status: ListInboxImagesStatus | Unset = UNSET,
    label: str | Unset = UNSET,
    name_contains: str | Unset = UNSET,
    fits_no_class: bool | Unset = UNSET,
    captured: ListInboxImagesCaptured | Unset = UNSET,
    suggested: str | Unset = UNSET,
    group: int | Unset = UNSET,
    like: str | Unset = UNSET,
    words: str | Unset = UNSET,
) -> Response[InboxImageList | Problem]:
    """List or search an inbox's images, by default in the order of their names.

    Args:
        id (str):
        after (str | Unset):
        limit (int | Unset):
        status (ListInboxImagesStatus | Unset):
        label (str | Unset):
        name_contains (str | Unset):
        fits_no_class (bool | Unset):
        captured (ListInboxImagesCaptured | Unset):
        suggested (str | Unset):
        group (int | Unset):
        like (str | Unset):
        words (str | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[InboxImageList | Problem]
    """

    kwargs = _get_kwargs(
        id=id,
        after=after,
        limit=limit,
        status=status,
        label=label,
        name_contains=name_contains,
        fits_no_class=fits_no_class,
        captured=captured,
        suggested=suggested,
        group=group,
        like=like,
        words=words,
    )

    response = client.get_httpx_client().request(
        **kwargs,
    )

    return _build_response(client=client, response=response)


def sync(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    after: str | Unset = UNSET,
    limit: int | Unset = UNSET,
    status: ListInboxImagesStatus | Unset = UNSET,
    label: str | Unset = UNSET,
    name_contains: str | Unset = UNSET,
    fits_no_class: bool | Unset = UNSET,
    captured: ListInboxImagesCaptured | Unset = UNSET,
    suggested: str | Unset = UNSET,
    group: int | Unset = UNSET,
    like: str | Unset = UNSET,
    words: str | Unset = UNSET,
) -> InboxImageList | Problem | None:
    """List or search an inbox's images, by default in the order of their names.

    Args:
        id (str):
        after (str | Unset):
        limit (int | Unset):
        status (ListInboxImagesStatus | Unset):
        label (str | Unset):
        name_contains (str | Unset):
        fits_no_class (bool | Unset):
        captured (ListInboxImagesCaptured | Unset):
        suggested (str | Unset):
        group (int | Unset):
        like (str | Unset):
        words (str | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        InboxImageList | Problem
    """

    return sync_detailed(
        id=id,
        client=client,
        after=after,
        limit=limit,
        status=status,
        label=label,
        name_contains=name_contains,
        fits_no_class=fits_no_class,
        captured=captured,
        suggested=suggested,
        group=group,
        like=like,
        words=words,
    ).parsed


async def asyncio_detailed(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    after: str | Unset = UNSET,
    limit: int | Unset = UNSET,
    status: ListInboxImagesStatus | Unset = UNSET,
    label: str | Unset = UNSET,
    name_contains: str | Unset = UNSET,
    fits_no_class: bool | Unset = UNSET,
    captured: ListInboxImagesCaptured | Unset = UNSET,
    suggested: str | Unset = UNSET,
    group: int | Unset = UNSET,
    like: str | Unset = UNSET,
    words: str | Unset = UNSET,
) -> Response[InboxImageList | Problem]:
    """List or search an inbox's images, by default in the order of their names.

    Args:
        id (str):
        after (str | Unset):
        limit (int | Unset):
        status (ListInboxImagesStatus | Unset):
        label (str | Unset):
        name_contains (str | Unset):
        fits_no_class (bool | Unset):
        captured (ListInboxImagesCaptured | Unset):
        suggested (str | Unset):
        group (int | Unset):
        like (str | Unset):
        words (str | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[InboxImageList | Problem]
    """

    kwargs = _get_kwargs(
        id=id,
        after=after,
        limit=limit,
        status=status,
        label=label,
        name_contains=name_contains,
        fits_no_class=fits_no_class,
        captured=captured,
        suggested=suggested,
        group=group,
        like=like,
        words=words,
    )

    response = await client.get_async_httpx_client().request(**kwargs)

    return _build_response(client=client, response=response)


async def asyncio(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    after: str | Unset = UNSET,
    limit: int | Unset = UNSET,
    status: ListInboxImagesStatus | Unset = UNSET,
    label: str | Unset = UNSET,
    name_contains: str | Unset = UNSET,
    fits_no_class: bool | Unset = UNSET,
    captured: ListInboxImagesCaptured | Unset = UNSET,
    suggested: str | Unset = UNSET,
    group: int | Unset = UNSET,
    like: str | Unset = UNSET,
    words: str | Unset = UNSET,
) -> InboxImageList | Problem | None:
    """List or search an inbox's images, by default in the order of their names.

    Args:
        id (str):
        after (str | Unset):
        limit (int | Unset):
        status (ListInboxImagesStatus | Unset):
        label (str | Unset):
        name_contains (str | Unset):
        fits_no_class (bool | Unset):
        captured (ListInboxImagesCaptured | Unset):
        suggested (str | Unset):
        group (int | Unset):
        like (str | Unset):
        words (str | Unset):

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
            after=after,
            limit=limit,
            status=status,
            label=label,
            name_contains=name_contains,
            fits_no_class=fits_no_class,
            captured=captured,
            suggested=suggested,
            group=group,
            like=like,
            words=words,
        )
    ).parsed
