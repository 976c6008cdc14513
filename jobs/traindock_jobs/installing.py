"""How to get what is not installed."""

import sys
from pathlib import Path

from traindock_core.host.torch_builds import XPU, Build

_IMAGES_ENVIRONMENT = "/opt/traindock"


def reinstall_torch(build: Build) -> str:
    """Return the command that puts another build of torch in this kind of install: an image, a clone or pip's."""
    if sys.prefix == _IMAGES_ENVIRONMENT:
        arguments = "VARIANT=xpu --build-arg BASE=ubuntu:24.04" if build is XPU else f"TORCH_INDEX={build.index}"
        return f"build the image with `--build-arg {arguments}`"
    if not Path(sys.prefix, "installed").exists():  # which `./run` writes
        return f"`pip install --force-reinstall --index-url {build.index} torch torchvision`"
    if sys.platform == "win32":
        return f"set TRAINDOCK_TORCH_INDEX to {build.index}, and run `py scripts\\run.py setup`"
    return f"`TRAINDOCK_TORCH_INDEX={build.index} ./run setup`"


def environment_for(extra: str) -> str:
    if extra == "tensorflow-directml":  # which pip cannot install, as it needs another Python
        return (
            f"It has an environment of its own, with Python 3.10. In a clone, `./run worker --runtime {extra}` makes "
            "one and starts a worker; or, in this environment, `python -m scripts.install_tensorflow_directml`."
        )
    return (
        f"It has an environment of its own. In a clone, `./run worker --runtime {extra}` makes one and starts a "
        f'worker; or, in a new virtual environment, `pip install -c constraints/{extra}.txt ".[{extra}]"`.'
    )
