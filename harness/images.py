"""Container images in a folder, with buildah, which needs no daemon."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

from .hosts import can_make_hosts

BASE = "localhost/base"


def can_build_images() -> bool:
    return can_make_hosts() and all(map(shutil.which, ("buildah", "debootstrap")))


class ImageStore:
    def __init__(self, folder: Path) -> None:
        places = f"--root={folder / 'images'}", f"--runroot={folder / 'images-running'}"
        self.command = ["buildah", *places, "--storage-driver=vfs"]

    def output(self, *arguments: str) -> str:
        return subprocess.run([*self.command, *arguments], stdout=subprocess.PIPE, text=True, check=True).stdout.strip()

    def config(self, image: str) -> dict[str, Any]:
        """As Docker has it: User, Entrypoint, Cmd, Healthcheck and the rest."""
        return dict(self._inspected(image)["Docker"]["config"])

    def size(self, image: str) -> int:
        """Of its layers, uncompressed."""
        return sum(layer["size"] for layer in json.loads(self._inspected(image)["Manifest"])["layers"])

    def _inspected(self, image: str) -> Any:
        return json.loads(self.output("inspect", "--type", "image", image))
