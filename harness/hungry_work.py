"""Work that takes memory. `python -m harness.hungry_work ORDER` supervises it, and prints how it ended."""

import mmap
import os
import sys
import tempfile
import time
from pathlib import Path

from traindock_core.errors import TraindockError
from traindock_core.process.handlers import Handler
from traindock_core.process.messages import Send
from traindock_core.process.supervision import ChildSupervisor
from traindock_core.settings import Settings

_MB = 10**6


def run(order: str, send: Send) -> str:
    """Follow steps such as `hold=300 share=2`. Sizes are in MB."""
    held = []
    for step in order.split():
        match step.split("="):
            case ["hold", size]:  # as fast as the kernel can give it, in huge pages
                held.append(pages := mmap.mmap(-1, int(size) * _MB, flags=mmap.MAP_PRIVATE))
                pages.madvise(mmap.MADV_HUGEPAGE)
                pages[:: mmap.PAGESIZE] = bytes(len(range(0, len(pages), mmap.PAGESIZE)))
            case ["write", size]:
                with tempfile.TemporaryFile(dir="/var/tmp") as file:  # /tmp may be in memory
                    file.writelines(bytes(_MB) for _ in range(int(size)))
                    time.sleep(0.2)
            case ["share", forks]:
                for _ in range(int(forks)):
                    if not os.fork():
                        time.sleep(0.5)
                        os._exit(0)
                os.wait()
            case ["touch", path]:
                Path(path).touch()
            case ["await", path]:
                while not Path(path).exists():
                    time.sleep(0.02)
    return "finished"


if __name__ == "__main__":
    handler = Handler("harness.hungry_work:run", str)
    try:
        print(ChildSupervisor(handler, Settings(), forks=True).run(handler, sys.argv[1]))
    except TraindockError as error:
        print(error.code, error.message)
