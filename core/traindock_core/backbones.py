"""The networks that a job's `model` may name. Adding one here enrols it in the tests."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Backbone:
    name: str
    description: str
    weights: str | None  # timm's name for them; a network without any trains from scratch
    license: str
    image_size: int
    parameters: int
    download_bytes: int
    # timm's module names, in the order that they run. The classifier follows the last.
    early_stages: tuple[str, ...]
    last_stage: tuple[str, ...]
    classifier: str = "fc"
    early_values_per_pixel: float  # the size of the early stages' output
    kept_values_per_pixel: float  # for the backward pass through every layer
    fixed_size: bool = False
    features: int  # the width of the last stage's


_RESNET_EARLY = ("conv1", "bn1", "act1", "maxpool", "layer1", "layer2", "layer3")
_RESNET_LAST = ("layer4", "global_pool")

BACKBONES = {
    backbone.name: backbone
    for backbone in (
        Backbone(
            name="resnet50",
            description="ResNet-50, pretrained on ImageNet-1k. The default.",
            weights="resnet50.a1_in1k",
            license="apache-2.0",
            image_size=224,
            parameters=25_557_032,
            download_bytes=102_469_840,
            early_values_per_pixel=4,
            kept_values_per_pixel=430,
            features=2048,
            early_stages=_RESNET_EARLY,
            last_stage=_RESNET_LAST,
        ),
        Backbone(
            name="resnet18",
            description="ResNet-18, pretrained on ImageNet-1k. Under half of ResNet-50's arithmetic.",
            weights="resnet18.a1_in1k",
            license="apache-2.0",
            image_size=224,
            parameters=11_689_512,
            download_bytes=46_807_446,
            early_values_per_pixel=1,
            kept_values_per_pixel=110,
            features=512,
            early_stages=_RESNET_EARLY,
            last_stage=_RESNET_LAST,
        ),
        Backbone(
            name="lenet5",
            description="LeNet-5 with ReLU and max pooling, from scratch. For digits, and for comparing frameworks.",
            weights=None,
            license="none",
            image_size=32,
            fixed_size=True,
            parameters=61_156,
            download_bytes=0,
            early_values_per_pixel=400 / 32**2,
            kept_values_per_pixel=15,
            features=84,
            early_stages=("early",),
            last_stage=("last",),
        ),
        Backbone(
            name="cnn6",
            description="Six convolutions with batch norm, from scratch. For comparing frameworks.",
            weights=None,
            license="none",
            image_size=64,
            parameters=287_456,
            download_bytes=0,
            early_values_per_pixel=4,
            kept_values_per_pixel=250,
            features=128,
            early_stages=("early",),
            last_stage=("last",),
        ),
    )
}
