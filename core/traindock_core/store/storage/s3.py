"""Use any S3-compatible server as the bucket."""

import base64
import hashlib
import logging
import math
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from io import BytesIO
from itertools import chain
from typing import TYPE_CHECKING, Any

from boto3.exceptions import Boto3Error
from botocore.exceptions import BotoCoreError, ClientError, NoCredentialsError
from botocore.response import StreamingBody

from ...errors import DISK_FULL, NotFound, Unavailable
from .interface import CHUNK, Entry, Readable
from .ownership import is_own
from .s3_client import create_client

if TYPE_CHECKING:
    from types_boto3_s3 import S3Client

log = logging.getLogger(__name__)

SMALLEST_PART_BYTES = 8 << 20
_MOST_PARTS = 10_000
_LINK_SECONDS = 900
_FULL = ("XMinioStorageFull", "XMinioAdminBucketQuotaExceeded", "QuotaExceeded", "InsufficientStorage")
_EXPIRED = ("ExpiredToken", "InvalidToken", "TokenRefreshRequired")  # other bad credentials are answered with 403

VERSIONS_STAY = (
    "The bucket keeps old versions of what is deleted, though TRAINDOCK_PURGE_OLD_VERSIONS is set. Allow "
    "s3:ListBucketVersions and s3:DeleteObjectVersion, or give it a lifecycle rule that expires noncurrent versions. "
    "Under Object Lock, only that rule helps, once a version's retention has ended."
)
UNFINISHED_WRITES_STAY = (
    "The parts of a write that was cut off stay in the bucket. Allow s3:ListBucketMultipartUploads and "
    "s3:AbortMultipartUpload, or give it a lifecycle rule that aborts incomplete multipart uploads."
)


class S3Storage:
    """This `Storage` keeps its objects under one prefix of an S3 bucket."""

    def __init__(
        self, url: str, endpoint: str | None, public_endpoint: str | None = None, *, purge_old_versions: bool = False
    ) -> None:
        self.purge_old_versions = purge_old_versions
        self.warnings: set[str] = set()  # about clean-ups that the server has refused
        self._bucket, _, prefix = url.removeprefix("s3://").partition("/")
        self._prefix = prefix.strip("/") + "/" if prefix.strip("/") else ""
        self._endpoint, self._public_endpoint = endpoint, public_endpoint
        self._clients: dict[str | None, S3Client] = {}
        with suppress(BotoCoreError):  # a bad endpoint is refused now, but credentials may come later
            for one in {endpoint, public_endpoint or endpoint}:
                self._client_for(one)

    def write(self, key: str, content: bytes | Readable, *, max_bytes: int = 0) -> None:
        """Store an object with one request, or with a multipart upload if it is large."""
        stream = BytesIO(content) if isinstance(content, bytes) else content
        # Cloudflare R2 wants every part but the last to be of one size.
        part_size = max(SMALLEST_PART_BYTES, math.ceil(max_bytes / _MOST_PARTS))
        first = _read_fully(stream, part_size)
        with self._translating_errors(key):
            if len(first) < part_size:
                self._client.put_object(**self._object(key), **_body(first))
            else:
                self._write_parts(key, chain([first], iter(lambda: _read_fully(stream, part_size), b"")))

    def read(self, key: str, start: int = 0, stop: int | None = None) -> Iterator[bytes]:
        """Return an object's bytes from `start` up to `stop`, in chunks."""
        request = self._object(key)
        if start or stop is not None:
            request["Range"] = f"bytes={start}-{'' if stop is None else stop - 1}"
        with self._translating_errors(key):
            return self._chunks(key, self._client.get_object(**request)["Body"])

    def list(self, prefix: str) -> Iterator[Entry]:
        """List the objects whose keys start with the prefix, without folder markers."""
        with self._translating_errors(prefix):
            for key, item in self._listed("list_objects_v2", prefix, "Contents"):
                if not key.endswith("/"):  # consoles and some servers list folders as objects
                    yield Entry(key, item["Size"], item["LastModified"].timestamp())

    def delete(self, key: str) -> None:
        """Remove Traindock's own object, or all under a key that ends in a slash.

        A versioned bucket keeps their old versions, which may be its owner's only backup, unless it is to purge them.
        """
        is_prefix = key.endswith("/")
        keys = [entry.key for entry in self.list(key)] if is_prefix else [key]
        # One request for each: older MinIO and Google Cloud Storage refuse the DeleteObjects that boto3 sends.
        with self._translating_errors(key), ThreadPoolExecutor(8) as pool:
            versioned = any([*pool.map(self._delete_object, filter(is_own, keys))])
            # Each check of readiness writes a probe, which holds no data. Their versions would only pile up.
            purges = self.purge_old_versions or key.startswith("probes/")
            if purges and (versioned or (is_prefix and not keys)):  # an earlier try may have only hidden them
                with self._unless_refused(VERSIONS_STAY if versioned and self.purge_old_versions else None):
                    self._delete_versions(key)

    def drop_unfinished_writes(self, before: float) -> Iterator[str]:
        """Abort Traindock's multipart uploads that began before `before`, and yield their keys."""
        with self._translating_errors(""), self._unless_refused(UNFINISHED_WRITES_STAY):
            for key, upload in self._listed("list_multipart_uploads", "", "Uploads"):
                # SeaweedFS states no time, and clears its own.
                if is_own(key) and "Initiated" in upload and upload["Initiated"].timestamp() < before:
                    with suppress(self._client.exceptions.NoSuchUpload):
                        self._client.abort_multipart_upload(**self._object(key), UploadId=upload["UploadId"])
                        yield key

    def download_url(self, key: str, file_name: str) -> str | None:
        """Return a presigned link, or None if no public endpoint is set."""
        if self._public_endpoint is None:
            return None
        request = self._object(key) | {"ResponseContentDisposition": f'attachment; filename="{file_name}"'}
        with self._translating_errors(key):
            # A signature covers the host, so links are signed for the address that their users will call.
            signer = self._client_for(self._public_endpoint)
            return signer.generate_presigned_url("get_object", request, ExpiresIn=_LINK_SECONDS)

    def create(self) -> None:
        """Create the bucket if it is missing, and check that it can be used."""
        with self._translating_errors(""):
            client = self._client
            try:  # first, so that a bucket that exists needs no right to make one
                client.list_objects_v2(Bucket=self._bucket, Prefix=self._prefix, MaxKeys=1)
            except client.exceptions.NoSuchBucket:
                region = client.meta.region_name
                # Amazon refuses to be told its first region.
                where: Any = {"CreateBucketConfiguration": {"LocationConstraint": region}}
                with suppress(client.exceptions.BucketAlreadyOwnedByYou, client.exceptions.BucketAlreadyExists):
                    client.create_bucket(Bucket=self._bucket, **{} if region in ("us-east-1", "aws-global") else where)
        self.check()  # it may be somebody else's

    def check(self) -> None:
        """Raise `Unavailable` unless the bucket can be listed."""
        with self._translating_errors(""):
            self._client.list_objects_v2(Bucket=self._bucket, Prefix=self._prefix, MaxKeys=1)

    def require_room(self) -> None:
        """Do nothing, as an S3 server tells that it is full only by refusing a write."""

    @property
    def _client(self) -> "S3Client":
        return self._client_for(self._endpoint)

    def _client_for(self, endpoint: str | None) -> "S3Client":
        return self._clients.get(endpoint) or self._clients.setdefault(endpoint, create_client(endpoint))

    def _write_parts(self, key: str, parts: Iterable[bytes]) -> None:
        upload = self._object(key)
        upload["UploadId"] = self._client.create_multipart_upload(**upload)["UploadId"]
        try:
            done: Any = [
                {"PartNumber": n, "ETag": self._client.upload_part(**upload, PartNumber=n, **_body(part))["ETag"]}
                for n, part in enumerate(parts, 1)
            ]
            self._client.complete_multipart_upload(**upload, MultipartUpload={"Parts": done})
        except BaseException:
            with suppress(ClientError, BotoCoreError):  # a failed abort would hide the first error
                self._client.abort_multipart_upload(**upload)
            raise

    def _delete_object(self, key: str) -> bool:
        """Delete an object, and return whether the bucket has only hidden it behind a delete marker."""
        with suppress(self._client.exceptions.NoSuchKey):  # Google Cloud Storage's answer for an absent one
            return self._client.delete_object(**self._object(key)).get("DeleteMarker", False)
        return False

    def _delete_versions(self, key: str) -> None:
        # Markers go last, so that no version comes back to life if this is cut off.
        for field in ("Versions", "DeleteMarkers"):
            for found, version in [*self._listed("list_object_versions", key, field)]:
                if is_own(found) and (found == key or key.endswith("/")):
                    self._client.delete_object(**self._object(found), VersionId=version["VersionId"])

    def _listed(self, operation: Any, prefix: str, field: str) -> Iterator[tuple[str, Any]]:
        for page in self._client.get_paginator(operation).paginate(Bucket=self._bucket, Prefix=self._prefix + prefix):
            yield from ((item["Key"].removeprefix(self._prefix), item) for item in page.get(field, ()))

    def _object(self, key: str) -> dict[str, Any]:
        return {"Bucket": self._bucket, "Key": self._prefix + key}

    def _chunks(self, key: str, body: StreamingBody) -> Iterator[bytes]:
        with self._translating_errors(key), closing(body):
            yield from body.iter_chunks(CHUNK)

    @contextmanager
    def _unless_refused(self, warning: str | None) -> Iterator[None]:
        """Skip a clean-up that the policy forbids or the server lacks, and warn of that once."""
        try:
            yield
        except ClientError as error:
            if _status(error) not in (400, 403, 405, 501):
                raise
            if warning and warning not in self.warnings:
                self.warnings.add(warning)
                log.warning("%s The server said: %s", warning, error)

    @contextmanager
    def _translating_errors(self, key: str) -> Iterator[None]:
        try:
            yield
        except ClientError as error:
            code = error.response.get("Error", {}).get("Code")
            if code == "NoSuchKey":
                raise NotFound(f"The storage has no object {key}.") from None
            if code == "NoSuchBucket":
                raise self._unavailable("it does not exist. `traindock-server make-bucket` makes it.") from error
            if code in _FULL:
                raise Unavailable(DISK_FULL, f"The bucket {self._bucket} is full: {error}") from error
            if _status(error) == 403 or code in _EXPIRED:
                self._clients = {}  # a client reads its credentials only once, and they may have been replaced
            raise self._unavailable(error) from error
        except (BotoCoreError, Boto3Error) as error:
            if isinstance(error, NoCredentialsError):
                self._clients = {}
            raise self._unavailable(error) from error

    def _unavailable(self, cause: object) -> Unavailable:
        return Unavailable("storage_unavailable", f"The bucket {self._bucket} cannot be used: {cause}")


def _body(content: bytes) -> dict[str, Any]:
    """Return a write's body with its checksum, which Object Lock requires. MD5 is the one that all servers know."""
    digest = hashlib.md5(content, usedforsecurity=False).digest()
    return {"Body": content, "ContentMD5": base64.b64encode(digest).decode()}


def _status(error: ClientError) -> int | None:
    return error.response.get("ResponseMetadata", {}).get("HTTPStatusCode")


def _read_fully(stream: Readable, size: int) -> bytes:
    chunks = []
    while size and (chunk := stream.read(min(size, CHUNK))):
        chunks.append(chunk)
        size -= len(chunk)
    return b"".join(chunks)
