"""The routes, in the order that `openapi.yaml` lists them."""

from importlib import import_module

_MODULES = """
    overviews datasets versions images inboxes uploads jobs estimates reports models
    deploying endpoints monitoring artifacts sweeps comparisons catalogue keys accounts probes
"""
BLUEPRINTS = [import_module(f".{name}", __name__).routes for name in _MODULES.split()]
