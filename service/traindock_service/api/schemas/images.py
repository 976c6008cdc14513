from marshmallow.fields import List, String

from traindock_core.store.dataset_files import SPLITS

from .inputs import Query, choice, flag, text, whole
from .paging import PageQuery


class ImageQuery(PageQuery):
    after = whole(0, 2**32, "The number of the last image already seen.")  # type: ignore[assignment]
    label = text("Only images of this class.", longest=500)
    unlabelled = flag("Only images that have no label, in a dataset with several labels an image.")
    split = choice(SPLITS, "Only images in this split.")
    # The request line's length is its limit.
    name = List(String(), metadata={"description": "Only these files, as reports and metrics name them."})
    name_contains = text("Only images with this in their name, in any case.")
    per_class = whole(1, 1000, "Only the first so many of each class.")


class ThumbnailQuery(Query):
    SIZE = 256

    size = whole(16, 4096, f"The most pixels on its longer side. Default {SIZE}.")
