"""Write a LiteRT model's metadata, by which Android Studio and MediaPipe find its input and its class names.

The numbers are the fields' places in TensorFlow Lite's `metadata_schema.fbs`. Its own writer would bring OpenCV.
"""

from typing import Any

import numpy as np

LABELS = "labels.txt"

_FEATURES, _IMAGE = 1, 2  # kinds of content
_RGB, _AXIS_LABELS = 1, 2


def with_metadata(content: bytes, name: str) -> bytes:
    """Return a classifier's file with metadata, which names `LABELS` as the file of its classes."""
    from ai_edge_litert import schema_py_generated as schema
    from ai_edge_litert.tools import flatbuffer_utils

    model = flatbuffer_utils.read_model_from_bytearray(bytearray(content))
    buffer, entry = schema.BufferT(), schema.MetadataT()
    buffer.data, entry.name, entry.buffer = (
        np.frombuffer(_metadata(name), np.uint8),
        "TFLITE_METADATA",
        len(model.buffers),
    )
    model.buffers, model.metadata = [*model.buffers, buffer], [*(model.metadata or ()), entry]
    return bytes(flatbuffer_utils.convert_object_to_bytearray(model))


def _metadata(name: str) -> bytes:
    import flatbuffers

    builder = flatbuffers.Builder()

    def write(value: Any) -> int:
        """A dict is a table by its fields' places, where a number is one byte."""
        if isinstance(value, str):
            return int(builder.CreateString(value))
        if isinstance(value, list):
            items = list(map(write, value))
            builder.StartVector(4, len(items), 4)
            for item in reversed(items):
                builder.PrependUOffsetTRelative(item)
            return int(builder.EndVector())
        offsets = {place: write(one) for place, one in value.items() if not isinstance(one, int)}
        builder.StartObject(max(value, default=-1) + 1)
        for place, one in value.items():
            if place in offsets:
                builder.PrependUOffsetTRelativeSlot(place, offsets[place], 0)
            else:
                builder.PrependUint8Slot(place, one, 0)
        return int(builder.EndObject())

    images = {0: "images", 3: {0: _IMAGE, 1: {0: _RGB}}}
    probabilities = {0: "probabilities", 3: {0: _FEATURES, 1: {}}, 6: [{0: LABELS, 2: _AXIS_LABELS}]}
    builder.Finish(write({0: name, 3: [{2: [images], 3: [probabilities]}], 7: "1.0.0"}), b"M001")
    return bytes(builder.Output())
