"""The embedded stack, as `./run up` starts it."""

import json
import sys
from collections.abc import Mapping
from pathlib import Path

from .servers import Process, until


class EmbeddedStack(Process):
    def __init__(self, data_dir: Path, *options: str, env: Mapping[str, str] | None = None) -> None:
        command = [sys.executable, "-m", "traindock_service", "up", "--port", "0", "--data-dir", str(data_dir)]
        super().__init__([*command, *options], data_dir.parent / "up.log", env)
        until(lambda: (data_dir / "stack.json").exists() or self.popen.poll() is not None, 200)
        assert self.popen.poll() is None, self.log.read_text()
        published = json.loads((data_dir / "stack.json").read_text())
        self.url: str = published["url"]
        self.redis_url: str = published["redis_url"]
