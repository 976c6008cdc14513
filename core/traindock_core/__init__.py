"""This package holds the types and rules that the API and the workers share. It imports neither Flask nor torch."""

import os

__version__ = "0.3.0"

# Every Traindock process imports this package before the libraries that would report on their use.
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
os.environ.setdefault("OPENVINO_TELEMETRY_OPTOUT", "1")
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
