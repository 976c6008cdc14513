"""Formats 2 and 3 stored `classifier.onnx` without the bytes that it shares with `model.onnx`."""

from .steps import Document, Steps


def _list_pieces(model: Document) -> None:
    """Give such a file the key of a whole one, and list the pieces that the keeper joins there."""
    for file in model["files"]:
        if shared := file.pop("shared", None):
            rest, position, length = file["key"], shared["position"], shared["length"]
            pieces = (
                (rest, 0, position),
                (shared["key"], shared["start"], shared["start"] + length),
                (rest, position, file["size"] - length),
            )
            file["pieces"] = [(key, start, stop) for key, start, stop in pieces if start < stop]
            file["key"] = f"{rest.rpartition('/')[0]}/{file['name']}"


STEPS: Steps = {"model": _list_pieces}
