"""What the dashboard says of a typed name is what the new version does with it."""

import pytest
from playwright.sync_api import expect

from tests.dashboard.gestures import card, press


@pytest.mark.extended
def test_a_typed_name_does_what_its_preview_says(page, cluster, shapes):
    page.goto(f"/#/datasets/{cluster.client.datasets.upload(shapes).wait(120).id}?class=cross")
    page.get_by_text("Rename this class").click()
    page.get_by_label("New name").fill("Circle")
    expect(page.get_by_text("It will stay apart from “circle”.")).to_be_visible()
    page.get_by_label("New name").fill("circle")
    expect(page.get_by_text("“cross” will be merged into “circle”.")).to_be_visible()
    press(page, "Save as a new version")
    expect(card(page, "What changed")).to_contain_text("“cross” merged into “circle”")

    page.locator(".classes").get_by_text("stripes").click()
    page.locator(".gallery").get_by_role("checkbox").first.check()
    page.get_by_label("Class", exact=True).fill("CIRCLE_")
    expect(page.get_by_text("“CIRCLE_” means the class “circle”.")).to_be_visible()
    page.get_by_label("Class", exact=True).fill("cross")
    expect(page.get_by_text("“cross” will be a new class.")).to_be_visible()
    press(page, "Relabel")
    expect(card(page, "What changed")).to_contain_text("1 relabelled; new classes: cross")
