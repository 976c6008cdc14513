"""Detect that a device has left an operation to the CPU.

DirectML, MPS and XPU say so only in a warning. Some come through Python and some straight from C++, so they are looked
for in what a job prints.
"""

import re

_NAMED = re.compile(
    r"The operator '([\w:.]+?)(?:'.*|\s*)on the \w+ backend (?:and will fall|is falling) back to run on the CPU"
)


def parse_cpu_fallback(line: str) -> str | None:
    """Return the name of the operation that a printed line says fell back to the CPU, or None."""
    if match := _NAMED.search(line):
        return match[1]
    return "an unnamed operation" if "fallback from XPU to CPU" in line else None
