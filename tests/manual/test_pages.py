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


@pytest.fixture(scope="session")
def offered():
    return {one for one in surface()["offered"] if "|" not in one}


def table_rows(page):
    return re.findall(r"^\| (`.*?) \|(.*)\|$", (ROOT / page).read_text(), re.MULTILINE)


def test_the_table_of_commands_lists_each_command_and_no_other(offered):
    listed = set()
    for usage, _ in table_rows("docs/cli.md"):  # such as `traindock sweeps list\|get`
        for first, seconds in re.findall(r"`(traindock [a-z-]+)(?: ([a-z\\|-]+))?", usage):
            listed |= {first, *(f"{first} {second}" for second in seconds.split("\\|") if second)}
    assert listed == {one for one in offered if one.startswith("traindock ")}


def test_the_table_of_calls_lists_each_call_of_the_client_and_no_other(offered):
    listed = set()
    for calls, meaning in table_rows("docs/sdk.md"):  # such as `sweeps.create(…)`, `.get`
        also, owner = re.findall(r"`(\w+)` has the same calls", meaning), None
        for named, call in re.findall(r"`(\w*)\.(\w+)", calls):
            owner = named or owner
            listed |= {f"client.{one}.{call}" for one in (owner, *also)}
        listed |= {f"client.{one}" for one in re.findall(r"`(\w+\.\w+)\(.*?` does the same", meaning)}
    of_the_client = {one for one in listed if one.rpartition(".")[0] in offered}
    assert of_the_client == {one for one in offered if re.fullmatch(r"client\.\w+\.\w+", one)}


@EACH_PAGE
def test_traindock_is_installed_from_a_path_and_never_by_a_name_that_a_stranger_could_own(page):
    assert not re.search(r"pip install (-\S+ )*[\"']?traindock", page.read_text())
