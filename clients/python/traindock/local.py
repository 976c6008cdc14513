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


def unused_cards(url: str) -> list[str]:
    """Return the stack's warnings about cards that it cannot use, if `url` is the stack's own address."""
    if url != stack_url():
        return []
    return list(json.loads((data_dir() / "stack.json").read_bytes()).get("unused_cards", ()))


def stack_key(url: str) -> str | None:
    """The stack's key, for the stack's own address and no other."""
    if url.rstrip("/").replace("//localhost:", "//127.0.0.1:") != stack_url():
        return None
    try:
        return (data_dir() / "api_key").read_text().strip()
    except OSError:
        return None
