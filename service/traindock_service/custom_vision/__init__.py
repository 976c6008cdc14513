"""Serve Azure Custom Vision's training and prediction API for classification, as an adapter over `operations`.

A project keeps its images and tags in adapter records. Training makes a dataset version of them and a job, which is
the iteration. A published name is an endpoint.
"""

from . import exporting, image_lists, images, iterations, performance, predicting, projects, publishing, refused, tags
from .serving import routes

# Importing each of these modules has added its operations.
__all__ = [
    "exporting",
    "image_lists",
    "images",
    "iterations",
    "performance",
    "predicting",
    "projects",
    "publishing",
    "refused",
    "routes",
    "tags",
]
