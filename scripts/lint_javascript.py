"""Lint the dashboard's JavaScript with Biome, which needs no Node. The rules are in biome.jsonc."""

import subprocess
import sys

from traindock_core.process.commands import run_command
from traindock_service.stack.programs import Program, find_program

# One minor version, because each new one adds rules to the recommended set.
BIOME = Program(("biome",), "biome", "2.4.*")


def main() -> None:
    """Run Biome from the repository's root, and exit with its status."""
    sys.exit(subprocess.run([find_program(BIOME), "lint", "--error-on-warnings", *sys.argv[1:]]).returncode)


if __name__ == "__main__":
    run_command(main)
