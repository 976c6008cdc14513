"""Provide the converters for phones. They are large and few jobs need them, so the first that does installs them.

Their declared pins conflict with Traindock's. So each has a folder of its own, which holds only the packages listed
here, and comes last on the path: torch and all else are the worker's own.
"""

import hashlib
import importlib
import logging
import re
import shutil
import subprocess
import sys
import sysconfig
from functools import cache
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from traindock_core.errors import TraindockError

log = logging.getLogger(__name__)

PACKAGES = {
    "litert": """absl-py==2.5.1 ai-edge-litert==2.3.0 ai-edge-quantizer==0.10.0 backports.strenum==1.2.8
        immutabledict==4.2.1 jax==0.10.2 jaxlib==0.10.2 jaxtyping==0.3.11 lark==1.3.1 litert-converter==0.5.0
        litert-lm-builder==0.18.1 litert-torch==0.10.0 multipledispatch==1.0.0 opt_einsum==3.4.0 ordered-set==4.1.0
        tabulate==0.10.0 torchao==0.18.0 wadler-lindig==0.1.8 xdsl==0.28.0""",
    "coreml": "cattrs==25.2.0 coremltools==9.0 pyaml==26.7.0",
}


@cache
def use_converter(name: str) -> None:
    """Make a converter's packages importable."""
    sys.path.append(str(install_converter(name)))
    importlib.invalidate_caches()


def install_converter(name: str) -> Path:
    """Return the folder with a converter's packages, and install them with pip if need be."""
    packages = PACKAGES[name].split()
    build = f"{packages} {sys.implementation.cache_tag} {sysconfig.get_platform()}"
    root = user_cache_path("traindock", appauthor=False) / "converters"
    folder, partial = (root / f"{name}-{hashlib.sha256(build.encode()).hexdigest()[:12]}{end}" for end in ("", ".part"))
    if folder.exists():
        return folder
    root.mkdir(parents=True, exist_ok=True)
    with FileLock(root / f"{name}.lock"):
        if not folder.exists():
            log.info("Installing the converter for %s into %s, once.", name, folder)
            shutil.rmtree(partial, ignore_errors=True)
            options = ["--quiet", "--no-input", "--no-deps", "--no-compile", "--only-binary=:all:"]
            command = [sys.executable, "-m", "pip", "install", *options, "--target", str(partial), *packages]
            if (done := subprocess.run(command, capture_output=True, text=True, errors="replace")).returncode:
                said = re.sub(r"//[^/\s]*@", "//", done.stderr.strip())  # an index's address may hold a password
                raise TraindockError(
                    "converter_unavailable",
                    f"pip could not install the converter for {name} on this worker. {said[-300:]} Check "
                    "its network and PIP_INDEX_URL, or use a worker on x86-64 Linux with Python 3.11 to 3.13.",
                )
            partial.rename(folder)
    return folder
