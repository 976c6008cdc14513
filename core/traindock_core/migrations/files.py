"""Migrate."""

from .steps import Steps

STEPS: Steps = {}
