"""Which cards the system shows, which build of torch fits them, and what is said when one is unused."""

import sys
import warnings

import pytest
import torch

from tests.devices import stand_ins
from traindock_core.errors import Invalid
from traindock_core.host import graphics_cards as listing
from traindock_core.host.graphics_cards import Card, graphics_cards
from traindock_core.host.torch_builds import CUDA_12, CUDA_13, XPU, best_build
from traindock_jobs.devices import open_device
from traindock_jobs.devices.unused_cards import unused_cards
from traindock_jobs.handlers.probe import survey
from traindock_jobs.installing import reinstall_torch

ARC, RADEON = Card("Arc B580", "Intel"), Card("RX 7800", "AMD", architecture=110001)


def nvidia(capability, driver):
    return Card(f"sm_{capability}", "NVIDIA", architecture=capability, driver=driver)


def install(monkeypatch, cuda=None, hip=None, xpu=None):
    for name, version in {"cuda": cuda, "hip": hip, "xpu": xpu}.items():
        monkeypatch.setattr(torch.version, name, version, raising=False)
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)


def test_linux_shows_graphics_cards_and_nothing_else_on_the_bus(monkeypatch, tmp_path):
    slots = {
        "02.0": ("0x030000", "0x8086", "0x46a6"),
        "03.0": ("0x030000", "0x8086", "0x56a0"),
        "04.0": ("0x020000", "0x8086", "0x1"),
        "05.0": ("0x030200", "0x10de", "0x2"),
        "06.0": ("0x030000", "0x1002", "0x744c", str(24 << 30)),
        "07.0": ("0x030000", "0x1002", "0x164e", str(512 << 20)),
        "08.0": ("0x030000", "0x1a03", "0x2000"),
    }
    for slot, values in slots.items():
        (folder := tmp_path / "bus/pci/devices" / slot).mkdir(parents=True)
        for name, value in zip(("class", "vendor", "device", "mem_info_vram_total"), values, strict=False):
            (folder / name).write_text(value + "\n")
    (node := tmp_path / "class/kfd/kfd/topology/nodes/1").mkdir(parents=True)
    (node / "properties").write_text("simd_count 192\ngfx_target_version 110000\ndevice_id 29772\n")
    failure = "Failed to initialize NVML: Driver/library version mismatch"
    stand_ins.program(monkeypatch, tmp_path / "bin", "nvidia-smi", failure, status=18)
    assert [(card.maker, card.is_worth_using, card.architecture) for card in graphics_cards(tmp_path)] == [
        ("Intel", False, 0),
        ("Intel", True, 0),
        ("NVIDIA", True, 0),
        ("AMD", True, 110000),
        ("AMD", False, 0),
    ]
    stand_ins.nvidia_smi(monkeypatch, tmp_path, 580, "NVIDIA GeForce RTX 5090, 12.0")
    found = [card for card in graphics_cards(tmp_path) if card.maker == "NVIDIA"]
    assert found == [Card("NVIDIA GeForce RTX 5090", "NVIDIA", architecture=120, driver=580)]


def test_windows_shows_its_cards_and_not_its_virtual_adapters(monkeypatch, tmp_path):
    adapters = [
        r"PCI\VEN_8086&DEV_E20B&SUBSYS_11008086&REV_00\6&1 Intel(R) Arc(TM) B580 Graphics",
        r"PCI\VEN_8086&DEV_46A6&SUBSYS_0B191028&REV_0C\3&2 Intel(R) Iris(R) Xe Graphics",
        r"PCI\VEN_1002&DEV_15BF&SUBSYS_50D917AA&REV_DD\4&3 AMD Radeon 780M Graphics",
        r"PCI\VEN_1002&DEV_747E&SUBSYS_53261849&REV_C8\6&4 AMD Radeon RX 7800 XT",
        r"SWD\REMOTEDISPLAYENUM\RDPIDD Microsoft Remote Display Adapter",
    ]
    stand_ins.program(monkeypatch, tmp_path, "powershell.exe", *(f"{line}\r" for line in adapters))
    cards = listing._windows_cards()
    assert len(cards) == 4
    assert [card.name for card in cards if card.is_worth_using] == [
        "Intel(R) Arc(TM) B580 Graphics",
        "AMD Radeon RX 7800 XT",
    ]


@pytest.mark.parametrize(
    ("cards", "build"),
    [
        ([], "cpu"),
        ([nvidia(89, 580)], "cu130"),
        ([nvidia(89, 575)], "cu126"),
        ([nvidia(89, 470)], "cpu"),
        ([nvidia(70, 580)], "cu126"),
        ([nvidia(120, 580)], "cu130"),
        ([nvidia(120, 570)], "cpu"),
        ([nvidia(61, 580), nvidia(89, 580)], "cu126"),
        ([nvidia(61, 580), nvidia(120, 580)], "cu130"),
        ([ARC], "xpu"),
        ([ARC, nvidia(61, 580)], "xpu"),
        ([ARC, nvidia(86, 580)], "cu130"),
        ([Card("Iris Xe", "Intel", is_worth_using=False)], "cpu"),
        ([RADEON], "rocm7.2"),
        ([Card("RX 580", "AMD", architecture=80003)], "cpu"),
    ],
)
def test_the_build_follows_from_the_cards_and_the_driver(cards, build):
    assert best_build(cards).name == build


@pytest.mark.skipif(not hasattr(torch.cuda, "PYTORCH_RELEASES_CODE_CC"), reason="this torch does not list its builds")
@pytest.mark.parametrize(("build", "version"), [(CUDA_12, "12.6"), (CUDA_13, "13.0")])
def test_the_cuda_builds_are_those_that_the_pinned_torch_lists(build, version):
    codes = torch.cuda.PYTORCH_RELEASES_CODE_CC[version]["x86_64"]
    for capability in (35, 50, 52, 61, 70, 75, 86, 89, 90, 100, 103, 120):
        has_code = any(capability in torch.cuda.DEVICE_REQUIREMENT[code] for code in codes)
        assert build.has_code_for(nvidia(capability, 580)) == has_code, capability


@pytest.mark.parametrize(
    ("installed", "cards", "devices", "words"),
    [
        ({"cuda": "13.0"}, [nvidia(89, 550)], [], "whl/cu126"),
        ({"cuda": "13.0"}, [nvidia(120, 570)], [], "driver 580 or later, and this is 570"),
        ({"cuda": "13.0"}, [nvidia(35, 470)], [], "No build of this torch has code for compute capability 3.5"),
        ({"cuda": "13.0"}, [Card("NVIDIA 2684", "NVIDIA")], [], "Install NVIDIA's driver"),
        ({"cuda": "13.0"}, [nvidia(89, 580)] * 2, ["cuda:0"], "Only 1 of 2 NVIDIA cards"),
        ({"cuda": "13.0"}, [nvidia(89, 580), RADEON], ["cuda:0"], "a better card here needs cu130"),
        ({}, [nvidia(120, 580)], [], "whl/cu130"),
        ({}, [ARC], [], "whl/xpu"),
        ({}, [RADEON], [], "whl/rocm7.2"),
        ({}, [Card("RX 6600", "AMD", architecture=100302)], [], "HSA_OVERRIDE_GFX_VERSION"),
        ({"hip": "7.2"}, [RADEON], [], "advice for cuda"),
        ({"xpu": "2026"}, [ARC], [], "advice for xpu"),
    ],
)
def test_an_unused_card_is_named_with_the_mend(monkeypatch, installed, cards, devices, words):
    install(monkeypatch, **installed)
    (warning,) = unused_cards(cards, [*devices, "cpu"], {kind: f"advice for {kind}" for kind in ("cuda", "xpu")})
    assert cards[-1].name in warning
    assert words in warning


def test_nothing_is_said_of_a_card_in_use_or_of_integrated_graphics(monkeypatch):
    install(monkeypatch, cuda="13.0")
    assert unused_cards([nvidia(89, 580), Card("UHD", "Intel", is_worth_using=False)], ["cuda:0", "cpu"], {}) == []
    assert unused_cards([RADEON], ["directml:0", "cpu"], {}) == []
    assert unused_cards([Card("Apple GPU", "Apple")], ["mps:0", "cpu"], {}) == []


def test_torchs_own_warning_and_a_mask_are_passed_on(monkeypatch, tmp_path):
    def refuse():
        warnings.warn(
            "CUDA initialization: Error 802: system not yet initialized (Triggered internally at x)", stacklevel=1
        )
        return False

    install(monkeypatch, cuda="13.0")
    stand_ins.nvidia_smi(monkeypatch, tmp_path, 580, "NVIDIA H100, 9.0")
    monkeypatch.setattr(torch.cuda, "is_available", refuse)
    assert "(NVIDIA H100). torch says: CUDA initialization: Error 802" in survey(None, print).unused_cards[0]
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    assert "CUDA_VISIBLE_DEVICES is set to ''" in survey(None, print).unused_cards[0]


def test_a_worker_for_blackwell_on_an_old_driver_is_not_sent_to_a_build_that_lacks_it(monkeypatch, tmp_path):
    install(monkeypatch, cuda="13.0")
    stand_ins.nvidia_smi(monkeypatch, tmp_path, 570, "NVIDIA GeForce RTX 5090, 12.0")
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    assert ("cuda" in (absent := survey(None, print).absent), "directml" in absent) == (False, True)
    with pytest.raises(Invalid, match="driver 580 or later") as refusal:
        open_device("cuda")
    assert "cu126" not in refusal.value.message


def test_the_mend_suits_the_kind_of_install(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    assert reinstall_torch(CUDA_12).startswith("`pip install")
    (tmp_path / "installed").touch()
    assert reinstall_torch(CUDA_12).endswith("cu126 ./run setup`")
    monkeypatch.setattr(sys, "prefix", "/opt/traindock")
    assert "--build-arg TORCH_INDEX=" in reinstall_torch(CUDA_12)
    assert "--build-arg VARIANT=xpu" in reinstall_torch(XPU)
