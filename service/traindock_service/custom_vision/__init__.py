"""Serve Azure Custom Vision's training and prediction API for classification, as an adapter over `operations`.

A project's images and their tags are in an inbox. Adapter records hold the rest, such as GUIDs and metadata. Training
makes a dataset version and a job, which is the iteration. A published name is an endpoint, and the photos
that it captures are the stored predictions.
"""

# Importing each of these modules adds its operations.
from . import (  # noqa: F401
    adding,
    exporting,
    image_lists,
    images,
    iterations,
    performance,
    predicting,
    projects,
    publishing,
    refused,
    stored_predictions,
    suggestions,
    tags,
)
from .serving import routes

__all__ = ["routes"]
