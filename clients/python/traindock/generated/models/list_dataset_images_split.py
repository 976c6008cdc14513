from typing import Literal

ListDatasetImagesSplit = Literal["test", "train", "validation"]

LIST_DATASET_IMAGES_SPLIT_VALUES: set[ListDatasetImagesSplit] = {
    "test",
    "train",
    "validation",
}


def check_list_dataset_images_split(value: str) -> ListDatasetImagesSplit:
    if value in LIST_DATASET_IMAGES_SPLIT_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {LIST_DATASET_IMAGES_SPLIT_VALUES!r}")
