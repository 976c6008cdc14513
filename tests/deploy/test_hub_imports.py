import json
from dataclasses import replace

import pytest

from harness.pictures import shape
from tests.stand_in_hub import TOKEN, front_matter, running_hub
from traindock_core.errors import Invalid

PICTURE = shape("cross", "new")
CONFIG = {"config.json": b'{"architecture": "resnet18"}'}
WEIGHTS = {"model.safetensors": b"never fetched"}


@pytest.fixture
def allow(shop, monkeypatch):
    return lambda **settings: monkeypatch.setattr(shop.backend, "settings", replace(shop.backend.settings, **settings))


@pytest.fixture
def hub(allow, tmp_path):
    allow(hub_owners="other, Lab")
    with running_hub(tmp_path) as hub:
        yield hub


@pytest.fixture
def own(shop, trained):
    return shop.files(trained, "model.onnx", "model.safetensors", "config.json")


def imported(shop, source, **options):
    return shop.model(shop.run("/v1/models", source=source, **options))


def test_only_a_well_formed_name_of_an_allowed_owner_is_queued(shop, allow):
    def refusal(source, **options):
        return shop.api.post("/v1/models", json={"source": source, **options}).json

    assert "TRAINDOCK_HUB_OWNERS" in refusal("hf-hub:lab/net")["detail"]
    allow(hub_owners="lab")
    assert refusal("hf-hub:labs/net")["code"] == "source_not_allowed"
    for name in ("net", "lab/../other/net", "lab/net@", "lab/net@a/../b", "lab/net?x=1", "lab/nét", "lab/net\n"):
        assert "hf-hub:OWNER/NAME" in refusal(f"hf-hub:{name}")["detail"]
    assert "only for an hf-hub" in refusal("resnet18", file="model.onnx")["detail"]


def test_weights_come_alone_with_their_commit_and_licence_which_later_models_keep(shop, hub, own, trained, dataset):
    others = {"pytorch_model.bin": b"pickle", "modeling.py": b"code"}
    commit = hub.add("lab/net", own | others, license="cc-by-nc-4.0", pipeline_tag="image-classification").commit
    model = imported(shop, "hf-hub:lab/net")
    assert hub.downloads == ["config.json", "model.safetensors"]
    assert (model["name"], model["source"], model["license"]) == ("lab/net", f"hf-hub:lab/net@{commit}", "cc-by-nc-4.0")
    assert shop.probabilities(model, PICTURE) == pytest.approx(shop.probabilities(trained, PICTURE), abs=1e-4)

    further = shop.model(shop.run("/v1/jobs", dataset=dataset, model=model["id"], epochs=1, image_size=32))
    card = front_matter(shop.files(further, "README.md")["README.md"].decode())
    assert (card["base_model"], card["license"]) == ("lab/net", "cc-by-nc-4.0")


def test_an_export_is_taken_where_the_weights_are_not_timms(shop, hub, own, trained):
    config = json.loads(own["config.json"])
    del config["architecture"]
    graphs = {"onnx/model.onnx": own["model.onnx"], "onnx/other.onnx": own["model.onnx"]}
    commit = hub.add("lab/net", WEIGHTS | graphs | {"config.json": json.dumps(config).encode()}).commit
    model = imported(shop, f"hf-hub:lab/net@{commit}")
    assert shop.probabilities(model, PICTURE) == pytest.approx(shop.probabilities(trained, PICTURE), abs=1e-4)
    assert model["license"] == "unknown"
    imported(shop, "hf-hub:lab/net", file="onnx/other.onnx")
    assert hub.downloads == ["config.json", "onnx/model.onnx", "config.json", "onnx/other.onnx"]


def test_a_private_repository_needs_the_token_that_is_meant_for_imports(shop, hub, own, allow):
    hub.add("lab/secret", own, private=True)  # which this process's HF_TOKEN can read
    with pytest.raises(Invalid, match=r"is not public.*TRAINDOCK_HUB_TOKEN"):
        imported(shop, "hf-hub:lab/secret")
    allow(hub_token=TOKEN)
    assert imported(shop, "hf-hub:lab/secret", file="model.onnx")["name"] == "lab/secret"


@pytest.mark.parametrize(
    ("name", "files", "card", "cause"),
    [
        ("lab/missing", WEIGHTS, {}, "does not exist"),
        ("lab/net@v9", WEIGHTS, {}, "no branch, tag or commit 'v9'"),
        ("other/moved", CONFIG | WEIGHTS, {}, "moved to another owner"),
        ("lab/net", CONFIG | {"pytorch_model.bin": b"x"}, {}, "only pytorch_model.bin. A pickle"),
        ("lab/net", CONFIG, {}, "no safetensors or ONNX"),
        ("lab/net", CONFIG | WEIGHTS, {"pipeline_tag": "fill-mask"}, "is for fill-mask"),
        ("lab/net", {"config.json": b'{"model_type": "vit"}'} | WEIGHTS, {}, "not timm's"),
        ("lab/net", {"config.json": b'{"architecture": "a", "model_args": {"act_layer": 1}}'} | WEIGHTS, {}, "act_l"),
        ("lab/net", {"a.onnx": b"a", "b.onnx": b"b"}, {}, "file: Choose one .* a.onnx, b.onnx"),
        ("lab/net", {"a.onnx": bytes(600), "a.onnx_data": bytes(600)}, {}, "TRAINDOCK_MAX_MODEL_GB"),
    ],
)
def test_a_repository_is_refused_before_any_weights_are_fetched(shop, hub, allow, name, files, card, cause):
    allow(max_model_gb=1e-6)
    hub.repositories["other/moved"] = hub.add("lab/net", files, **card)
    with pytest.raises(Invalid, match=cause):
        imported(shop, f"hf-hub:{name}")
    assert set(hub.downloads) <= {"config.json"}
