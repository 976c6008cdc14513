import re
from dataclasses import fields

import pytest

from harness.manual import PAGES, ROOT
from harness.surface import surface
from traindock_core.settings import Settings

EACH_PAGE = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@EACH_PAGE
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), anchor


def test_the_readme_lists_every_page():
    paths = [page.relative_to(ROOT).as_posix() for page in PAGES[1:]]
    assert [path for path in paths if f"({path})" not in PAGES[0].read_text()] == []


def test_every_setting_is_documented():
    manual = (ROOT / "docs/settings.md").read_text()
    assert [one.name for one in fields(Settings) if not re.search(rf"`(TRAINDOCK_)?{one.name.upper()}`", manual)] == []


def test_every_command_and_call_is_on_its_page():
    offered = [one.split(".") if "." in one else one.split() for one in surface()["offered"] if "|" not in one]
    cli, sdk = ((ROOT / "docs" / name).read_text() for name in ("cli.md", "sdk.md"))
    assert [words for words in offered if words[0] == "traindock" and not re.search(rf"\b{words[-1]}\b", cli)] == []
    assert [words for words in offered if words[0] == "client" and f"{words[-1]}" not in sdk] == []


@EACH_PAGE
def test_traindock_is_installed_from_a_path_and_never_by_a_name_that_a_stranger_could_own(page):
    assert not re.search(r"pip install (-\S+ )*[\"']?traindock", page.read_text())
