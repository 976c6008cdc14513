"""`traindock-server doctor`: trying each operation that Traindock needs of Redis and the bucket.

It writes only keys of its own, which it removes, so it is safe beside a running service.
"""

import logging

from traindock_core.settings import Settings

from .bucket_checks import check_bucket
from .redis_checks import check_redis
from .report import Report


def examine(settings: Settings) -> bool:
    """Print a line for each check, with the mend for each that fails. Return whether Traindock can run."""
    logging.disable(logging.WARNING)  # the report says the same
    report = Report()
    print("Redis")
    redis = check_redis(settings, report)
    print("Bucket")
    check_bucket(settings, report, redis)
    print(f"{report.failures} failed." if report.failures else "Traindock can use this Redis and this bucket.")
    return not report.failures
