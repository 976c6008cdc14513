"""usage: ./run COMMAND [OPTIONS]

  train [FOLDER_OR_ARCHIVE] [--out DIR]   train a model; with no path, on a bundled sample
  up [--host H] [--port N] [--data-dir DIR] [--no-worker]
                                          run the service until Ctrl-C
  datasets, jobs, models, backbones, workers
                                          the other commands of the client
  keys create|list|revoke                 API keys and their projects
  setup                                   only make the environment
  test [PYTEST OPTIONS]                   all tests, starting what they need
  lint                                    ruff, mypy, import rules, and generated files
  generate                                write openapi.yaml and the generated client
  bench NAME [OPTIONS]                    a benchmark; with no name, list them

TRAINDOCK_TORCH_INDEX names the package index to take torch from, such as PyTorch's for CPU, XPU or ROCm.
"""

import hashlib
import os
import platform
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / "bin"
STAMP = VENV / "installed"
CLIENT_COMMANDS = ("train", "datasets", "jobs", "models", "backbones", "workers")
LINTERS = (
    ("ruff", "check", "."),
    ("ruff", "format", "--check", "--quiet", "."),
    ("mypy",),
    ("lint-imports", "--no-logo"),
    ("python", "scripts/generate_client.py", "--check"),
)


def main(command: str = "help", *options: str) -> NoReturn:
    if command in CLIENT_COMMANDS:
        ensure_environment(dev=False)
        become("traindock", command, *options)
    if command in ("up", "keys"):
        ensure_environment(dev=False)
        become("traindock-server", command, *options)
    if command not in ("setup", "test", "lint", "generate", "bench"):
        print(__doc__)
        sys.exit(0 if command in ("help", "-h", "--help") else 2)
    ensure_environment(dev=command not in ("setup", "bench"))
    if command == "bench":  # paths in its options are relative to where the user stands
        os.environ["PYTHONPATH"] = str(ROOT)
        become("python", "-m", "benchmarks", *options)
    os.chdir(ROOT)
    if command == "test":
        subprocess.run([BIN / "python", "scripts/fetch_for_tests.py"], check=True)
        become("python", "-m", "pytest", *options)
    if command == "generate":
        become("python", "scripts/generate_client.py")
    if command == "lint":
        sys.exit(max(subprocess.run([BIN / tool, *arguments]).returncode != 0 for tool, *arguments in LINTERS))
    sys.exit(0)


def become(program: str, *arguments: str) -> NoReturn:
    """Replace this process, so that signals and exit codes are the program's own."""
    os.execv(BIN / program, [str(BIN / program), *arguments])


def ensure_environment(*, dev: bool) -> None:
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    fingerprint = hashlib.sha256(recipe + bytes(ROOT)).hexdigest()
    installed = STAMP.read_text().splitlines() if STAMP.exists() else ["", "", ""]
    # An index is remembered, so it need only be given once.
    index = os.environ.get("TRAINDOCK_TORCH_INDEX") or installed[2]
    dev = dev or installed[1] == "dev"
    wanted = [fingerprint, "dev" if dev else "", index]
    if wanted == installed:
        return
    if installed[0]:
        say(f"Updating {VENV}. Only packages that are new or have changed are downloaded.")
    else:
        say(f"Making {VENV}, once. That downloads:\n  {torch_size(index)}\n  other packages, about 200 MB")
        say("The first run then fetches Valkey (17 MB) unless it is installed, and weights (ResNet-50: 102 MB).")
        if subprocess.run([sys.executable, "-m", "venv", VENV]).returncode:
            sys.exit("Could not make a virtual environment. On Debian and Ubuntu, install python3-venv.")
    if index and index != installed[2]:
        # Its builds may be older than the pinned ones, and to pip one build of a version is as good as another.
        pip("uninstall", "--yes", "--quiet", "torch", "torchvision")
        pip("install", "--index-url", index, "torch", "torchvision")
    pins = (ROOT / "constraints.txt").read_text().splitlines()
    constraints = VENV / "constraints.txt"
    constraints.write_text(
        "\n".join(pin for pin in pins if not (index and pin.startswith(("torch==", "torchvision=="))))
    )
    pip("install", "--constraint", str(constraints), "--editable", f"{ROOT}[dev]" if dev else str(ROOT))
    STAMP.write_text("\n".join(wanted) + "\n")


def torch_size(index: str) -> str:
    if index:
        return "torch from TRAINDOCK_TORCH_INDEX: about 200 MB for a CPU build, and some gigabytes for a GPU's"
    if sys.platform == "linux":
        return (
            f"torch for {platform.machine()} with NVIDIA's libraries, about 3 GB (6 GB on disk). With no NVIDIA card,\n"
            "    TRAINDOCK_TORCH_INDEX=https://download.pytorch.org/whl/cpu makes that about 200 MB"
        )
    return "torch, about 100 MB"


def pip(*arguments: str) -> None:
    """Shows what is being fetched, and the rest of pip's output only if it fails."""
    command = [str(BIN / "python"), "-m", "pip", "--disable-pip-version-check", *arguments]
    output = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        for line in process.stdout or ():
            output.append(line)
            words = line.split()
            if words[:1] == ["Downloading"] and words[-1] in ("MB)", "GB)"):
                say(f"  {words[1].rpartition('/')[2].partition('-')[0]} {' '.join(words[-2:])}")
            elif words[:2] == ["Installing", "collected"]:
                say("  installing...")
    if process.returncode:
        sys.exit(f"{''.join(output[-30:])}\npip could not install the packages. Its last output is above.")


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
