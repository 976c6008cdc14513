"""The examples in the README and the manual, so that tests can run them as they are written."""

import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
GUIDES = sorted((ROOT / "docs/guides").glob("*.md"))
PAGES = [ROOT / "README.md", *GUIDES, *sorted((ROOT / "docs").glob("*.md"))]


def examples(page: str, language: str) -> list[str]:
    """Return a page's code blocks in order. `language` is a regular expression, such as `sh|python`."""
    return re.findall(rf"^```(?:{language})\n(.*?)^```$", (ROOT / page).read_text(), re.MULTILINE | re.DOTALL)


def example(page: str, language: str, holding: str) -> str:
    """Return the one code block of a page that contains the text `holding`."""
    (found,) = (one for one in examples(page, language) if holding in one)
    return found
