"""Download the programs and weights that the tests use, so that the tests themselves reach nothing outside."""

import sys

from traindock_core.backbones import BACKBONES
from traindock_core.commands import run_command
from traindock_core.settings import Settings
from traindock_jobs.training.weights import find_weights
from traindock_service.stack.programs import REDIS, SEAWEEDFS, find_program


def main() -> None:
    for program in (REDIS, SEAWEEDFS) if "programs" in sys.argv else ():
        find_program(program)
    for name in ("resnet50", "resnet18", "dinov2_small") if "weights" in sys.argv else ():
        find_weights(BACKBONES[name], Settings.from_env().weights_dir)


if __name__ == "__main__":
    run_command(main)
