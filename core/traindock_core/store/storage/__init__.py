"""Access the bucket, which is S3 or a local folder, through one small interface."""

from pathlib import Path

from ...errors import Invalid
from ...settings import Settings
from .folder import FolderStorage
from .interface import Entry, Readable, Storage

__all__ = ["Entry", "Readable", "Storage", "open_storage"]


def open_storage(settings: Settings) -> Storage:
    """Return the storage that TRAINDOCK_STORAGE_URL names."""
    url = settings.require("storage_url", "s3://bucket/prefix or a folder")
    if url.startswith("s3://"):
        from .s3 import S3Storage  # boto3 takes a noticeable time to import

        return S3Storage(
            url, settings.s3_endpoint, settings.s3_public_endpoint, purge_old_versions=settings.purge_old_versions
        )
    if "://" in url:
        raise Invalid("bad_setting", f"TRAINDOCK_STORAGE_URL is {url!r}; use s3://bucket/prefix or a folder.")
    return FolderStorage(Path(url).expanduser().resolve(), settings.min_free_mb)
