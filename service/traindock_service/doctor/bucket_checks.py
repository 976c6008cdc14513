"""The doctor's checks of the bucket."""

import os
from contextlib import suppress
from functools import partial

from redis import Redis

from traindock_core.errors import NotFound, TraindockError
from traindock_core.host.disk_space import require_room
from traindock_core.settings import Settings
from traindock_core.store.bucket_identity import BucketIdentity, refuse_foreign_files
from traindock_core.store.storage import Storage, open_storage
from traindock_core.store.storage.ownership import new_probe_key
from traindock_core.store.storage.s3 import SMALLEST_PART_BYTES, UNFINISHED_WRITES_STAY, VERSIONS_STAY, S3Storage

from .report import Report, expect

_CREDENTIALS = "Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY to a valid pair, or give credentials in another way."
# By a word in the error.
_MENDS = {
    "Unable to locate credentials": _CREDENTIALS,
    "InvalidAccessKeyId": _CREDENTIALS,
    "SignatureDoesNotMatch": _CREDENTIALS,
    "ExpiredToken": "Renew the credentials.",
    "AuthorizationHeaderMalformed": "Set AWS_REGION to the bucket's region.",
    "PermanentRedirect": "Set AWS_REGION to the bucket's region.",
    "RequestTimeTooSkewed": "Correct this machine's clock.",
    "CERTIFICATE_VERIFY_FAILED": "For a private CA, set AWS_CA_BUNDLE to its certificate's file.",
    "WRONG_VERSION_NUMBER": "The server has no TLS. Begin TRAINDOCK_S3_ENDPOINT with http://.",
    "proxy": "Check http_proxy and https_proxy, or add the server to no_proxy.",
    "endpoint URL": "Check TRAINDOCK_S3_ENDPOINT, and that the server is running.",
    "Permission denied": "Let the user that runs Traindock write to the folder.",
}


def check_bucket(settings: Settings, report: Report, redis: Redis | None) -> None:
    """Run the checks. Those that need an earlier one are left out if it fails."""
    storage = None
    with report.check("reach and list it", _needing("s3:ListBucket")):
        candidate = open_storage(settings)
        candidate.check()
        storage = candidate
    if storage is None:
        return
    rights = _needing("s3:GetObject and s3:ListBucket")
    with report.check("a missing object is reported as missing", rights), suppress(NotFound):
        expect(next(storage.read(new_probe_key()), b""), "NoSuchKey")
    with report.check("nobody else's files lie under Traindock's names", _needing("s3:GetObject")):
        refuse_foreign_files(storage, settings)
    if redis:
        with report.check("it is the bucket whose records Redis holds", _needing("s3:GetObject")):
            BucketIdentity(redis, storage, settings).check()
    _check_objects(storage, report)
    with report.check("there is room in the data folder"):
        require_room(settings.data_dir, settings.min_free_mb)


def _check_objects(storage: Storage, report: Report) -> None:
    contents = {"write an object": b"0123456789", "write a large object": os.urandom(SMALLEST_PART_BYTES + 1)}
    written = {}
    for name, content in contents.items():
        with report.check(name, _needing("s3:PutObject")):
            storage.write(key := new_probe_key(), content)
            written[key] = content
    if not written:
        return
    with report.check("read them, whole and in part", _needing("s3:GetObject")):
        for key, content in written.items():
            expect(b"".join(storage.read(key)), content)
            expect(b"".join(storage.read(key, 2, 5)), content[2:5])
    with report.check("see them in a listing at once", _needing("s3:ListBucket")):
        expect([entry.key for key in written for entry in storage.list(key)], list(written))
    with report.check("delete them", _needing("s3:DeleteObject")):
        for key in written:
            storage.delete(key)
            expect(list(storage.list(key)), [])
    if isinstance(storage, S3Storage):
        with suppress(TraindockError):
            list(storage.drop_unfinished_writes(before=0))
        clean_ups = {"unfinished writes can be cleared": UNFINISHED_WRITES_STAY}
        if storage.purge_old_versions:
            clean_ups["deleted objects leave no old versions"] = VERSIONS_STAY
        for name, warning in clean_ups.items():
            report.advise(name, warning if warning in storage.warnings else None)


def _needing(actions: str) -> "partial[str]":
    return partial(_mend, actions)


def _mend(actions: str, error: Exception) -> str:
    mends = _MENDS | {"AccessDenied": f"Allow {actions} in the policy of these credentials."}
    return next((mend for word, mend in mends.items() if word in str(error)), "")
