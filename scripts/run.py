"""usage: ./run COMMAND [OPTIONS]        (on Windows: py scripts\\run.py COMMAND [OPTIONS])

  train [FOLDER_OR_ARCHIVE] [--out DIR]   train a model; with no path, on a bundled sample
  sweep [FOLDER_OR_ARCHIVE] [--trials N]  train with several sets of options, and keep the best model
  overview [ID]                           where each thing that you are building stands, and its next step
  predict MODEL_OR_ENDPOINT PATH...       classify pictures
  compare [FOLDER_OR_ARCHIVE]             time every device on the same training steps
  up [--host H] [--port N] [--data-dir DIR] [--no-worker]
                                          run the service until Ctrl-C
  worker [--runtime NAME] [--device D]    one more worker, in that runtime's environment
  doctor [--runtime NAME] [--report]      test this machine's devices, say what is missing, and write a report
  datasets, inboxes, jobs, sweeps, models, endpoints, comparisons, backbones, workers, usage, audit, migrate
                                          the other commands of the client
  keys create|list|revoke                 API keys and their projects
  server COMMAND [OPTIONS]                any command of traindock-server; `server doctor` tests Redis and the bucket
  setup [--runtime NAME] [--dev]          only make the environment; with --dev, also for tests and linters
  test [PYTEST OPTIONS]                   the main tests, starting what they need; or those whose paths are given
  test --extended [PYTEST OPTIONS]        all the other tests
  test --runtime NAME [PYTEST OPTIONS]    the conformance suite, on every device that the runtime finds
  test --builds DIR [PYTEST OPTIONS]      make real installs and images in DIR, and test those
  lint                                    ruff, mypy, import rules, hadolint, Biome, and generated files
  generate                                write openapi.yaml and the generated client
  bench NAME [OPTIONS]                    a benchmark; with no name, list them

A runtime's NAME is torch, ipex, directml, tensorflow, tensorflow-directml or mindspore. Each has its own environment.
TRAINDOCK_TORCH_INDEX names the package index to take torch from, such as PyTorch's for CPU, XPU or ROCm.
`pip` means pip's usual index. With `auto`, the default, the cards and their driver decide.
"""

import argparse
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NoReturn

from environments import ROOT, RUNTIMES, Environment

CLIENT_COMMANDS = (
    *("train", "sweep", "predict", "compare", "datasets", "inboxes", "jobs", "sweeps", "models", "endpoints"),
    *("comparisons", "backbones", "workers", "overview", "usage", "audit", "migrate"),
)
# What a worker and a client run, which must work on Windows too.
WINDOWS = ("core", "jobs", "clients/python/traindock", "scripts/run.py")
TEST_PROCESSES = 3  # on two cores, as tests of faults mostly wait
TRAINER_SUITES = [f"tests/{folder}" for folder in ("models", "data", "tasks", "evaluation", "reporting", "training")]
LINTERS = (
    ("ruff", "check", "."),
    ("ruff", "format", "--check", "--quiet", "."),
    ("mypy",),
    ("mypy", "--platform", "win32", "--cache-dir", ".mypy_cache/win32", *WINDOWS),
    ("lint-imports", "--no-logo"),
    ("hadolint", "docker/Dockerfile"),
    ("python", "scripts/lint_javascript.py"),
    ("python", "scripts/generate_client.py", "--check"),
)


def main(command: str = "help", *options: str) -> NoReturn:
    if command in ("setup", "worker", "doctor", "test"):
        parser = argparse.ArgumentParser(f"./run {command}", add_help=False, allow_abbrev=False)
        parser.add_argument("--runtime", choices=("torch", *RUNTIMES, "tensorflow-directml"))
        known, rest = parser.parse_known_args(options)
        in_runtime(command, known.runtime, rest)
    if command not in (*CLIENT_COMMANDS, "up", "keys", "server", "lint", "generate", "bench"):
        print(__doc__)
        sys.exit(0 if command in ("help", "-h", "--help") else 2)
    environment = Environment()
    environment.ensure(
        dev=command in ("lint", "generate"),
        mlflow="--mlflow" in options,
        checks_cards=command in ("up", "train", "sweep", "compare"),
    )
    if command in CLIENT_COMMANDS:
        os.environ["RUN_TRAINDOCK_AS"] = own_command()
        environment.become("traindock", command, *options)
    if command in ("up", "keys"):
        environment.become("traindock-server", command, *options)
    if command == "server":
        environment.become("traindock-server", *options)
    if command == "bench":  # paths in its options are relative to where the user stands
        os.environ["PYTHONPATH"] = str(ROOT)
        environment.become("python", "-m", "benchmarks", *options)
    os.chdir(ROOT)
    if command == "generate":
        environment.become("python", "scripts/generate_client.py")
    with ThreadPoolExecutor(2) as pool:  # each linter takes one core
        runs = pool.map(lambda one: subprocess.run([environment.bin / one[0], *one[1:]]), LINTERS)
        sys.exit(max(one.returncode != 0 for one in runs))


def own_command() -> str:
    """Return what starts this script from the user's folder, as `traindock` is not on their PATH."""
    if sys.platform == "win32":
        return f'py "{__file__}"'
    return "./run" if Path.cwd() == ROOT else shlex.quote(str(ROOT / "run"))


def in_runtime(command: str, name: str | None, options: list[str]) -> NoReturn:
    environment = Environment(name if name in RUNTIMES else "torch")
    runs_tests = command == "test" or (command == "doctor" and "--report" in options)
    environment.ensure(dev=runs_tests or (command == "setup" and "--dev" in options), checks_cards=True)
    if name == "tensorflow-directml":  # its worker is the usual one, and only its engine runs in another environment
        prepare(environment, "install_tensorflow_directml")
    # DirectML is a device of torch's, which needs an environment only for the old torch that it pins.
    runtime = "torch" if name in (None, "directml") else str(name)
    if command == "worker":
        device = ["--device", "directml"] if name in ("directml", "tensorflow-directml") else []
        environment.become("traindock-worker", "--runtime", runtime, *device, *options)
    if command == "doctor":
        environment.become("traindock-worker", "doctor", *options)
    if command == "setup":
        sys.exit(0)
    parser = argparse.ArgumentParser("./run test", add_help=False, allow_abbrev=False)
    parser.add_argument("--builds", type=os.path.abspath)
    known, options = parser.parse_known_args(options)
    os.chdir(ROOT)
    if name is None:
        names_tests = any(Path(option.partition("::")[0]).exists() for option in options)
        is_main = not (names_tests or known.builds or "--extended" in options)
        prepare(environment, "fetch_for_tests", "main" if is_main else "extended")
    elif runtime in ("torch", "ipex"):
        prepare(environment, "fetch_for_tests", "weights")
    if known.builds:
        prepare(environment, "build_for_tests", known.builds)
        options = [f"--builds={known.builds}", "tests/shipping", *options]
    if name:
        # The trainer's own tests too, where the environment has another torch than the usual.
        suites = ["tests/conformance", *TRAINER_SUITES * (name in ("ipex", "directml"))]
        options = [f"--runtime={runtime}", "-v", *suites, *options]
    elif not known.builds:  # a device or an image store serves one test at a time
        options = [f"--numprocesses={TEST_PROCESSES}", *options]
        os.environ["OMP_NUM_THREADS"] = "1"  # NumPy reads it as it loads, before any test could set it
    environment.become("python", "-m", "pytest", *options)


def prepare(environment: Environment, script: str, *arguments: str) -> None:
    if subprocess.run([environment.bin / "python", "-m", f"scripts.{script}", *arguments], cwd=ROOT).returncode:
        sys.exit(1)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
