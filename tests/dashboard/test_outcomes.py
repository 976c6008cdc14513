"""What the pages say of finished jobs, comparisons and promotions. The tests play the workers' part."""

from dataclasses import replace
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests import records
from tests.api.test_comparisons import end
from tests.dashboard.gestures import PHONE, card, expect_nothing_cut_off, forgive, press, shown_id
from traindock_core.entities import DatasetContents, Evidence, Job, Model
from traindock_core.entities.jobs import DeviceWait
from traindock_core.kinds import ExportSpec, ShipSpec
from traindock_core.kinds.export import ExportedFile, ExportResult
from traindock_core.kinds.promote import PromoteResult
from traindock_core.process.handlers import Outcome
from traindock_core.scheduling import lifecycle
from traindock_core.settings import Settings
from traindock_core.store.backend import Backend
from traindock_core.store.ids import new_id

pytestmark = pytest.mark.extended


@pytest.fixture(scope="module")
def backend(cluster):
    return Backend(Settings.from_env(cluster.env()))


@pytest.fixture(scope="module")
def pets(backend):
    contents = DatasetContents(classes=("cat", "dog"), splits={"train": 400, "validation": 40}, median_side=300)
    return records.dataset(backend, contents=contents).id


@pytest.fixture(scope="module")
def trained(backend, pets, tmp_path_factory):
    records.write_tiny_model(folder := tmp_path_factory.mktemp("tiny"))
    return [records.succeeded_job(backend, folder, dataset=pets, device="mps") for _ in range(2)]


def test_a_history_has_refusals_and_others_moves_and_a_forced_promotion_leaves_the_checks_on(
    page, cluster, backend, trained
):
    endpoints, (live, other) = cluster.client.endpoints, (job.result.model for job in trained)
    endpoints.put("gate", live)
    page.set_viewport_size(PHONE)
    page.goto(f"/#/endpoints/gate?model={other}")
    entries = card(page, "History").get_by_role("listitem")
    expect(entries).to_have_count(1)
    job = lifecycle.start(backend, endpoints.promote("gate", other, if_better=True).id, records.worker(), records.TOKEN)
    scores = {"score": records.score(0.75), "live_score": records.score(0.5)}
    evidence = Evidence(dataset=job.spec.dataset, live_model=live, verdict="undecided", p_value=0.5, **scores)
    result = PromoteResult(promoted=False, evidence=evidence, live_model=live)
    cluster.client.jobs.delete(lifecycle.succeed(backend, job.id, records.TOKEN, Outcome(result=result)).id)
    expect(entries.first).to_contain_text("Not promoted")
    expect(entries.first).to_contain_text("To serve it anyway")
    expect_nothing_cut_off(page)

    page.reload()
    page.on("dialog", lambda dialog: dialog.accept())
    if_better, lenient = page.get_by_label("Only if it is better"), page.get_by_label("Allow missing classes")
    if_better.uncheck()
    lenient.check()
    press(page, "Promote")
    expect(entries).to_contain_text(["with no comparison", "Not promoted", "Created"])
    expect(if_better).to_be_checked()
    expect(lenient).not_to_be_checked()
    for _ in range(2):  # which leave the same model live
        endpoints.rollback("gate")
    expect(entries).to_have_count(5)


def test_a_model_from_the_hub_goes_by_its_name_in_jobs_and_refusals(visit, page, cluster, backend, trained):
    live = backend.records.get(Model, trained[0].result.model)
    facts = {"name": "lab/net", "origin": "uploaded", "source": "hf-hub:lab/net@1", "classes": ("cat", "fox")}
    model = backend.records.create(replace(live, id=new_id("model"), **facts)).id
    backend.records.create(Job(id=new_id("job"), status="cancelled", spec=ShipSpec(model=model, dataset=live.dataset)))
    cluster.client.endpoints.put("door", live.id)
    page.goto(f"/#/models/{model}")
    expect(page.locator(".heading")).to_contain_text("Imported")
    press(page, "Rename")
    page.get_by_role("dialog").get_by_label("Name").fill("foxes")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("foxes")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.goto("/#/jobs")
    expect(page.get_by_role("link", name="Ship foxes")).to_be_visible()

    page.goto(f"/#/endpoints/door?model={model}")
    press(page, "Promote")
    for told in (page.get_by_role("alert"), card(page, "History").get_by_role("listitem").first):
        expect(told).to_contain_text(f"foxes …{model[-6:]} lacks 1")
        expect(told).to_contain_text("allow missing classes.")
    forgive(visit, "409")


def test_a_review_that_keeps_every_label_is_not_suggested_again(page, trained):
    """Training would find the suspects, so the test adds one to the service's answers."""

    def answer_with(pattern, **more):
        page.route(pattern, lambda route: route.fulfill(json=route.fetch().json() | more))

    job, dataset = trained[0].id, trained[0].spec.dataset
    answer_with("**/v1/overviews/*", dataset=None, next_step={"action": "review", "target": job, "reason": "Look."})
    suspect = {"name": "1.png", "label": "cat", "suggested": "dog", "split": "train"}
    answer_with("**/metrics?*", likely_wrong_labels=[suspect])
    page.route("**/images?*", lambda route: route.fulfill(json={"data": []}))
    page.goto(f"/#/overviews/{dataset}")
    page.get_by_role("link", name="Review labels").click()
    page.get_by_role("button", name="Keep cat").click()
    expect(page.get_by_text("You kept every label")).to_be_visible()
    page.go_back()
    expect(card(page, "Next step")).to_contain_text("Nothing needs your attention")


def test_an_overlay_gives_intervals_and_leaves_out_waiting(page, backend, trained):
    def lengthen(job):
        at = [job.attempts[0].started_at + timedelta(seconds=seconds) for seconds in (10, 20, 40, 50, 60)]
        waits = (DeviceWait("peer", at[1], at[3]), DeviceWait("w1", at[0], at[2]))
        return replace(job, attempts=(replace(job.attempts[0], finished_at=at[4], waits=waits),))

    backend.records.update(Job, trained[0].id, lengthen)
    page.set_viewport_size(PHONE)
    page.goto(f"/#/overlay?id={trained[0].id}&id={trained[1].id}")
    row = page.get_by_role("table", name="Results").locator("tbody tr").first
    expect(row.locator("[data-label='Time working']")).to_have_text("20 s")
    expect(row).to_contain_text("95% interval 15.0 to 85.0%")
    expect(page.locator(".notice")).to_contain_text("any lead may be chance")
    expect_nothing_cut_off(page)


def test_a_models_downloads_have_its_exported_file(page, backend, trained):
    model, file = trained[0].result.model, ExportedFile(name="model.tflite", format="litert", precision="int8", size=9)
    spec = ExportSpec(model=model, format="litert")
    job = backend.records.create(Job(id=new_id("job"), status="succeeded", spec=spec, result=ExportResult(file=file)))
    page.goto(f"/#/models/{model}")
    links = card(page, "Downloads").get_by_role("link")
    expect(links.filter(has_text="model.tflite")).to_have_attribute("href", f"v1/jobs/{job.id}/artifacts/model.tflite")
    expect(links.filter(has_text="model.onnx")).to_have_attribute("href", f"v1/models/{model}/artifacts/model.onnx")


def test_a_disturbed_comparison_has_no_fastest_and_is_measured_again_at_a_press(page, cluster, backend, pets):
    def finish(comparison, **more):
        end(backend, comparison.rows[0].to_dict(), 10, **more)

    backend.fleet.heartbeat(worker := records.worker())
    finish(first := cluster.client.comparisons.create(dataset=pets, model="lenet5", steps=7), busy_cores=1.5)
    page.goto(f"/#/comparisons/{first.id}")
    expect(page.get_by_role("table", name="Rows")).to_contain_text("Not reliable")
    backend.fleet.heartbeat(worker)
    press(page, "Measure again")
    page.wait_for_url(lambda url: first.id not in url)
    finish(cluster.client.comparisons.get(shown_id(page)))
    page.goto("/#/devices")
    rows = page.get_by_role("table", name="Comparisons").locator("tbody tr")
    expect(rows).to_contain_text(["cpu, torch fp32", "Not reliable"])
