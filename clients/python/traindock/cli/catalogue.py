from ..client import Client
from .output import Json, print_list


def backbones(as_json: Json = False) -> None:
    """List the networks that --model may name."""
    found = Client().backbones.list()
    rows = (
        (one.name, f"{one.download_bytes / 1e6:.0f} MB" if one.weights else "none", one.license, one.description)
        for one in found
    )
    print_list(found, as_json, ("NAME", "WEIGHTS", "LICENSE", "DESCRIPTION"), rows)


def workers(as_json: Json = False) -> None:
    """List the workers that are online."""
    found = Client().workers.list()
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
    print_list(found, as_json, ("NAME", "DEVICE", "HARDWARE", "RUNTIMES", "PRECISIONS", "GFLOP/S", "JOB"), rows)
