"""The examples in the README and the manual, so that tests can run them as they are written."""

import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page: str, language: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```$", (ROOT / page).read_text(), re.MULTILINE | re.DOTALL)


def example(page: str, language: str, holding: str) -> str:
    (found,) = (one for one in examples(page, language) if holding in one)
    return found
