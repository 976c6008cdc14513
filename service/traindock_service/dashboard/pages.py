"""The dashboard at `/`, and the API explorer at `/docs`."""

import mimetypes
from importlib.resources import files

from flask import Blueprint, Response, send_from_directory

routes = Blueprint("pages", __name__, static_folder="static", static_url_path="/static")

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

mimetypes.add_type("text/javascript", ".js")  # a browser runs a module under no other type, and hosts' tables differ


@routes.get("/")
def dashboard() -> Response:
    return routes.send_static_file("index.html")


@routes.get("/docs")
def explorer() -> Response:
    return routes.send_static_file("explorer/index.html")


@routes.get("/static/swagger/<any('swagger-ui-bundle.js', 'swagger-ui.css'):file>")
def swagger(file: str) -> Response:
    return send_from_directory(str(files("flask_swagger_ui") / "dist"), file)


@routes.after_request
def _confine(response: Response) -> Response:
    response.headers.update({"Content-Security-Policy": _POLICY, "Referrer-Policy": "same-origin"})
    return response
