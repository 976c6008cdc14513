"""Read the tags of CVAT's own XML export, each of which labels a whole image."""

from xml.etree import ElementTree

from traindock_core.errors import Invalid

from ..split_names import split_named
from .annotations import Annotation, LabelFile
from .reading import Reading
from .voc import parse_xml


def read(path: str, reading: Reading) -> LabelFile:
    """Return an annotation for each image. A subset is a split."""
    try:
        images = parse_xml(path, reading).findall("image")
    except ElementTree.ParseError as error:
        raise Invalid("bad_label_file", f"{path} is not valid XML: {error}.") from None
    subsets = {image.get("subset", "") for image in images}
    annotations, has_training = [], "train" in map(split_named, subsets)
    for number, image in enumerate(images, 1):
        name, subset = image.get("name", ""), image.get("subset", "")
        # A project's export has each subset in a folder, and one name may be in several.
        reference = f"{subset}/{name}" if "/" not in name and reading.finder.has_folder(subset) else name
        labels = [tag.get("label", "") for tag in image.findall("tag")]
        split = split_named(subset) or ("train" if subset and len(subsets) > 1 else "")
        is_outside = has_training and subset.lower() not in ("", "default") and not split_named(subset)
        skipped = "outside_splits" if is_outside else ""
        annotations.append(Annotation(path, f"{path} image {number}", reference, labels, split, skipped=skipped))
    return LabelFile(path, "CVAT's tags", annotations)
