"""A container's health check. A keeper or a worker keeps a file fresh, and the API answers /readyz."""

import http.client
import os
import sys
import time
from pathlib import Path

STALE_SECONDS = 15


def complaint() -> str | None:
    if (file := Path(os.environ["TRAINDOCK_HEALTH_FILE"])).exists():
        age = time.time() - file.stat().st_mtime
        return f"It has not been able to use Redis or the bucket for {age:.0f} s." if age > STALE_SECONDS else None
    api = http.client.HTTPConnection("127.0.0.1", 8722, timeout=20)
    try:
        api.request("GET", "/readyz")
        answer = api.getresponse()
    except OSError:
        return "It is not up yet."
    return None if answer.status == 200 else answer.read().decode()


if __name__ == "__main__":
    sys.exit(complaint())
