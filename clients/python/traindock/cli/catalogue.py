from ..client import Client
from .output import Json, print_json, print_table, reported


def backbones(as_json: Json = False) -> None:
    """List the networks that --model may name."""
    with reported(as_json):
        found = Client().backbones.list()
    if as_json:
        return print_json(found)
    rows = (
        (one.name, f"{one.download_bytes / 1e6:.0f} MB" if one.weights else "none", one.license, one.description)
        for one in found
    )
    return print_table(("NAME", "WEIGHTS", "LICENSE", "DESCRIPTION"), rows)


def workers(as_json: Json = False) -> None:
    """List the workers that are online."""
    with reported(as_json):
        found = Client().workers.list()
    if as_json:
        return print_json(found)
    rows = (
        (
            w.name,
            w.device.id,
            w.device.name,
            ", ".join(w.runtimes),
            ", ".join(w.device.precisions),
            f"{w.speed.training_gflops:,.0f}",
            w.job or ("busy" if w.busy else "idle"),
        )
        for w in found
    )
    return print_table(("NAME", "DEVICE", "HARDWARE", "RUNTIMES", "PRECISIONS", "GFLOP/S", "JOB"), rows)
