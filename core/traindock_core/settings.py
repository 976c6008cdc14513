"""Define every setting and its default. The setting `name` is read from the variable `TRAINDOCK_NAME`."""

import json
import math
import os
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Self, get_args

from platformdirs import user_data_path

from .errors import Invalid

# A running embedded stack leaves these files in its data folder, so that local clients and workers can find it.
STACK_FILE = "stack.json"
KEY_FILE = "api_key"

GB = 10**9
_SWITCHES = {"true": True, "1": True, "false": False, "0": False}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """These settings configure one Traindock process. docs/settings.md explains each of them."""

    api_key: str | None = field(default=None, repr=False)
    redis_url: str | None = field(default=None, repr=False)
    storage_url: str | None = None
    s3_endpoint: str | None = None
    s3_public_endpoint: str | None = None
    purge_old_versions: bool = False

    data_dir: Path = field(default_factory=lambda: user_data_path("traindock", appauthor=False))
    weights_dir: Path | None = None
    backbones: str | None = None
    lock_dir: Path = field(default_factory=lambda: Path(tempfile.gettempdir()))
    health_file: Path | None = None
    cache_gb: float = 20.0
    strict_cache: bool = False
    min_free_mb: float | None = None
    threads: int | None = None
    peer_address: str | None = None

    import_roots: str | None = None
    hub_owners: str | None = None
    hub_token: str | None = field(default=None, repr=False)
    image_hosts: str | None = None
    dataset_mirror: str | None = field(default=None, repr=False)
    stanford_cars: str | None = None

    max_archive_gb: float = 200.0
    max_expanded_gb: float = 500.0
    max_files: int = 3_000_000
    max_pixels: int = 250_000_000
    max_classes: int = 25_000
    ingest_memory_gb: float = 8.0

    predict_processes: int = 2
    predict_queue: int = 512
    predict_wait_seconds: float = 10.0
    predict_cache_gb: float = 1.5
    predict_memory_gb: float = 8.0
    predict_seconds: float = 60.0
    max_image_mb: float = 50.0
    max_model_gb: float = 2.0

    lease_seconds: float = 15.0
    max_attempts: int = 3
    checkpoint_seconds: float = 60.0
    stall_seconds: float = 900.0
    idle_wait_seconds: float = 45.0

    requests_per_second: float = 200.0
    max_streams: int = 256
    max_queued_jobs: int = 10_000

    webhook_networks: str | None = None
    webhook_retry_seconds: float = 5.0

    sweep_seconds: float = 900.0
    abandoned_hours: float = 24.0
    keep_uploads_hours: float = 72.0
    retention_days: float | None = None

    @classmethod
    def from_env(cls, environ: Mapping[str, str] = os.environ) -> Self:
        """Read the settings from environment variables. An unset or empty variable leaves the default."""
        values = {}
        for setting in fields(cls):
            name = variable(setting.name)
            if text := environ.get(name):
                kind: Any = (get_args(setting.type) or (setting.type,))[0]
                values[setting.name] = _parse(name, text, kind)
        return cls(**values)

    @property
    def cache_dir(self) -> Path:
        return self.data_dir / "cache"

    @property
    def scratch_dir(self) -> Path:
        return self.data_dir / "scratch"

    def as_env(self) -> dict[str, str]:
        """Return the environment variables that give another process these settings."""
        values = {variable(setting.name): getattr(self, setting.name) for setting in fields(self)}
        return {name: str(value) for name, value in values.items() if value is not None}

    def joined_to_stack(self, data_dir: Path) -> Self:
        """Return these settings, pointed at the embedded stack that runs from `data_dir`."""
        try:
            stack = json.loads((data_dir / STACK_FILE).read_bytes())
        except FileNotFoundError:
            raise Invalid(
                "no_stack", f"No stack is running from {data_dir}. Start one with `traindock-server up`."
            ) from None
        places = {name: stack[name] for name in ("redis_url", "storage_url", "s3_endpoint") if name in stack}
        return replace(self, data_dir=data_dir.resolve(), **places)

    def require(self, name: str, example: str) -> str:
        """Return a setting's value as text. If it is unset, raise `Invalid` and suggest `example`."""
        value = getattr(self, name)
        if value is None:
            raise Invalid("bad_setting", f"{variable(name)} is not set. Set it to {example}.")
        return str(value)


def variable(setting: str) -> str:
    """Return the name of a setting's environment variable."""
    return f"TRAINDOCK_{setting.upper()}"


def _parse(name: str, text: str, kind: Callable[[str], Any]) -> Any:
    if kind is Path:
        return Path(text).expanduser().resolve()
    if kind is str:
        return text
    if kind is bool:
        if text.lower() not in _SWITCHES:
            raise Invalid("bad_setting", f"{name} is {text!r}, but it must be true or false.")
        return _SWITCHES[text.lower()]
    try:
        if 0 < (number := kind(text)) < math.inf:
            return number
    except ValueError:
        pass
    wanted = "whole number" if kind is int else "number"
    raise Invalid("bad_setting", f"{name} is {text!r}, but it must be a positive {wanted}.")
