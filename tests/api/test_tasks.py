import pytest

from tests import records
from traindock_core.entities import Dataset


@pytest.mark.parametrize(("task", "several"), [("classification", False), ("multi_label", True)])
def test_a_datasets_task_says_how_its_labels_are_read(api, backend, task, several):
    imported = api.post("/v1/datasets/import", json={"source": "digits", "task": task})
    uploaded = api.post(f"/v1/datasets?task={task}", data=b"PK")
    for answer in (imported, uploaded):
        assert backend.records.get(Dataset, answer.json["id"]).options.multi_label is several


@pytest.mark.parametrize(
    ("options", "words"),
    [({"task": "classification", "multi_label": True}, "contradicts"), ({"task": "regression"}, "multi_label")],
)
def test_a_task_that_cannot_be_is_refused(api, backend, options, words):
    first = api.post("/v1/datasets/import", json={"source": "digits", **options})
    later = api.post(f"/v1/datasets/{records.dataset(backend).id}/versions", json={"options": options})
    for answer in (first, later):
        assert (answer.status_code, words in answer.json["detail"]) == (422, True)


def test_a_result_and_its_model_show_one_score_and_its_flat_fields(api, backend, tmp_path):
    result = api.get(f"/v1/jobs/{records.succeeded_job(backend, tmp_path).id}").json["result"]
    score = {"metric": "top1", "value": 0.5, "interval": [0.15, 0.85], "split": "test", "images": 4}
    for shown in (result, api.get(f"/v1/models/{result['model']}").json):
        assert (shown["task"], shown["score"]) == ("classification", score)
        assert (shown["top1"], shown["top1_interval"], shown["mean_average_precision"]) == (0.5, [0.15, 0.85], None)
