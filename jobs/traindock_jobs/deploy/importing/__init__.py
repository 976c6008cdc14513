"""Checking a model that a user brings. Nothing in an upload is ever run as code or used as a path."""
