"""Figures say what they were measured on, deleted things say so, and names can be read."""

import re

import pytest
from playwright.sync_api import expect

from harness.pictures import shape, shape_files, write_files
from tests.dashboard.gestures import PHONE, card, expect_nothing_cut_off, forgive, press

pytestmark = [pytest.mark.extended, pytest.mark.usefixtures("worker")]
BRIEFLY = {"batch_sizes": [1], "streams": [1], "seconds_per_point": 0.1}


@pytest.fixture(scope="module")
def namesake(cluster, tmp_path_factory):
    """Another dataset named shapes, with no test split and twelve pairs of copies."""
    pairs = {
        f"circle/IMG_20240101_1200{n:02}{end}.png": shape("circle", n) for n in range(50, 62) for end in ("", " copy")
    }
    folder = write_files(tmp_path_factory.mktemp("other") / "shapes", shape_files(20) | pairs)
    return cluster.client.datasets.upload(folder).wait(120).id


@pytest.fixture(scope="module")
def trained(cluster, dataset):
    return cluster.client.jobs.create(dataset=dataset, model="lenet5", epochs=30).wait(120)


@pytest.fixture(scope="module")
def profiled(cluster, trained):
    return cluster.client.models.profile(trained.result.model, **BRIEFLY).wait(120)


def amend(page, pattern, change):
    """Put in a real answer what cannot be brought about at will, such as a busy host."""

    def answer(route):
        found = route.fetch().json()
        change(found)
        route.fulfill(json=found)

    page.route(re.compile(pattern), answer)


def test_an_overlay_says_what_each_score_is_of_and_outlives_a_job(visit, page, cluster, trained, namesake):
    other = cluster.client.jobs.create(dataset=namesake, model="lenet5", epochs=1).wait(120)
    gone = cluster.client.jobs.create(dataset=namesake, device="mps").cancel()
    cluster.client.jobs.delete(gone.id)
    page.set_viewport_size(PHONE)
    page.goto(f"/#/overlay?id={trained.id}&id={gone.id}&id={other.id}")
    expect(page.locator(".notice")).to_contain_text([gone.id[-6:], "trained on different datasets"])
    rows = page.get_by_role("table", name="Results").locator("tbody tr")
    expect(rows).to_contain_text(["on 18 test images", f"on {other.result.images} validation images"])
    expect(rows).to_contain_text([f"shapes …{job.spec.dataset[-6:]}" for job in (trained, other)])
    expect(page.get_by_role("table", name="Differences").locator("[data-label=dataset]")).to_have_count(2)
    expect_nothing_cut_off(page)
    forgive(visit, "404")


def test_a_models_table_keeps_apart_what_was_measured_apart(visit, page, cluster, trained, profiled, namesake):
    model = trained.result.model
    job = cluster.client.models.optimize(model, precision="fp16", dataset=namesake).wait(200)
    cluster.client.models.profile(job.result.model, **BRIEFLY).wait(120)
    amend(page, r"/profiles\?", lambda found: found["data"][1]["summary"].update(busy_cores=1.5))
    amend(page, f"/jobs/{job.id}$", lambda found: found["result"]["optimization"]["validation"].update(drop=-0.067))
    amend(page, r"/models\?parent=", lambda found: found["data"][0]["optimization"]["validation"].update(drop=-0.067))
    page.set_viewport_size(PHONE)
    page.goto(f"/#/models/{model}")
    first, second = (page.get_by_role("table", name="Precisions").locator("tbody tr").nth(at) for at in (0, 1))
    expect(first).to_contain_text(f"on 18 test imagesof shapes …{trained.spec.dataset[-6:]}")
    expect(second).to_contain_text(f"validation imagesof shapes …{namesake[-6:]}")
    expect(page.get_by_text("These scores are of different images")).to_be_visible()
    expect(second).to_contain_text("6.7 points higher")
    expect(second).to_contain_text("busy host")
    expect(second).not_to_contain_text("×")
    expect(second.get_by_role("button", name="Measure again")).to_be_enabled()
    expect(page.get_by_role("list", name="Classes").get_by_role("listitem")).to_have_text(
        ["circle", "cross", "stripes"]
    )
    expect(page.locator(".heading")).to_contain_text("Trained on shapes")
    expect_nothing_cut_off(page)
    page.goto(f"/#/jobs/{job.id}")
    expect(page.locator(".figures")).to_contain_text("6.7 points higher")

    # With no test split it has a warning, which must outlast its job and any later one.
    (warning, *_) = job.result.optimization.warnings
    page.unroute_all()
    cluster.client.jobs.delete(job.id)
    cluster.client.models.optimize(model, precision="fp16", device="mps").cancel()
    page.goto(f"/#/models/{model}")
    expect(card(page, "Speed and size").get_by_text(warning.replace("`", ""))).to_contain_text("FP16:")
    expect(second.locator("[data-label='Against its parent']")).to_contain_text("on the same")
    forgive(visit, "404")


def test_a_row_whose_loss_departs_is_no_success_and_has_no_bar(page, cluster, dataset):
    comparison = cluster.client.comparisons.create(dataset=dataset, model="lenet5", steps=5).wait(120)
    amend(page, f"/comparisons/{comparison.id}$", lambda found: found["rows"][0].update(loss_departs=True))
    page.set_viewport_size(PHONE)
    page.goto(f"/#/comparisons/{comparison.id}")
    expect(page.get_by_role("table", name="Rows").locator(".status").first).to_have_text("Loss departs")
    expect(page.locator(".bars i").first).to_have_attribute("style", "width: 0%;")
    expect_nothing_cut_off(page)


def test_what_is_deleted_is_named_so_and_not_offered(visit, page, cluster, shapes, namesake):
    client = cluster.client
    dataset = client.datasets.upload(shapes, name="doomed").wait(120).id
    kept, lost = (client.jobs.create(dataset=dataset, model="lenet5", epochs=1).wait(120) for _ in "ab")
    client.datasets.delete(dataset)
    client.models.delete(lost.result.model)
    client.jobs.delete(kept.id)

    page.goto(f"/#/jobs/{lost.id}")
    expect(page.locator(".heading")).to_contain_text(re.compile("on a deleted dataset.*Its model is a deleted model"))
    expect(page.locator(".heading a")).to_have_count(0)
    page.goto(f"/#/models/{kept.result.model}")
    expect(page.locator(".heading")).to_contain_text(re.compile("on a deleted dataset.*by a deleted job"))
    expect(card(page, "Speed and size")).to_contain_text("own dataset has been deleted")
    expect(page.get_by_role("button", name="Optimize to INT8")).to_be_disabled()
    page.get_by_label("A dataset to optimize it on").select_option(namesake)
    with page.expect_response("**/optimize") as answer:
        press(page, "Optimize to INT8")
    assert answer.value.json()["spec"]["dataset"] == namesake
    client.jobs.get(answer.value.json()["id"]).cancel()
    for path in (f"datasets/{dataset}", f"?dataset={dataset}", f"jobs/{kept.id}", f"models/{lost.result.model}"):
        page.goto("about:blank")
        page.goto(f"/#/{path}")
        expect(page.locator(".empty", has_text="has been deleted").get_by_role("link")).to_be_visible()
    forgive(visit, "404")


def test_deleting_a_profile_says_what_goes_with_it(page, profiled):
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.goto(f"/#/jobs/{profiled.id}")
    press(page, "Delete")
    assert "loses the speed" in asked[0]


def test_copies_and_datasets_of_one_name_can_be_told_apart(page, dataset, namesake):
    page.set_viewport_size(PHONE)
    page.goto(f"/#/datasets/{namesake}")
    copies = page.locator(".warning", has_text="copies of others")
    expect(copies.locator(".groups > div")).to_have_count(12)
    expect(copies).to_contain_text("circle/IMG_20240101_120061 copy.png")
    expect_nothing_cut_off(page)
    page.goto("/#/start")
    for id, images in ((dataset, 78), (namesake, 84)):
        expect(page.locator(f"option[value={id}]")).to_have_text(re.compile(f"shapes · {images} images.*{id[-6:]}"))


def test_the_filter_finds_a_part_of_a_backbones_name(visit, page, cluster, dataset, trained):
    for model in ("resnet18", "resnet50"):
        cluster.client.jobs.create(dataset=dataset, model=model, device="mps")
    page.goto("/#/jobs")
    page.get_by_label("Search").press_sequentially("train ResNet")
    expect(page.get_by_role("table", name="Jobs").get_by_role("link", name="Train")).to_have_text(
        ["Train resnet50", "Train resnet18"]
    )
    forgive(visit, "404")  # other jobs in the list may have lost their dataset
