"""Refusals for datasets that are past one of the operator's limits."""

from traindock_core.errors import TooLarge
from traindock_core.settings import GB, Settings, variable


def past_limit(settings: Settings, setting: str, what: str) -> TooLarge:
    return TooLarge("limit_exceeded", f"{what}, and {variable(setting)} is {getattr(settings, setting):,}.")


def check_size(settings: Settings, *, files: int, expanded_bytes: int) -> None:
    if files > settings.max_files:
        raise past_limit(settings, "max_files", f"The dataset has at least {files:,} files")
    if expanded_bytes > settings.max_expanded_gb * GB:
        raise past_limit(settings, "max_expanded_gb", f"The dataset expands to at least {expanded_bytes / GB:.3g} GB")
