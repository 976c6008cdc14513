from http import HTTPStatus
from typing import Any

import httpx

from ...client import AuthenticatedClient, Client
from ...models.job_list import JobList
from ...models.list_jobs_kind import ListJobsKind
from ...models.list_jobs_status import ListJobsStatus
from ...models.problem import Problem
from ...types import UNSET, Response, Unset


def _get_kwargs(
    *,
    after: str | Unset = UNSET,
    limit: int | Unset = UNSET,
    search: str | Unset = UNSET,
    dataset: str | Unset = UNSET,
    status: ListJobsStatus | Unset = UNSET,
    kind: ListJobsKind | Unset = UNSET,
    model: str | Unset = UNSET,
    metadata: list[str] | Unset = UNSET,
) -> dict[str, Any]:

    params: dict[str, Any] = {}

    params["after"] = after

    params["limit"] = limit

    params["search"] = search

    params["dataset"] = dataset

    json_status: str | Unset = UNSET
    if not isinstance(status, Unset):
        json_status = status

    params["status"] = json_status

    json_kind: str | Unset = UNSET
    if not isinstance(kind, Unset):
        json_kind = kind

    params["kind"] = json_kind

    params["model"] = model

    json_metadata: list[str] | Unset = UNSET
    if not isinstance(metadata, Unset):
        json_metadata = metadata

    params["metadata"] = json_metadata

    params = {k: v for k, v in params.items() if v is not UNSET and v is not None}

    _kwargs: dict[str, Any] = {
        "method": "get",
        "url": "/v1/jobs",
        "params": params,
    }

    return _kwargs


def _parse_response(*, client: AuthenticatedClient | Client, response: httpx.Response) -> JobList | Problem:
    if response.status_code == 200:
        response_200 = JobList.from_dict(response.json())

        return response_200

    if response.status_code == 422:
        response_422 = Problem.from_dict(response.json())

        return response_422

    response_default = Problem.from_dict(response.json())

    return response_default


def _build_response(*, client: AuthenticatedClient | Client, response: httpx.Response) -> Response[JobList | Problem]:
    return Response(
        status_code=HTTPStatus(response.status_code),
        content=response.content,
        headers=response.headers,
        parsed=_parse_response(client=client, response=response),
    )


def sync_detailed(
    *,
    client: AuthenticatedClient | Client,
    after: str | Unset = UNSET,
    limit: int | Unset = UNSET,
    search: str | Unset = UNSET,
    dataset: str | Unset = UNSET,
    status: ListJobsStatus | Unset = UNSET,
    kind: ListJobsKind | Unset = UNSET,
    model: str | Unset = UNSET,
    metadata: list[str] | Unset = UNSET,
) -> Response[JobList | Problem]:
    """List jobs, newest first.

    Args:
        after (str | Unset):
        limit (int | Unset):
        search (str | Unset):
        dataset (str | Unset):
        status (ListJobsStatus | Unset):
        kind (ListJobsKind | Unset):
        model (str | Unset):
        metadata (list[str] | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[JobList | Problem]
    """

    kwargs = _get_kwargs(
        after=after,
        limit=limit,
        search=search,
        dataset=dataset,
        status=status,
        kind=kind,
        model=model,
        metadata=metadata,
    )

    response = client.get_httpx_client().request(
        **kwargs,
    )

    return _build_response(client=client, response=response)


def sync(
    *,
    client: AuthenticatedClient | Client,
    after: str | Unset = UNSET,
    limit: int | Unset = UNSET,
    search: str | Unset = UNSET,
    dataset: str | Unset = UNSET,
    status: ListJobsStatus | Unset = UNSET,
    kind: ListJobsKind | Unset = UNSET,
    model: str | Unset = UNSET,
    metadata: list[str] | Unset = UNSET,
) -> JobList | Problem | None:
    """List jobs, newest first.

    Args:
        after (str | Unset):
        limit (int | Unset):
        search (str | Unset):
        dataset (str | Unset):
        status (ListJobsStatus | Unset):
        kind (ListJobsKind | Unset):
        model (str | Unset):
        metadata (list[str] | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        JobList | Problem
    """

    return sync_detailed(
        client=client,
        after=after,
        limit=limit,
        search=search,
        dataset=dataset,
        status=status,
        kind=kind,
        model=model,
        metadata=metadata,
    ).parsed


async def asyncio_detailed(
    *,
    client: AuthenticatedClient | Client,
    after: str | Unset = UNSET,
    limit: int | Unset = UNSET,
    search: str | Unset = UNSET,
    dataset: str | Unset = UNSET,
    status: ListJobsStatus | Unset = UNSET,
    kind: ListJobsKind | Unset = UNSET,
    model: str | Unset = UNSET,
    metadata: list[str] | Unset = UNSET,
) -> Response[JobList | Problem]:
    """List jobs, newest first.

    Args:
        after (str | Unset):
        limit (int | Unset):
        search (str | Unset):
        dataset (str | Unset):
        status (ListJobsStatus | Unset):
        kind (ListJobsKind | Unset):
        model (str | Unset):
        metadata (list[str] | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[JobList | Problem]
    """

    kwargs = _get_kwargs(
        after=after,
        limit=limit,
        search=search,
        dataset=dataset,
        status=status,
        kind=kind,
        model=model,
        metadata=metadata,
    )

    response = await client.get_async_httpx_client().request(**kwargs)

    return _build_response(client=client, response=response)


async def asyncio(
    *,
    client: AuthenticatedClient | Client,
    after: str | Unset = UNSET,
    limit: int | Unset = UNSET,
    search: str | Unset = UNSET,
    dataset: str | Unset = UNSET,
    status: ListJobsStatus | Unset = UNSET,
    kind: ListJobsKind | Unset = UNSET,
    model: str | Unset = UNSET,
    metadata: list[str] | Unset = UNSET,
) -> JobList | Problem | None:
    """List jobs, newest first.

    Args:
        after (str | Unset):
        limit (int | Unset):
        search (str | Unset):
        dataset (str | Unset):
        status (ListJobsStatus | Unset):
        kind (ListJobsKind | Unset):
        model (str | Unset):
        metadata (list[str] | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        JobList | Problem
    """

    return (
        await asyncio_detailed(
            client=client,
            after=after,
            limit=limit,
            search=search,
            dataset=dataset,
            status=status,
            kind=kind,
            model=model,
            metadata=metadata,
        )
    ).parsed
