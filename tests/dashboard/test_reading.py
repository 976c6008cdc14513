"""Reading a dataset again, and adding a zip to a class. Neither needs a worker."""

import pytest
from playwright.sync_api import expect

from harness.pictures import shape, write_files
from tests.dashboard.gestures import card, forgive, pick, press, shown_id
from tests.ingesting import as_zip
from tests.versions.test_rereading import FILES

pytestmark = pytest.mark.extended


@pytest.fixture
def pets(cluster, tmp_path):
    folder = write_files(tmp_path / "pets", FILES)
    return cluster.client.datasets.upload(folder, label_column="label", split_seed=3, multi_label=False).wait(120)


def test_a_dataset_is_read_again_from_the_options_that_it_had(visit, page, cluster, pets):
    page.goto(f"/#/datasets/{pets.id}")
    expect(card(page, "How it was read")).to_contain_text("label_column: label")
    page.get_by_role("link", name="Read again with other options").click()
    expect(page.get_by_text("is kept until")).to_be_visible()
    expect(page.get_by_label("label_column")).to_have_value("label")
    page.get_by_label("label_column").fill("size")
    page.get_by_label("max_loss").fill("0.5")
    page.get_by_label("find_relatives").select_option("false")
    press(page, "Read again")
    expect(card(page, "How it was read")).to_contain_text("From the files of")
    again = cluster.client.datasets.get(shown_id(page))
    wanted = {"split_seed": 3, "max_loss": 0.5, "find_relatives": False, "task": "classification"}
    assert (again.classes, again.options.items() >= wanted.items()) == (["big", "small"], True)

    page.goto(f"/#/datasets/{pets.id}?view=read")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Delete the upload")
    expect(page.get_by_text("Its files are no longer kept")).to_be_visible()
    forgive(visit, "404")


def test_a_zip_of_loose_photos_is_added_to_a_new_class(page, pets, tmp_path):
    (archive := tmp_path / "more.zip").write_bytes(as_zip({f"x{n}.png": shape("circle", n) for n in range(3)}))
    page.goto(f"/#/datasets/{pets.id}?view=add")
    pick(page, "Choose an archive", archive)
    page.get_by_role("radio", name="The same for all").check()
    page.get_by_label("Class", exact=True).fill("c")
    press(page, "Add to a new version")
    expect(card(page, "What changed")).to_contain_text("3 images added; new classes: c")
