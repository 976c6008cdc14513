"""The real API on a test's backend, without building its routes and schemas again for each test."""

import copy

from traindock_service.api.app import create_app
from traindock_service.api.context import SERVICE, Service
from traindock_service.predictors import PredictorPool

_built, _services = [], []


def app_for(backend, predictors=None):
    """Return what `create_app` would. The apps share their routes, and each has its own state."""
    if not _built:
        _built.append(create_app(backend))
    app, predictors = copy.copy(_built[0]), predictors or PredictorPool(backend.settings)
    service = Service.on(backend, predictors)
    _services.append(service)
    app.extensions = app.extensions | {SERVICE: service}
    return app


def stop_listening(backend):
    """An app that outlived its test would fail to load the next tests' models, and so refuse their endpoints."""
    for service in _services:
        if service.backend is backend:
            service.preloader._closed.set()
    _services[:] = [one for one in _services if one.backend is not backend]
