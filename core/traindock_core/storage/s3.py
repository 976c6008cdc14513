"""Any S3-compatible server as the bucket."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from io import BytesIO
from itertools import islice
from typing import TYPE_CHECKING, Any

import boto3
from boto3.exceptions import Boto3Error
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from botocore.response import StreamingBody

from ..errors import NotFound, Unavailable
from .interface import CHUNK, Entry, Readable

if TYPE_CHECKING:
    from types_boto3_s3 import S3Client

_LINK_SECONDS = 900
_DELETE_BATCH = 1000
_FIRST_PART_BYTES = 8 << 20


class S3Storage:
    def __init__(self, url: str, endpoint: str | None, public_endpoint: str | None = None) -> None:
        self._bucket, _, prefix = url.removeprefix("s3://").partition("/")
        self._prefix = prefix.strip("/") + "/" if prefix.strip("/") else ""
        self._client = _client(endpoint)
        # A signature covers the host, so links are signed for the address that their users will call.
        self._signer = _client(public_endpoint) if public_endpoint else None

    def write(self, key: str, content: bytes | Readable) -> None:
        stream = BytesIO(content) if isinstance(content, bytes) else content
        first = _read_fully(stream, _FIRST_PART_BYTES)
        with self._translated(key):
            if len(first) < _FIRST_PART_BYTES:
                self._client.put_object(**self._object(key), Body=first)
            else:
                self._write_parts(key, _parts(first, stream))

    def read(self, key: str, start: int = 0, stop: int | None = None) -> Iterator[bytes]:
        request = self._object(key)
        if start or stop is not None:
            request["Range"] = f"bytes={start}-{'' if stop is None else stop - 1}"
        with self._translated(key):
            return self._chunks(key, self._client.get_object(**request)["Body"])

    def list(self, prefix: str) -> Iterator[Entry]:
        paginator = self._client.get_paginator("list_objects_v2")
        with self._translated(prefix):
            for page in paginator.paginate(Bucket=self._bucket, Prefix=self._prefix + prefix):
                for item in page.get("Contents", ()):
                    if not item["Key"].endswith("/"):  # consoles and some servers list folders as objects
                        key = item["Key"].removeprefix(self._prefix)
                        yield Entry(key, item["Size"], item["LastModified"].timestamp())

    def delete(self, key: str) -> None:
        keys = (entry.key for entry in self.list(key)) if key.endswith("/") else iter([key])
        with self._translated(key):
            while batch := list(islice(keys, _DELETE_BATCH)):
                answer = self._client.delete_objects(
                    Bucket=self._bucket, Delete={"Objects": [{"Key": self._prefix + one} for one in batch]}
                )
                if errors := answer.get("Errors"):
                    raise self._unavailable(f"{errors[0].get('Key')}: {errors[0].get('Message')}")

    def drop_unfinished_writes(self, before: float) -> None:
        with self._translated(""):
            for page in self._client.get_paginator("list_multipart_uploads").paginate(
                Bucket=self._bucket, Prefix=self._prefix
            ):
                for one in page.get("Uploads", ()):
                    # SeaweedFS states no time, and clears its own.
                    if "Initiated" in one and one["Initiated"].timestamp() < before:
                        self._client.abort_multipart_upload(
                            Bucket=self._bucket, Key=one["Key"], UploadId=one["UploadId"]
                        )

    def download_url(self, key: str, file_name: str) -> str | None:
        if self._signer is None:
            return None
        request = self._object(key) | {"ResponseContentDisposition": f'attachment; filename="{file_name}"'}
        return self._signer.generate_presigned_url("get_object", request, ExpiresIn=_LINK_SECONDS)

    def create(self) -> None:
        region = self._client.meta.region_name
        # Amazon refuses to be told its first region.
        where: Any = {} if region in ("us-east-1", "aws-global") else {"LocationConstraint": region}
        there = self._client.exceptions.BucketAlreadyOwnedByYou, self._client.exceptions.BucketAlreadyExists
        with self._translated(""), suppress(*there):
            self._client.create_bucket(Bucket=self._bucket, **({"CreateBucketConfiguration": where} if where else {}))
        self.check()  # it may be somebody else's

    def check(self) -> None:
        with self._translated(""):
            self._client.list_objects_v2(Bucket=self._bucket, Prefix=self._prefix, MaxKeys=1)

    def _write_parts(self, key: str, parts: Iterable[bytes]) -> None:
        upload = self._object(key)
        upload["UploadId"] = self._client.create_multipart_upload(**upload)["UploadId"]
        try:
            done: Any = [
                {"PartNumber": n, "ETag": self._client.upload_part(**upload, PartNumber=n, Body=part)["ETag"]}
                for n, part in enumerate(parts, 1)
            ]
            self._client.complete_multipart_upload(**upload, MultipartUpload={"Parts": done})
        except BaseException:
            self._client.abort_multipart_upload(**upload)
            raise

    def _object(self, key: str) -> dict[str, Any]:
        return {"Bucket": self._bucket, "Key": self._prefix + key}

    def _chunks(self, key: str, body: StreamingBody) -> Iterator[bytes]:
        with self._translated(key), closing(body):
            yield from body.iter_chunks(CHUNK)

    @contextmanager
    def _translated(self, key: str) -> Iterator[None]:
        try:
            yield
        except ClientError as error:
            code = error.response.get("Error", {}).get("Code")
            if code == "NoSuchKey":
                raise NotFound(f"The storage has no object {key}.") from None
            if code == "NoSuchBucket":
                raise self._unavailable("it does not exist. `traindock-server make-bucket` makes it.") from error
            raise self._unavailable(error) from error
        except (BotoCoreError, Boto3Error) as error:
            raise self._unavailable(error) from error

    def _unavailable(self, cause: object) -> Unavailable:
        return Unavailable("storage_unavailable", f"The bucket {self._bucket} cannot be used: {cause}")


def _client(endpoint: str | None) -> "S3Client":
    config = Config(
        signature_version="s3v4",
        s3={"addressing_style": "path" if endpoint else "auto"},
        # Few servers but Amazon's accept the trailing checksums that boto3 sends by default.
        request_checksum_calculation="when_required",
        response_checksum_validation="when_required",
        connect_timeout=3,
        read_timeout=30,
        retries={"mode": "standard", "total_max_attempts": 2},
        max_pool_connections=64,
    )
    return boto3.Session().client("s3", endpoint_url=endpoint, config=config)


def _parts(first: bytes, rest: Readable) -> Iterator[bytes]:
    """The length is not known and S3 allows 10,000 parts, so they double every thousand."""
    part, count = first, 0
    while part:
        yield part
        count += 1
        part = _read_fully(rest, _FIRST_PART_BYTES << (count // 1000))


def _read_fully(stream: Readable, size: int) -> bytes:
    chunks = []
    while size and (chunk := stream.read(min(size, CHUNK))):
        chunks.append(chunk)
        size -= len(chunk)
    return b"".join(chunks)
