"""Check a model that a user imports. Nothing in an upload is ever run as code or used as a path."""
