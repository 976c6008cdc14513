"""Editing a dataset's labels in a spreadsheet."""

import pytest
from playwright.sync_api import expect
from python_calamine import load_workbook

from tests.dashboard.gestures import PHONE, expect_nothing_cut_off, pick, press, shown_id
from traindock_core.spreadsheets import write_workbook

pytestmark = pytest.mark.extended


def test_a_workbook_is_downloaded_edited_and_saved_as_a_version(page, cluster, dataset, tmp_path):
    page.goto(f"/#/datasets/{dataset}")
    page.get_by_role("link", name="Edit in a spreadsheet").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download labels.xlsx").click()
    download.value.save_as(table := tmp_path / download.value.suggested_filename)
    rows = load_workbook(table).get_sheet_by_index(0, load_merged_cells=False).to_python()
    rows[1][1] = "1.10"
    with table.open("wb") as file:
        write_workbook(file, rows)
    pick(page, "Choose a table", table)
    expect(page.get_by_role("status")).to_have_text("labels.xlsx")
    page.set_viewport_size(PHONE)
    expect_nothing_cut_off(page)
    press(page, "Save as a new version")
    page.wait_for_url(lambda url: dataset not in url)
    version = cluster.client.datasets.get(shown_id(page)).wait(60)
    assert [one.name for one in version.images(label="1.10")] == [rows[1][0]]
