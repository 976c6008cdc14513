"""Finding an embedded stack on this machine."""

import json
import os
from pathlib import Path

from platformdirs import user_data_path


def data_dir() -> Path:
    chosen = os.environ.get("TRAINDOCK_DATA_DIR")
    return Path(chosen).expanduser() if chosen else user_data_path("traindock", appauthor=False)


def stack_url() -> str | None:
    try:
        return str(json.loads((data_dir() / "stack.json").read_bytes())["url"])
    except (OSError, ValueError, KeyError, TypeError):
        return None


def stack_key(url: str) -> str | None:
    """The stack's key, for the stack's own address and no other."""
    if url.rstrip("/").replace("//localhost:", "//127.0.0.1:") != stack_url():
        return None
    try:
        return (data_dir() / "api_key").read_text().strip()
    except OSError:
        return None
