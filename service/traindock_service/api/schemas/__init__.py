"""The API's public shapes, from which `openapi.yaml` and the generated client are written."""
