from flask import Response, request
from prometheus_client import generate_latest

from traindock_core import __version__

from ...operations import keys
from ...operations.prometheus import Collector
from ..context import Blueprint, service
from ..schemas.catalogue import HealthSchema

routes = Blueprint("probes", __name__, description="For load balancers and orchestrators. They need no key.")

_OK = {"status": "ok", "version": __version__}


@routes.operation("GET", "/healthz", "get_health", HealthSchema)
@routes.doc(security=[])
def health() -> dict[str, str]:
    """Answers while the API's process lives."""
    return _OK


@routes.operation("GET", "/readyz", "get_readiness", HealthSchema)
@routes.doc(security=[])
def readiness() -> dict[str, str]:
    """Answers 503 unless Redis and the bucket can be read and take new data."""
    service().backend.check_writes()
    return _OK


@routes.operation("GET", "/metrics", "get_prometheus_metrics")
@routes.doc(security=[])
@routes.response(200, {"type": "string"}, content_type="text/plain")
def metrics() -> Response:
    """Prometheus metrics, over all projects. With a key, the classes of that key's project have their names."""
    backend = service().backend
    caller = keys.identify(backend, request.authorization.token or "") if request.authorization else None
    collector = Collector(backend, caller.project if caller and not caller.endpoint else None)
    return Response(generate_latest(collector), content_type="text/plain; version=0.0.4; charset=utf-8")
