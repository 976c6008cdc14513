"""Read the tags of CVAT's own XML export, each of which labels a whole image."""

from xml.etree import ElementTree

from traindock_core.errors import Invalid

from ..samples import Sample
from ..split_names import split_named
from .entries import Entry, to_samples
from .reading import Reading
from .voc import parse_xml


def read(reading: Reading) -> list[Sample]:
    """Return the samples of every `annotations.xml` that has tags."""
    samples: list[Sample] = []
    for path in reading.label_files(".xml"):
        if b"<annotations" not in reading.tree.start_of(path).replace(b"\0", b""):
            continue
        try:
            images = parse_xml(path, reading).findall("image")
        except ElementTree.ParseError as error:
            raise Invalid("bad_label_file", f"{path} is not valid XML: {error}.") from None
        subsets = {image.get("subset", "") for image in images}
        entries, has_training = [], "train" in map(split_named, subsets)
        for number, image in enumerate(images, 1):
            name, subset = image.get("name", ""), image.get("subset", "")
            if has_training and subset.lower() not in ("", "default") and not split_named(subset):
                if outside := reading.find(f"{subset}/{name}", path, None, path):
                    reading.set_aside(outside, "outside_splits")
                continue
            # A project's export has each subset in a folder, and one name may be in several.
            reference = f"{subset}/{name}" if "/" not in name and reading.finder.has_folder(subset) else name
            labels = [tag.get("label", "") for tag in image.findall("tag")]
            split = split_named(subset) or ("train" if subset and len(subsets) > 1 else "")
            entries.append(Entry(f"{path} image {number}", reference, labels, split))
        if found := to_samples(path, entries, reading):
            samples += found
            reading.roles[path] = "labels", "CVAT's tags"
    return samples
