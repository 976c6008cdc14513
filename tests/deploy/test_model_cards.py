"""A card's own code is run here, and held to the service's answers."""

import contextlib
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
import timm
from huggingface_hub import ModelCard
from markdown_it import MarkdownIt

from harness.boxes import scene
from harness.pictures import part, shape, spots
from tests.stand_in_hub import front_matter, running_hub
from traindock_core.entities import Advice, Model
from traindock_service.model_cards.card import write_card

PICTURE = shape("cross", "new")
HEAD = {"model": "resnet18", "image_size": 32, "strategy": "head", "epochs": 2, "precision": "fp32"}


def card_of(shop, model):
    return shop.files(model, "README.md")["README.md"].decode()


def check_recipes(shop, model, folder, libraries, photo=PICTURE, tolerance=2e-3):
    shop.client.models.download(model["id"], folder)
    card, served = (folder / "README.md").read_text(), shop.predict(model, photo).json
    recipes = re.findall(r"```python\n(.*?)```", card, re.DOTALL)
    assert [re.search("timm|onnxruntime|openvino", one)[0] for one in recipes] == libraries
    (folder / "photo.jpg").write_bytes(photo)
    for recipe in recipes:
        with contextlib.chdir(folder):
            exec(recipe, found := {})
        if served["boxes"] is None:
            expected = {one["label"]: one["probability"] for one in served["predictions"]}
            chances = dict(zip(found["classes"], found["probabilities"].tolist(), strict=True))
            assert chances == pytest.approx(expected, abs=tolerance)
        else:
            assert [found["classes"][at] for at in found["labels"]] == [one["label"] for one in served["boxes"]] != []
            assert found["boxes"][0].tolist() == pytest.approx(served["boxes"][0]["box"], abs=0.01)
    return front_matter(card)


def check_nothing_is_private(shop, files):
    for private in (b"0.png", b"private-name", b"site-packages", bytes(shop.backend.settings.data_dir)):
        assert [name for name, content in files.items() if private in content] == []


@pytest.mark.extended
def test_hf_publishes_a_download_as_it_is_and_timm_loads_it_from_there(shop, dataset, tmp_path):
    options = HEAD | {"model": "resnet50", "skip_last_blocks": True, "metadata": {"customer": "private-name"}}
    job = shop.run("/v1/jobs", dataset=dataset, **options)
    model, folder = shop.model(job), tmp_path / "out"
    folder.mkdir()
    (folder / "README.md").write_text("My notes")
    shop.client.jobs.download(job["id"], folder)
    assert (folder / "README.md.backup-1").read_text() == "My notes"
    assert (folder / "metrics.json").exists()
    with running_hub(tmp_path / "cache") as hub:
        subprocess.run([Path(sys.executable).with_name("hf"), "upload", "OWNER/NAME", folder], check=True)
        header = check_recipes(shop, model, tmp_path / "again", ["timm", "onnxruntime"])
    assert "model.safetensors" in hub.downloads
    published = hub.repositories["OWNER/NAME"].files
    assert published.keys() == shop.artifact_names(model) | {".gitignore"}
    check_nothing_is_private(shop, published)
    facts = ("library_name", "base_model", "license")
    assert [header[name] for name in facts] == ["timm", "timm/resnet50.a1_in1k", "apache-2.0"]


def test_the_hubs_own_parser_reads_the_scores_and_the_card_follows_a_rename(shop, trained, tmp_path):
    score, (result, _) = trained["score"], ModelCard(card_of(shop, trained)).data.eval_results
    assert (result.metric_type, result.metric_value, result.dataset_split) == ("top1", score["value"], "test")
    assert result.metric_args == {"images": score["images"], "interval_95": score["interval"]}
    (tmp_path / ".gitignore").write_text("mine")
    shop.client.models.download(trained["id"], tmp_path)
    shop.client.models.rename(trained["id"], "Renamed")
    shop.client.models.download(trained["id"], tmp_path)
    shop.client.models.rename(trained["id"], trained["name"])
    assert "\n# Renamed\n" in (tmp_path / "README.md").read_text()
    assert (list(tmp_path.glob("*.backup-*")), (tmp_path / ".gitignore").read_text()) == ([], "mine")


def test_users_text_stays_text_and_no_warning_names_an_image(shop, trained):
    texts = ("<img src=x> | **b**", "[a](http://b.example) `c` &amp; \\", "x: y\n---\n# z #")
    warnings = (Advice("unusual_good_parts", "patient-7.png"), Advice("classes_never_right", texts[0]))
    model = replace(shop.backend.records.get(Model, trained["id"]), name=texts[2], classes=texts, warnings=warnings)
    card = ModelCard(write_card(model, {"pretrained_cfg": {"license": "My *own* terms"}}))
    assert (card.data.model_name, card.data.license) == ("x: y --- # z #", "other")
    inlines = [one.children for one in MarkdownIt().enable("table").parse(card.text) if one.children]
    shown = [children[0].content for children in inlines if [one.type for one in children] == ["text"]]
    assert [shown.count(" ".join(text.split())) for text in texts] == [2, 1, 2]
    assert ("patient-7" in card.content, "unusual_good_parts" in card.text) == (False, True)


@pytest.mark.extended
def test_a_head_of_two_layers_is_built_by_hand(shop, dataset, tmp_path):
    model = shop.model(shop.run("/v1/jobs", dataset=dataset, head="mlp", **HEAD))
    assert check_recipes(shop, model, tmp_path, ["onnxruntime", "timm"])["library_name"] == "onnx"
    with pytest.raises(RuntimeError, match=r"Missing key.*fc\.weight"):  # and does not answer with a random head
        timm.create_model(f"local-dir:{tmp_path}", pretrained=True)


@pytest.mark.extended
def test_what_timm_cannot_load_is_run_on_its_own_engine(shop, trained, quantized, portable, tmp_path):
    described = {"classes": trained["classes"], "mean": [0.4], "std": [0.3], "channels": "bgr"}
    graph = shop.files(trained, "model.onnx")["model.onnx"]
    bare = shop.import_model(graph, crop_mode="center", crop_pct=0.8, **described)
    for model in (trained, bare, shop.model(portable), shop.model(quantized)):
        header = check_recipes(shop, model, tmp_path / model["id"], [model["engine"]], tolerance=0.02)
        assert model["engine"].startswith(header["library_name"])
        check_nothing_is_private(shop, {path.name: path.read_bytes() for path in (tmp_path / model["id"]).iterdir()})


@pytest.mark.extended
@pytest.mark.parametrize(
    ("task", "photo"),
    [("multi_label", spots(["red"], 1)), ("anomaly", part("new", 0.5)), ("detection", scene("test/4", 4)[0])],
    ids=["multi_label", "anomaly", "detection"],
)
def test_each_tasks_card_runs_with_the_portable_file_and_without(shop, job_of_task, tmp_path, task, photo):
    model = shop.model(job_of_task(task))
    header = check_recipes(shop, model, tmp_path, ["onnxruntime"], photo, tolerance=0.02)
    assert header["pipeline_tag"] == ("object-detection" if task == "detection" else "image-classification")
    record = shop.backend.records.get(Model, model["id"])
    bare = write_card(replace(record, files=tuple(record.engine_files)), {})
    answers = []
    for card in (card_of(shop, model), bare):
        with contextlib.chdir(tmp_path):
            exec(re.search(r"```python\n(.*?)```", card, re.DOTALL)[1], found := {})
        answers.append(found["probabilities"].tolist())
    assert answers[1] == pytest.approx(answers[0], abs=0.02)
