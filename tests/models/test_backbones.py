"""Where weights cannot be fetched, a backbone is tested with random ones."""

from dataclasses import replace

import pytest
import timm
import torch
from safetensors.torch import save_file

from harness.pictures import shape_files
from tests.ingesting import ingest
from traindock_core.errors import Invalid
from traindock_core.planning.backbones import BACKBONES, is_allowed
from traindock_jobs.data.disk_cache import DiskCache
from traindock_jobs.models.analysis import analyze_structure, find_backbone
from traindock_jobs.models.architectures import create_model

FETCHED = ("resnet50", "resnet18", "dinov2_small", "dinov2_base", "siglip2_base")


@pytest.mark.extended
@pytest.mark.parametrize("name", BACKBONES)
def test_each_entry_is_true(name):
    backbone = BACKBONES[name]
    model = create_model(backbone, 10, backbone.image_size).eval()
    found = analyze_structure(model, backbone.image_size, backbone.structure.last_stage[0])
    kept = pytest.approx(found.kept_values_per_pixel, rel=0.2)  # IPEX's layer norm keeps less
    assert replace(found, kept_values_per_pixel=kept) == backbone.structure
    if backbone.weights:
        known = model.pretrained_cfg
        assert (known["mean"], known["std"], known["license"]) == (backbone.mean, backbone.std, backbone.license)


@pytest.mark.extended
@pytest.mark.parametrize("name", [*(name for name, one in BACKBONES.items() if one.weights), "regnety_002"])
def test_top_trains_the_last_stage_alone_from_the_cache_and_timm_loads_the_result(fit, tmp_path, name):
    backbone, size = find_backbone(name), 56 if name.startswith("dinov2") else 64
    start = {"backbone": backbone}
    if name not in FETCHED:
        start["weights"] = tmp_path / "random.safetensors"
        save_file(before := create_model(backbone, 1000, size).state_dict(), start["weights"])
    data = ingest(tmp_path, shape_files(3, "train/") | shape_files(2, "val/")).folder
    options = {"strategy": "top", "epochs": 1, "image_size": size, "precision": "fp32"}
    trained = fit(data, model=name, **options, cache=DiskCache(tmp_path / "cache", 10**9), run=start)
    assert trained.plan.cache_features
    assert trained.metrics.agreement.largest_difference < 1e-3
    validation = min(path.stat().st_size for path in (tmp_path / "cache").glob("entries/features-*/rows"))
    assert validation == pytest.approx(6 * 2 * backbone.structure.early_values_per_pixel * size**2, rel=0.07)
    if name not in FETCHED:
        changed = {
            key
            for key, value in trained.weights.items()
            if key.endswith("weight") and not torch.equal(value, before[key])
        }
        order = [key for key in before if key.endswith("weight")]
        assert order[-len(changed)].startswith(backbone.structure.last_stage[0])
        assert changed == set(order[-len(changed) :])
    loaded = timm.create_model(f"local-dir:{trained.folder}", pretrained=True)
    assert loaded(torch.zeros(2, 3, size, size)).shape == (2, 3)


@pytest.mark.extended
@pytest.mark.parametrize(("name", "size"), [("dinov2_small", 56), ("siglip2_base", 64), ("convnext_tiny", 64)])
def test_converted_weights_tell_the_shapes_apart_with_a_head_alone(fit, name, size):
    assert fit(model=name, strategy="head", image_size=size).metrics.evaluation.top1 == 1


def test_a_name_that_timm_lacks_is_refused():
    with pytest.raises(Invalid, match="no pretrained weights named"):
        find_backbone("resnet50.no_such_tag")


@pytest.mark.parametrize(
    ("name", "allowed"),
    [("convnext_small.fb_in22k", True), ("regnety_002", True), ("vit_base", False), ("convnext_x/../y", False)],
)
def test_the_operator_allows_timms_names_by_pattern(name, allowed):
    assert is_allowed(name, "convnext_*, regnety_002") == allowed
    assert not is_allowed(name, None)
