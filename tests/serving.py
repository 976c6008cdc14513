"""The real API on a test's backend, without building its routes and schemas again for each test."""

import copy

from traindock_service.api.app import create_app
from traindock_service.api.context import SERVICE, Service
from traindock_service.predictors import PredictorPool

_built = []


def app_for(backend, predictors=None):
    """Return what `create_app` would. The apps share their routes, and each has its own state."""
    if not _built:
        _built.append(create_app(backend))
    app, predictors = copy.copy(_built[0]), predictors or PredictorPool(backend.settings)
    service = Service.on(backend, predictors)
    app.extensions = app.extensions | {SERVICE: service}
    return app
