"""An MLflow model that runs `classifier.onnx`. It is copied into each logged model, and needs nothing of Traindock."""

import base64
import json
import math
import os
from collections import Counter
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from mlflow.models import set_model
from mlflow.pyfunc.model import PythonModel
from PIL import Image, ImageCms, ImageOps

# Pillow knows more, but some of those it reads by running other programs.
FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "GIF", "TIFF", "AVIF", "HEIF", "JPEG2000", "PPM")
TOP = 5
NEARLY_WHITE = 208
SET_BY_THE_SERVER = "__pyfunc_model_path__"  # in `mlflow models serve`


class ImageModel(PythonModel):
    _skip_type_hint_validation = True  # no one signature covers paths, bytes and arrays

    def load_context(self, context: Any) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        with suppress(ImportError):
            import pi_heif

            pi_heif.register_heif_opener()
        self.session = onnxruntime.InferenceSession(context.artifacts["classifier.onnx"])
        self.config = json.loads(Path(context.artifacts["config.json"]).read_bytes())

    def predict(self, context, model_input, params=None):  # type: ignore[no-untyped-def]
        """Return a dict for each image. Give paths, bytes or uint8 RGB arrays. A served model takes base64."""
        return [self.answer(self.pixels(image)) for image in images_in(model_input)]

    def answer(self, pixels: Any) -> dict[str, Any]:
        names, classes = [one.name for one in self.session.get_outputs()], self.config["label_names"]
        outputs = dict(zip(names, self.session.run(names, {"images": pixels[None]}), strict=True))
        if "boxes" in outputs:
            rows = zip(*(outputs[name].tolist() for name in ("labels", "probabilities", "boxes")), strict=True)
            boxes = [{"label": classes[at], "probability": chance, "box": edges} for at, chance, edges in rows]
            return {"boxes": boxes, "counts": dict.fromkeys(classes, 0) | Counter(one["label"] for one in boxes)}
        chances = outputs["probabilities"][0]
        order = np.argsort(-chances, kind="stable").tolist()
        chosen = [at for at in order if outputs["labels"][0, at]] if "labels" in outputs else None
        shown = dict.fromkeys([*order[:TOP], *(chosen or ())])
        return {
            "predictions": [{"label": classes[at], "probability": float(chances[at])} for at in shown],
            **({} if chosen is None else {"labels": [classes[at] for at in chosen]}),
            **{name: outputs[name][0].item() for name in ("unknown", "similarity", "anomaly_score") if name in outputs},
        }

    def pixels(self, image: Any) -> Any:
        if isinstance(image, np.ndarray):
            if image.dtype != np.uint8 or image.ndim != 3 or image.shape[2] != 3:
                raise ValueError(f"An array must be uint8 (height, width, 3). This is {image.dtype} {image.shape}.")
            return image
        return np.asarray(decode(content_of(image), self.config | self.config["pretrained_cfg"]))


def images_in(given: Any) -> list[Any]:
    if hasattr(given, "columns"):  # a DataFrame
        if len(given.columns) != 1:
            raise ValueError(f"A table must have one column, of images. This one has {len(given.columns)}.")
        return list(given.iloc[:, 0])
    is_one_array = isinstance(given, np.ndarray) and given.dtype.kind in "uif" and given.ndim != 4
    return [given] if is_one_array or isinstance(given, str | bytes | os.PathLike | Image.Image) else list(given)


def content_of(image: Any) -> bytes:
    if isinstance(image, bytes | bytearray):
        return bytes(image)
    if not isinstance(image, str | os.PathLike):
        raise ValueError(f"An image is a path, bytes or a uint8 array, and not {type(image).__name__}.")
    if SET_BY_THE_SERVER in os.environ:  # whose callers must not name its files
        return base64.b64decode(str(image))
    return Path(image).read_bytes()


def decode(content: bytes, how: dict[str, Any]) -> Image.Image:
    """Return the upright RGB image, as the service decodes it."""
    Image.init()
    file = Image.open(BytesIO(content), formats=[name for name in FORMATS if name in Image.OPEN])
    if how.get("resized_as") != "transformers":
        file.draft(None, (2 * math.floor(max(how["input_size"][1:]) / how["crop_pct"]),) * 2)
    image = in_eight_bits(ImageOps.exif_transpose(file), content, how.get("pixel_range"))
    mode = {"1": "L", "L": "L", "LA": "L", "CMYK": "CMYK"}.get(image.mode, "RGB")
    if image.has_transparency_data:
        grounds = (Image.new("RGBA", image.size, ground) for ground in ("white", "black"))
        white, black = (Image.alpha_composite(ground, image.convert("RGBA")) for ground in grounds)
        image = white if np.min(white.getextrema()) < NEARLY_WHITE else black
    if how.get("convert_to_srgb") and (profile := file.info.get("icc_profile")):
        flags = ImageCms.Flags.NOOPTIMIZE if mode == "L" else ImageCms.Flags.NONE
        with suppress(ImageCms.PyCMSError):  # a damaged profile is ignored
            to_srgb = ImageCms.buildTransform(
                BytesIO(profile), ImageCms.createProfile("sRGB"), mode, "RGB", flags=flags
            )
            return to_srgb.apply(image.convert(mode))
    return image.convert("RGB")


def in_eight_bits(image: Image.Image, content: bytes, recorded: list[float] | None) -> Image.Image:
    """Scale an image of more than 8 bits as the training images were scaled."""
    if image.mode.startswith(("I", "F")):
        values = np.nan_to_num(np.asarray(image, np.float32), posinf=0, neginf=0)
    elif recorded and (low_bytes := low_bytes_of(content)) is not None:
        values = (np.asarray(image, np.float32) * 256 + low_bytes)[..., :3]
    else:
        return image
    low, high = recorded or (min(0, values.min()), values.max())
    if not recorded and not low:
        high = 65535 if image.mode.startswith("I;16") else next((top for top in (1, 255, 65535) if high <= top), high)
    scaled = Image.fromarray(np.rint((values.clip(low, high) - low) * (255 / (high - low or 1))).astype(np.uint8))
    if image.mode == "RGBA":
        scaled.putalpha(image.getchannel("A"))
    return scaled


def low_bytes_of(content: bytes) -> Any:
    """Pillow keeps the high bytes of 16-bit colour. Told the opposite byte order, it gives the low ones."""
    if (file := Image.open(BytesIO(content))).format not in ("PNG", "TIFF"):
        return None
    for at, tile in enumerate(file.tile):
        arguments: Any = tile.args
        mode, *rest = [arguments] if isinstance(arguments, str) else arguments
        if not (mode.startswith("RGB") and mode[-4:-1] == ";16"):
            return None
        mode = mode[:-1] + ("L" if mode.endswith("B") else "B")
        file.tile[at] = tile._replace(args=(mode, *rest) if rest else mode)
    return np.asarray(ImageOps.exif_transpose(file))


set_model(ImageModel())
