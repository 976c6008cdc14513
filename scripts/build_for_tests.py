"""Make real installs and images in a folder, for tests/shipping. What is there already is kept.

python -m scripts.build_for_tests FOLDER [PART...]
"""

import os
import shutil
import ssl
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from harness.images import BASE, ImageStore, can_build_images

ROOT = Path(__file__).resolve().parent.parent
# What Debian's own slim images leave out.
_LEFT_OUT = (
    "usr/share/doc",
    "usr/share/info",
    "usr/share/locale",
    "usr/share/man",
    "var/cache/apt",
    "var/lib/apt/lists",
)


def client(folder: Path) -> None:
    _install(folder / "client", f"git+{ROOT.as_uri()}#subdirectory=clients/python")


def wheel(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as dist:
        _run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", dist, ROOT)
        _install(folder / "wheel", str(next(Path(dist).iterdir())))


def git(folder: Path) -> None:
    _install(folder / "git", f"git+{ROOT.as_uri()}")


def base_image(folder: Path) -> None:
    """From this machine's own apt source, so that no image registry is needed."""
    query = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Origin: Debian", "Codename: bookworm"]
    mirror = subprocess.run(query, capture_output=True, text=True).stdout.split()[:1]
    store = ImageStore(folder)
    with tempfile.TemporaryDirectory(dir=folder) as root:
        Path(root).chmod(0o755)
        _run("debootstrap", "--variant=minbase", "bookworm", root, *mirror)
        for path in _LEFT_OUT:
            shutil.rmtree(Path(root, path))
            Path(root, path).mkdir()
        container = store.output("from", "scratch")
        store.output("add", container, root, "/")
        store.output("config", "--env", "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", container)
        store.output("commit", "--rm", "--format", "docker", container, BASE)


def api_image(folder: Path) -> None:
    _build(folder, "api", "--target=api")


def worker_image(variant: str, folder: Path) -> None:
    index = os.environ.get("TRAINDOCK_TORCH_INDEX") or "pip"
    _build(folder, variant, "--target=worker", f"--build-arg=VARIANT={variant}", f"--build-arg=TORCH_INDEX={index}")


PARTS: dict[str, Callable[[Path], None]] = {
    **{part.__name__: part for part in (client, wheel, git, base_image, api_image)},
    **{f"{variant}_image": partial(worker_image, variant) for variant in ("cpu", "ipex", "directml")},
}


def _install(environment: Path, requirement: str) -> None:
    """With no constraints, as a user would."""
    _run(sys.executable, "-m", "venv", "--clear", environment)
    _run(environment / "bin/pip", "install", "--quiet", requirement)


def _build(folder: Path, tag: str, *options: str) -> None:
    certificates = ssl.get_default_verify_paths().cafile or "/etc/ssl/certs/ca-certificates.crt"
    _run(
        *ImageStore(folder).command,
        *("build", "--isolation", "chroot", "--pull-never", "--format", "docker", "--tag", tag),
        *("--secret", f"id=ca-bundle,src={certificates}", "--build-arg", f"BASE={BASE}", *options),
        *("--file", ROOT / "docker/Dockerfile", ROOT),
    )


def _run(*command: str | Path) -> None:
    subprocess.run(command, check=True, stdout=sys.stderr)


def main(place: str, *parts: str) -> None:
    folder = Path(place).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    for name in parts or PARTS:
        if name.endswith("_image") and not can_build_images():
            print(f"Leaving out {name}, which needs root, buildah, debootstrap and iproute2.", file=sys.stderr)
        elif not (done := folder / f"{name}.done").exists():
            print(f"Making {name} in {folder}...", file=sys.stderr)
            PARTS[name](folder)
            done.touch()


if __name__ == "__main__":
    main(*sys.argv[1:])
