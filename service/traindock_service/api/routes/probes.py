from traindock_core import __version__

from ..context import Blueprint, backend
from ..schemas.catalogue import HealthSchema

routes = Blueprint("probes", __name__, description="For load balancers and orchestrators. They need no key.")

_OK = {"status": "ok", "version": __version__}


@routes.operation("GET", "/healthz", "get_health")
@routes.doc(security=[])
@routes.response(200, HealthSchema)
def health() -> dict[str, str]:
    """Answers while the API's process lives."""
    return _OK


@routes.operation("GET", "/readyz", "get_readiness")
@routes.doc(security=[])
@routes.response(200, HealthSchema)
def readiness() -> dict[str, str]:
    """Answers 503 unless Redis and the bucket can be used."""
    backend().storage.check()
    backend().records.require_trusted()
    return _OK
