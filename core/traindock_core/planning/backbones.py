"""List the networks that a job's `model` may name. The tests check the figures of every backbone listed here."""

import re
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

from ..entities import Model
from ..preprocessing import MEAN, STD, PixelRange, Preprocessing
from .plan import Plan


@dataclass(frozen=True, kw_only=True)
class Structure:
    """These are a network's sizes and costs at its own image size, as `models.analysis.analyze_structure` finds."""

    parameters: int  # without the classifier
    features: int  # the width of the classifier's input
    classifier: str
    # The modules that `top` trains, in the order that they run. Empty if the network cannot be cut.
    last_stage: tuple[str, ...]
    gflop: float  # of one image's forward pass
    last_stage_share: float  # of `gflop`
    early_values_per_pixel: float  # the size of the last stage's input
    kept_values_per_pixel: float  # activations kept for the backward pass through every layer


@dataclass(frozen=True, kw_only=True)
class SkippableBlocks:
    """These are the last residual blocks, which are specialized for the classes of the pretraining.

    On most other subjects, `head` and `top` training do better without them.
    """

    blocks: tuple[str, ...]
    gflop: float  # of one image's forward pass through them


@dataclass(frozen=True, kw_only=True)
class Tuning:
    """These are the measured hyperparameters that the `top` strategy needs, with AdamW and batches of 32."""

    epochs: int
    min_steps: int
    learning_rate: float
    head_rate_factor: float
    total_decay: float | None  # the weight decay times the learning rate and the steps, so a long run forgets no more


@dataclass(frozen=True, kw_only=True)
class Backbone:
    """A backbone describes a network to fine-tune: its weights, its input and its costs."""

    name: str
    description: str
    weights: str | None  # timm's name for the weights; a network without any trains from scratch
    repository: str | None = None  # on the hub, where that is not timm's own
    unused_parameters: int = 0  # in the file of weights, such as those of a text encoder
    tokenizer: str | None = None  # the file beside the weights that its text encoder needs, if it has one
    license: str = "apache-2.0"
    image_size: int = 224
    size_step: int | None = None  # what a transformer's image size must be a multiple of
    fixed_size: bool = False
    mean: tuple[float, ...] = MEAN
    std: tuple[float, ...] = STD
    rate_factor: float = 1.0  # networks without batch norm need a far lower learning rate
    efficiency: float = 1.0  # its FLOP/s on a CPU, relative to the network of a worker's self-test
    structure: Structure
    skippable: SkippableBlocks | None = None
    top_tuning: Tuning | None = None  # measured with the skippable blocks left out, if there are any
    feature_margin: int = 0  # the image's pixels that a crop of its cached features leaves out, along each side
    probe_size: int | None = None  # set where a head on images of this size is the most accurate use of a CPU
    continued_size: int | None = None  # the image size of the model that is being continued
    ignores_colour_profiles: bool = False  # whether that model does

    def continued(self, image_size: int, *, skips_last_blocks: bool = False) -> "Backbone":
        """Return this backbone, adjusted for continuing from a model that has already been trained.

        That model's head needs every block that it was trained with.
        """
        return replace(
            self, skippable=self.skippable if skips_last_blocks else None, top_tuning=None, continued_size=image_size
        )

    @property
    def architecture(self) -> str:
        """Return the network's name without the tag of its weights, such as `resnet50`."""
        return (self.weights or self.name).partition(".")[0]

    @property
    def usual_size_step(self) -> int:
        """Return the number that a planned image size is a multiple of."""
        return self.size_step or 32  # a convolutional network halves its input five times

    @property
    def hub_repository(self) -> str | None:
        """Return the Hugging Face repository of the weights, or None if there are no weights."""
        return self.repository or (self.weights and f"timm/{self.weights}")

    def preprocessing(self, plan: Plan, pixel_range: PixelRange | None) -> Preprocessing:
        """Return the preprocessing of this network when it trains by a plan, on a dataset with that `pixel_range`."""
        return Preprocessing(
            image_size=plan.image_size,
            mean=self.mean,
            std=self.std,
            pixel_range=pixel_range,
            convert_to_srgb=plan.convert_to_srgb,
        )

    @property
    def download_bytes(self) -> int:
        """Return the approximate size of the pretrained weights, or 0 if there are none."""
        unused = self.unused_parameters or 1000 * self.structure.features  # ImageNet's classifier
        return 4 * (self.structure.parameters + unused) if self.weights else 0


# The preset small trains no teacher: in the same total time, this network alone is more accurate.
SMALL_BACKBONE = "mobilenetv3_large"
BACKBONES = {
    backbone.name: backbone
    for backbone in (
        Backbone(
            name="resnet50",
            description="ResNet-50, pretrained on ImageNet-1k. The default for a classifier.",
            weights="resnet50.a1_in1k",
            efficiency=1.4,
            structure=Structure(
                parameters=23_508_032,
                features=2048,
                classifier="fc",
                last_stage=("layer4.0", "layer4.1", "layer4.2"),
                gflop=8.17,
                last_stage_share=0.2,
                early_values_per_pixel=4.0,
                kept_values_per_pixel=425,
            ),
            skippable=SkippableBlocks(blocks=("layer4.1", "layer4.2"), gflop=0.873),
            top_tuning=Tuning(epochs=4, min_steps=90, learning_rate=1e-2, head_rate_factor=0.5, total_decay=1.3),
            feature_margin=32,
        ),
        Backbone(
            name="resnet18",
            description="ResNet-18, pretrained on ImageNet-1k. Quicker than ResNet-50 to predict, not always to train.",
            weights="resnet18.a1_in1k",
            structure=Structure(
                parameters=11_176_512,
                features=512,
                classifier="fc",
                last_stage=("layer4.0", "layer4.1"),
                gflop=3.63,
                last_stage_share=0.23,
                early_values_per_pixel=1.0,
                kept_values_per_pixel=107,
            ),
        ),
        Backbone(
            name="dinov2_small",
            description="DINOv2's small vision transformer, pretrained without labels.",
            weights="vit_small_patch14_dinov2.lvd142m",
            repository="facebook/dinov2-small",
            size_step=14,
            rate_factor=0.05,
            efficiency=1.3,
            probe_size=308,
            structure=Structure(
                parameters=21_628_800,
                features=384,
                classifier="head",
                last_stage=("blocks.9", "blocks.10", "blocks.11", "norm"),
                gflop=12.2,
                last_stage_share=0.25,
                early_values_per_pixel=1.97,
                kept_values_per_pixel=525,
            ),
        ),
        Backbone(
            name="dinov2_base",
            description="DINOv2's base vision transformer, four times as large. The accurate preset tries it.",
            weights="vit_base_patch14_dinov2.lvd142m",
            repository="facebook/dinov2-base",
            size_step=14,
            rate_factor=0.05,
            efficiency=1.5,
            probe_size=224,
            structure=Structure(
                parameters=85_724_928,
                features=768,
                classifier="head",
                last_stage=("blocks.9", "blocks.10", "blocks.11", "norm"),
                gflop=46.3,
                last_stage_share=0.25,
                early_values_per_pixel=3.93,
                kept_values_per_pixel=1046,
            ),
        ),
        Backbone(
            name="siglip2_base",
            description="SigLIP 2's base image encoder, pretrained on captions. The accurate preset tries it.",
            weights="vit_base_patch16_siglip_224.v2_webli",
            repository="google/siglip2-base-patch16-224",
            unused_parameters=282_303_746,
            tokenizer="tokenizer.model",
            size_step=16,
            mean=(0.5, 0.5, 0.5),
            std=(0.5, 0.5, 0.5),
            rate_factor=0.05,
            efficiency=1.5,
            probe_size=224,
            structure=Structure(
                parameters=92_884_224,
                features=768,
                classifier="head",
                last_stage=("blocks.9", "blocks.10", "blocks.11", "norm"),
                gflop=35.4,
                last_stage_share=0.26,
                early_values_per_pixel=3.0,
                kept_values_per_pixel=702,
            ),
        ),
        Backbone(
            name="convnext_tiny",
            description="ConvNeXt-T, pretrained on ImageNet-22k and then on 1k. The accurate preset tries it.",
            weights="convnext_tiny.fb_in22k_ft_in1k",
            rate_factor=0.1,
            efficiency=0.8,
            structure=Structure(
                parameters=27_820_128,
                features=768,
                classifier="head.fc",
                last_stage=("stages.3", "norm_pre"),
                gflop=8.91,
                last_stage_share=0.17,
                early_values_per_pixel=1.5,
                kept_values_per_pixel=544,
            ),
            top_tuning=Tuning(epochs=4, min_steps=60, learning_rate=1e-3, head_rate_factor=3, total_decay=None),
        ),
        Backbone(
            name="efficientnet_b0",
            description="EfficientNet-B0, pretrained on ImageNet-1k. Small.",
            weights="efficientnet_b0.ra_in1k",
            efficiency=0.3,
            structure=Structure(
                parameters=4_007_548,
                features=1280,
                classifier="classifier",
                last_stage=("blocks.5", "blocks.6", "conv_head", "bn2"),
                gflop=0.769,
                last_stage_share=0.37,
                early_values_per_pixel=0.438,
                kept_values_per_pixel=440,
            ),
        ),
        Backbone(
            name="mobilenetv3_large",
            description="MobileNetV3-Large, pretrained on ImageNet-1k. The preset small uses it.",
            weights="mobilenetv3_large_100.ra_in1k",
            efficiency=0.3,
            structure=Structure(
                parameters=4_202_032,
                features=1280,
                classifier="classifier",
                last_stage=("blocks.3", "blocks.4", "blocks.5", "blocks.6"),
                gflop=0.431,
                last_stage_share=0.67,
                early_values_per_pixel=0.625,
                kept_values_per_pixel=220,
            ),
            top_tuning=Tuning(epochs=6, min_steps=90, learning_rate=1.5e-3, head_rate_factor=2, total_decay=0.7),
            feature_margin=32,
        ),
        Backbone(
            name="mobilenetv3_small",
            description="MobileNetV3-Small, pretrained on ImageNet-1k. For the smallest boards, and less accurate.",
            weights="mobilenetv3_small_100.lamb_in1k",
            efficiency=0.2,
            structure=Structure(
                parameters=1_517_856,
                features=1024,
                classifier="classifier",
                last_stage=("blocks.4", "blocks.5"),
                gflop=0.111,
                last_stage_share=0.37,
                early_values_per_pixel=0.188,
                kept_values_per_pixel=81,
            ),
            top_tuning=Tuning(epochs=6, min_steps=90, learning_rate=1e-3, head_rate_factor=3, total_decay=None),
        ),
        Backbone(
            name="lenet5",
            description="LeNet-5 with ReLU and max pooling, from scratch. For digits, and for comparing frameworks.",
            weights=None,
            license="none",
            image_size=32,
            fixed_size=True,
            efficiency=0.2,
            structure=Structure(
                parameters=61_156,
                features=84,
                classifier="fc",
                last_stage=("last",),
                gflop=0.0013,
                last_stage_share=0.09,
                early_values_per_pixel=0.391,
                kept_values_per_pixel=12,
            ),
        ),
        Backbone(
            name="cnn6",
            description="Six convolutions with batch norm, from scratch. For comparing frameworks.",
            weights=None,
            license="none",
            image_size=64,
            structure=Structure(
                parameters=287_456,
                features=128,
                classifier="fc",
                last_stage=("last",),
                gflop=0.309,
                last_stage_share=0.37,
                early_values_per_pixel=4.0,
                kept_values_per_pixel=251,
            ),
        ),
    )
}


def is_allowed(name: str, patterns: str | None) -> bool:
    """Return whether an unlisted timm name matches one of the operator's comma-separated glob patterns."""
    is_timm_name = re.fullmatch(r"[a-z][a-z0-9_]*(\.[a-z0-9_]+)?", name) and not name.startswith("model_")
    return bool(is_timm_name) and any(fnmatchcase(name, one.strip()) for one in (patterns or "").split(","))


def describe_backbone(name: str) -> Backbone:
    """Return the listed backbone of this name, or else a stand-in with the figures of ResNet-50.

    Only a worker has timm, so only a worker can find the real figures of an unlisted backbone.
    """
    return BACKBONES.get(name) or replace(
        BACKBONES["resnet50"], name=name, weights=name, skippable=None, top_tuning=None, feature_margin=0
    )


def backbone_of(model: Model, known: Backbone | None = None) -> Backbone:
    """Return a trained model as a backbone to continue from. `known` is its network, where that is not listed."""
    backbone = known or describe_backbone(str(model.backbone))
    license = model.license or backbone.license
    backbone = replace(backbone, license=license, ignores_colour_profiles=not model.preprocessing.convert_to_srgb)
    return backbone.continued(model.preprocessing.image_size, skips_last_blocks=model.skips_last_blocks)
