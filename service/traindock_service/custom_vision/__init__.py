"""Serve Azure Custom Vision's training and prediction API for classification, as an adapter over `operations`.

A project keeps its images and tags in adapter records. Training makes a dataset version of them and a job, which is
the iteration. A published name is an endpoint.
"""

# Importing each of these modules adds its operations.
from . import exporting, image_lists, images, iterations, performance, predicting, projects, publishing, refused, tags  # noqa: F401
from .serving import routes

__all__ = ["routes"]
