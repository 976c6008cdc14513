"""Create a boto3 client that suits any S3-compatible server."""

import os
from typing import TYPE_CHECKING

import boto3
from botocore.config import Config

from ...errors import Invalid
from ...host.loopback import is_loopback

if TYPE_CHECKING:
    from types_boto3_s3 import S3Client


def create_client(endpoint: str | None) -> "S3Client":
    """Return a client with the credentials that the environment and the AWS files give at this moment."""
    address = endpoint or os.environ.get("AWS_ENDPOINT_URL_S3") or os.environ.get("AWS_ENDPOINT_URL") or ""
    try:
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
            proxies={} if is_loopback(address) else None,
        )
        # By itself, boto3 reads only AWS_DEFAULT_REGION.
        session = boto3.Session(region_name=os.environ.get("AWS_REGION") or None)
        return session.client("s3", endpoint_url=endpoint, config=config)
    except ValueError as error:
        message = f"The S3 settings cannot be used. {error}. An endpoint is written as https://host:port."
        raise Invalid("bad_setting", message) from None
