"""Download the programs and weights that the tests use, so that the tests themselves reach nothing outside."""

import os
import shutil
import subprocess
import sys

from harness.manual import ROOT
from harness.programs import COMPOSE, CURL, ETCD, HELM, JQ, KUBE_APISERVER, MINIO, NGINX, NPM, PROMETHEUS, SEAWEEDFS
from traindock_core.planning.backbones import BACKBONES
from traindock_core.planning.candidates import SCREENED
from traindock_core.process.commands import run_command
from traindock_core.settings import Settings
from traindock_jobs.exports.converters import PACKAGES, install_converter
from traindock_jobs.models.weights import find_weights
from traindock_service.stack.programs import REDIS, find_program


def main() -> None:
    """Fetch for the `main` tests, for the `extended` ones too, or only the `weights`."""
    tier = sys.argv[1]
    for name in ("resnet50", "resnet18", *(("dinov2_small", "mobilenetv3_large", *SCREENED) if tier != "main" else ())):
        find_weights(BACKBONES[name], Settings.from_env().weights_dir)
        if tokenizer := BACKBONES[name].tokenizer:
            find_weights(BACKBONES[name], Settings.from_env().weights_dir, tokenizer)
    if tier != "weights":
        find_program(REDIS)
        find_program(SEAWEEDFS)
        _install_browser()
    if tier == "extended":
        for_chart = (HELM, KUBE_APISERVER, ETCD, PROMETHEUS) if sys.platform == "linux" else ()
        for program in (MINIO, NGINX, COMPOSE, CURL, JQ, *for_chart):
            find_program(program)
        _install_firefox()
        _install_examples_packages()
        for name in PACKAGES:
            install_converter(name)


def _install_examples_packages() -> None:
    """Install what the TypeScript and browser examples need, unless the lock file is as it was."""
    npm, folder = find_program(NPM), ROOT / "examples"
    wanted, installed = (folder / "package-lock.json").read_bytes(), folder / "node_modules/.installed"
    if not installed.exists() or installed.read_bytes() != wanted:
        env = os.environ | {"PATH": f"{npm.parent}{os.pathsep}{os.environ['PATH']}"}  # for its node
        command = [str(npm), "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier", "--silent"]
        subprocess.run(command, cwd=folder, env=env, check=True)
        installed.write_bytes(wanted)


def _install_browser() -> None:
    """Debian's, where we may install packages, and else Playwright's. Without one, its tests say so."""
    from harness.browser import find_chromium

    if not find_chromium():
        _install_from_debian("chromium-headless-shell")
    if not find_chromium():
        _install([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"])


def _install_firefox() -> None:
    """Debian's. conda-forge's would need the system's GTK, which its package does not bring."""
    from harness.browser import find_firefox

    if not find_firefox():
        _install_from_debian("firefox-esr")


def _install_from_debian(package: str) -> None:
    if sys.platform == "linux" and os.geteuid() == 0 and shutil.which("apt-get"):
        _install(["apt-get", "update", "-qq"])
        _install(["apt-get", "install", "-qqy", "--no-install-recommends", package])


def _install(command: list[str]) -> None:
    print(f"The dashboard's tests need a browser. Running `{' '.join(command)}`...", file=sys.stderr)
    subprocess.run(command, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"}, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    run_command(main)
