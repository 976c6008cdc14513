"""A model's `config.json`, as timm and an import read it."""

import pytest
import timm
import torch
from safetensors.torch import save_file

from traindock_core.kinds import ImportSpec
from traindock_core.planning.backbones import BACKBONES
from traindock_core.preprocessing import DECODING_SETTINGS, Preprocessing
from traindock_jobs.deploy.importing.description import preprocessing_of
from traindock_jobs.models.architectures import create_model
from traindock_jobs.models.config import read_config, write_config
from traindock_jobs.tasks.classification.objective import SingleLabel


@pytest.mark.parametrize("pixel_range", [None, (0, 4095)])
def test_timm_loads_a_model_with_settings_that_it_lacks_and_an_import_finds_them(tmp_path, pixel_range):
    backbone = BACKBONES["mobilenetv3_large"]
    preprocessing = Preprocessing(image_size=32, pixel_range=pixel_range, convert_to_srgb=True)
    write_config(tmp_path, ["a", "b"], preprocessing, SingleLabel(), base={"architecture": backbone.architecture})
    save_file(weights := create_model(backbone, 2, 32).state_dict(), tmp_path / "model.safetensors")
    loaded = timm.create_model(f"local-dir:{tmp_path}", pretrained=True)
    assert torch.equal(loaded.classifier.weight, weights["classifier.weight"])

    config, older = read_config(tmp_path), read_config(tmp_path)
    older["pretrained_cfg"] |= {name: older.pop(name) for name in DECODING_SETTINGS if name in older}
    for one in (config, older):
        found = preprocessing_of(ImportSpec(model="upload"), one, (None, 3, 32, 32))
        assert (found.pixel_range, found.convert_to_srgb) == (pixel_range, True)
