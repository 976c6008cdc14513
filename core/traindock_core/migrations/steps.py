"""Define the shape of a migration."""

from collections.abc import Callable
from typing import Any

Document = dict[str, Any]
Steps = dict[str, Callable[[Document], None]]  # by the kind of document
