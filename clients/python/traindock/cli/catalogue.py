from ..client import Client
from .output import Json, print_json, print_table, reported


def backbones(as_json: Json = False) -> None:
    """List the pretrained networks that --model may name."""
    with reported(as_json):
        found = Client().backbones.list()
    if as_json:
        return print_json(found)
    rows = ((one.name, f"{one.download_bytes / 1e6:.0f} MB", one.license, one.description) for one in found)
    return print_table(("NAME", "WEIGHTS", "LICENSE", "DESCRIPTION"), rows)


def workers(as_json: Json = False) -> None:
    """List the workers that are online."""
    with reported(as_json):
        found = Client().workers.list()
    if as_json:
        return print_json(found)
    rows = ((one.name, one.device.id, one.device.name, one.job or ("busy" if one.busy else "idle")) for one in found)
    return print_table(("NAME", "DEVICE", "HARDWARE", "JOB"), rows)
