"""Server programs that pip cannot install: from PATH, or else from conda-forge into the user's cache."""

import asyncio
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from traindock_core.errors import TraindockError


@dataclass(frozen=True)
class Program:
    commands: tuple[str, ...]  # the first is the one in the package
    package: str
    versions: str


REDIS = Program(("valkey-server", "redis-server"), "valkey-server", ">=8,<10")


def find_program(program: Program) -> Path:
    for command in program.commands:
        if found := shutil.which(command):
            return Path(found)
    return fetch_program(program) / "bin" / program.commands[0]


def fetch_program(program: Program) -> Path:
    """Return the folder that holds conda-forge's build of a program, and download it if need be."""
    prefix = user_cache_path("traindock", appauthor=False) / "programs" / program.package
    prefix.parent.mkdir(parents=True, exist_ok=True)
    complete = prefix / ".complete"
    with FileLock(prefix.with_suffix(".lock")):
        if not complete.exists():
            try:
                asyncio.run(_install(program, prefix))
            except Exception as error:  # rattler's exceptions share no base
                raise TraindockError(
                    "program_unavailable",
                    f"Could not fetch {program.package} from conda-forge ({error}). Install "
                    f"{' or '.join(program.commands)} with the system's package manager instead.",
                ) from error
            complete.touch()
    return prefix


async def _install(program: Program, prefix: Path) -> None:
    from rattler import Gateway, VirtualPackage, install, solve

    downloads = prefix.parent / "downloads"
    print(f"{program.commands[0]} is not installed. Reading conda-forge's index...", file=sys.stderr)
    records = await solve(
        ["conda-forge"],
        [f"{program.package} {program.versions}"],
        gateway=Gateway(cache_dir=downloads / "index"),
        virtual_packages=VirtualPackage.detect(),
    )
    megabytes = sum(record.size or 0 for record in records) / 1e6
    print(f"Downloading {program.package} ({megabytes:.0f} MB) into {prefix}...", file=sys.stderr)
    await install(records, prefix, cache_dir=downloads / "packages", show_progress=False)
