"""Move a project from Azure Custom Vision to Traindock."""

from .migration import Migration, migrate

__all__ = ["Migration", "migrate"]
