from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import httpx

from ...client import AuthenticatedClient, Client
from ...models.dataset_image_list import DatasetImageList
from ...models.list_dataset_images_split import (
    ListDatasetImagesSplit,
)
from ...models.problem import Problem
from ...types import UNSET, Response, Unset


def _get_kwargs(
    id: str,
    *,
    after: int | Unset = UNSET,
    limit: int | Unset = UNSET,
    label: str | Unset = UNSET,
    unlabelled: bool | Unset = UNSET,
    split: ListDatasetImagesSplit | Unset = UNSET,
    name: list[str] | Unset = UNSET,
    name_contains: str | Unset = UNSET,
    per_class: int | Unset = UNSET,
) -> dict[str, Any]:

    params: dict[str, Any] = {}

    params["after"] = after

    params["limit"] = limit

    params["label"] = label

    params["unlabelled"] = unlabelled

    json_split: str | Unset = UNSET
    if not isinstance(split, Unset):
        json_split = split

    params["split"] = json_split

    json_name: list[str] | Unset = UNSET
    if not isinstance(name, Unset):
        json_name = name

    params["name"] = json_name

    params["name_contains"] = name_contains

    params["per_class"] = per_class

    params = {k: v for k, v in params.items() if v is not UNSET and v is not None}

    _kwargs: dict[str, Any] = {
        "method": "get",
        "url": "/v1/datasets/{id}/images".format(
            id=quote(str(id), safe=""),
        ),
        "params": params,
    }

    return _kwargs


def _parse_response(*, client: AuthenticatedClient | Client, response: httpx.Response) -> DatasetImageList | Problem:
    if response.status_code == 200:
        response_200 = DatasetImageList.from_dict(response.json())

        return response_200

    if response.status_code == 422:
        response_422 = Problem.from_dict(response.json())

        return response_422

    response_default = Problem.from_dict(response.json())

    return response_default


def _build_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> Response[DatasetImageList | Problem]:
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
    after: int | Unset = UNSET,
    limit: int | Unset = UNSET,
    label: str | Unset = UNSET,
    unlabelled: bool | Unset = UNSET,
    split: ListDatasetImagesSplit | Unset = UNSET,
    name: list[str] | Unset = UNSET,
    name_contains: str | Unset = UNSET,
    per_class: int | Unset = UNSET,
) -> Response[DatasetImageList | Problem]:
    """List a ready dataset's images, by number.

    Args:
        id (str):
        after (int | Unset):
        limit (int | Unset):
        label (str | Unset):
        unlabelled (bool | Unset):
        split (ListDatasetImagesSplit | Unset):
        name (list[str] | Unset):
        name_contains (str | Unset):
        per_class (int | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[DatasetImageList | Problem]
    """

    kwargs = _get_kwargs(
        id=id,
        after=after,
        limit=limit,
        label=label,
        unlabelled=unlabelled,
        split=split,
        name=name,
        name_contains=name_contains,
        per_class=per_class,
    )

    response = client.get_httpx_client().request(
        **kwargs,
    )

    return _build_response(client=client, response=response)


def sync(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    after: int | Unset = UNSET,
    limit: int | Unset = UNSET,
    label: str | Unset = UNSET,
    unlabelled: bool | Unset = UNSET,
    split: ListDatasetImagesSplit | Unset = UNSET,
    name: list[str] | Unset = UNSET,
    name_contains: str | Unset = UNSET,
    per_class: int | Unset = UNSET,
) -> DatasetImageList | Problem | None:
    """List a ready dataset's images, by number.

    Args:
        id (str):
        after (int | Unset):
        limit (int | Unset):
        label (str | Unset):
        unlabelled (bool | Unset):
        split (ListDatasetImagesSplit | Unset):
        name (list[str] | Unset):
        name_contains (str | Unset):
        per_class (int | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        DatasetImageList | Problem
    """

    return sync_detailed(
        id=id,
        client=client,
        after=after,
        limit=limit,
        label=label,
        unlabelled=unlabelled,
        split=split,
        name=name,
        name_contains=name_contains,
        per_class=per_class,
    ).parsed


async def asyncio_detailed(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    after: int | Unset = UNSET,
    limit: int | Unset = UNSET,
    label: str | Unset = UNSET,
    unlabelled: bool | Unset = UNSET,
    split: ListDatasetImagesSplit | Unset = UNSET,
    name: list[str] | Unset = UNSET,
    name_contains: str | Unset = UNSET,
    per_class: int | Unset = UNSET,
) -> Response[DatasetImageList | Problem]:
    """List a ready dataset's images, by number.

    Args:
        id (str):
        after (int | Unset):
        limit (int | Unset):
        label (str | Unset):
        unlabelled (bool | Unset):
        split (ListDatasetImagesSplit | Unset):
        name (list[str] | Unset):
        name_contains (str | Unset):
        per_class (int | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[DatasetImageList | Problem]
    """

    kwargs = _get_kwargs(
        id=id,
        after=after,
        limit=limit,
        label=label,
        unlabelled=unlabelled,
        split=split,
        name=name,
        name_contains=name_contains,
        per_class=per_class,
    )

    response = await client.get_async_httpx_client().request(**kwargs)

    return _build_response(client=client, response=response)


async def asyncio(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    after: int | Unset = UNSET,
    limit: int | Unset = UNSET,
    label: str | Unset = UNSET,
    unlabelled: bool | Unset = UNSET,
    split: ListDatasetImagesSplit | Unset = UNSET,
    name: list[str] | Unset = UNSET,
    name_contains: str | Unset = UNSET,
    per_class: int | Unset = UNSET,
) -> DatasetImageList | Problem | None:
    """List a ready dataset's images, by number.

    Args:
        id (str):
        after (int | Unset):
        limit (int | Unset):
        label (str | Unset):
        unlabelled (bool | Unset):
        split (ListDatasetImagesSplit | Unset):
        name (list[str] | Unset):
        name_contains (str | Unset):
        per_class (int | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        DatasetImageList | Problem
    """

    return (
        await asyncio_detailed(
            id=id,
            client=client,
            after=after,
            limit=limit,
            label=label,
            unlabelled=unlabelled,
            split=split,
            name=name,
            name_contains=name_contains,
            per_class=per_class,
        )
    ).parsed
