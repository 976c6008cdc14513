import pytest

from harness.pictures import shape_files
from tests.deploy.test_importing import DESCRIBED
from tests.ingesting import ingest
from traindock_core.errors import TraindockError


def report(shop, model, **options):
    job = shop.run(f"/v1/models/{model['id']}/evaluate", **options)
    return shop.api.get(f"/v1/jobs/{job['id']}/metrics").json


def test_on_its_own_dataset_it_gives_the_report_of_its_training(shop, trained):
    after_training = shop.api.get(f"/v1/jobs/{trained['job']}/metrics").json["evaluation"]
    again = report(shop, trained)["evaluation"]
    for part in ("split", "top1", "classes", "confusion_matrix"):
        assert again[part] == after_training[part]


def test_classes_are_matched_by_name_and_the_rest_count_as_wrong(shop, trained, tmp_path):
    files = {
        name.replace("stripes", "Stripes").replace("circle", "zebra"): data for name, data in shape_files(8).items()
    }
    dataset = shop.dataset(ingest(tmp_path, files).folder)
    right = sum(
        shop.predict(trained, data).json["predictions"][0]["label"] == name.split("/")[0].lower()
        for name, data in files.items()
    )
    job = shop.run(f"/v1/models/{trained['id']}/evaluate", dataset=dataset, split="all")
    found, result = shop.api.get(f"/v1/jobs/{job['id']}/metrics").json, job["result"]
    assert (found["unmatched_classes"], found["skipped_images"]) == (["zebra"], 0)
    assert [one["images"] for one in found["evaluation"]["classes"]] == [0, 8, 8, 8]
    assert (result["images"], result["top1"], 12 < right <= 16) == (24, pytest.approx(right / 24), True)
    warnings = {one["code"]: one["message"] for one in result["warnings"]}
    assert f"'zebra'. Their 8 images count as wrong. Of the other 16, it gets {right} " in warnings["unmatched_classes"]
    assert "classes_never_right" not in warnings

    onnx = shop.files(trained, "model.onnx")["model.onnx"]
    whole = shop.import_model(onnx, **DESCRIBED | {"classes": ["zebra", "cross", "stripes"]})
    against = report(shop, trained, dataset=dataset, split="all", against=whole["id"])["against"]
    assert (against["verdict"], against["only_first_right"], against["evaluation"]["images"]) == ("worse", 0, 24)
    assert [one["label"] for one in against["worse_classes"]] == ["zebra"]


def test_two_models_are_compared_by_class_name_with_the_images_that_part_them(shop, trained, dataset):
    onnx = shop.files(trained, "model.onnx")["model.onnx"]
    swapped = shop.import_model(onnx, **DESCRIBED | {"classes": ["cross", "circle", "stripes"]})
    found = report(shop, trained, against=swapped["id"])
    not_stripes = sum(sum(row[:2]) for row in found["evaluation"]["confusion_matrix"])
    against = found["against"]
    assert against["disagreements"] == len(against["images"]) == not_stripes
    assert all({one["predicted"], one["other_predicted"]} == {"circle", "cross"} for one in against["images"])
    assert (against["only_first_right"] - against["only_other_right"]) / 30 == pytest.approx(
        found["evaluation"]["top1"] - against["evaluation"]["top1"]
    )

    assert shop.api.post(f"/v1/models/{swapped['id']}/evaluate").json["errors"][0]["field"] == "dataset"
    with pytest.raises(TraindockError, match="No test image is of a class that the model has"):
        report(shop, shop.import_model(onnx, **DESCRIBED | {"classes": ["a", "b", "c"]}), dataset=dataset)
