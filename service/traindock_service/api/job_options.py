"""Parting a request into what its job computes and how the service treats it."""

from dataclasses import fields
from typing import Any

from traindock_core.entities import Handling
from traindock_core.kinds import TrainSpec
from traindock_core.planning.backbones import SMALL_BACKBONE
from traindock_core.planning.candidates import SCREENED


def take_handling(options: dict[str, Any]) -> dict[str, Any]:
    return {field.name: options.pop(field.name) for field in fields(Handling) if field.name in options}


def take_job_fields(options: dict[str, Any]) -> dict[str, Any]:
    """Leaves the spec's."""
    handling = Handling(**take_handling(options))
    return {"handling": handling, "metadata": options.pop("metadata", {}), "webhook": options.pop("webhook", None)}


def train_spec(options: dict[str, Any]) -> TrainSpec:
    if "model" not in options and options.get("preset") == "accurate":
        if options.get("try_candidates") is None:
            is_one_plan = options.get("time_budget_seconds") or options.get("teacher")
            options["try_candidates"] = not is_one_plan and options.get("device_count", 1) == 1
        options["model"] = SCREENED[0] if options["try_candidates"] else "dinov2_small"
    elif "model" not in options and options.get("preset") == "small":
        options["model"] = SMALL_BACKBONE
    return TrainSpec(**options, chooses_model="model" not in options)
