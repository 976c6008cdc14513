"""`traindock-worker doctor --report` writes what each device did into one Markdown file that is fit to publish."""

import os
import re
import socket
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from traindock_core import __version__
from traindock_core.entities import now
from traindock_core.entities.hardware import WorkerCapabilities
from traindock_core.entities.spec import TRAINING_RUNTIMES
from traindock_core.errors import Invalid, TraindockError
from traindock_core.host.graphics_cards import graphics_cards
from traindock_core.process import handlers
from traindock_core.process.supervision import run_in_child
from traindock_core.settings import Settings

from ..comparing import benchmark
from .conformance import Check, run_conformance
from .doctor import Finding, describe_system

_LONGEST_MESSAGE = 600
_PRIVATE = {
    r"\b[a-z][\w+.-]*://(?!download\.pytorch\.org/|huggingface\.co/)[^\s`'\"]+": "URL",
    r"(?:\b[A-Za-z]:[\\/]|\\\\\w|(?<![\w./:])/\w)[^\s`'\"]*": "PATH",
    r"\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b": "UUID",
    r"\b(?:\d{1,3}\.){3}\d{1,3}\b": "ADDRESS",
}


@dataclass(frozen=True)
class _Row:
    """What one device did with one runtime."""

    offer: WorkerCapabilities
    checks: list[Check]
    rates: dict[str, float]  # images a second, by precision

    @property
    def subject(self) -> str:
        return f"`{self.offer.device.id}` with {self.offer.runtimes[0]}"


def report_path() -> Path:
    """Return a new file's path in the current folder. It is asked for before the tests, which take minutes."""
    if not os.access(Path.cwd(), os.W_OK):
        raise Invalid("cannot_write", f"Cannot write the report in {Path.cwd()}. Run the command in another folder.")
    return Path.cwd() / f"traindock-report-{now():%Y%m%d-%H%M%S}.md"


def write_report(path: Path, findings: Sequence[Finding], settings: Settings) -> bool:
    """Test each device that works in full, write the file, and return whether no test failed."""
    rows = [_test(finding.offer, settings) for finding in findings if finding.offer]
    cards = [card.name + (f" (driver {card.driver})" if card.driver else "") for card in graphics_cards()]
    lines = [
        f"# Devices under Traindock {__version__}\n",
        f"{now():%Y-%m-%d}. {describe_system()}. Graphics cards: {', '.join(cards) or 'none'}.\n",
        "| device or runtime | has run on | also checked |\n|---|---|---|",
        *map(_table_row, rows),
        f"\n{benchmark.DESCRIPTION}",
        *(f"\n## {one.verdict}: {one.subject}\n\n{publishable(one.detail)}" for one in findings if one.is_problem),
        *map(_section, rows),
    ]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    print(f"\nWrote {path}. Nothing was sent anywhere.")
    return all(check.outcome != "failed" for row in rows for check in row.checks)


def publishable(message: str) -> str:
    """Return a library's message on one line, with no path, address, serial number, or name of the user or host."""
    message = message.replace(str(Path.home()), "/home")  # which may have spaces
    for pattern, word in _PRIVATE.items():
        message = re.sub(pattern, word, message)
    host = socket.gethostname()
    for name in filter(None, (host, host.partition(".")[0], Path.home().name)):
        message = re.sub(rf"\b{re.escape(name)}\b", "NAME", message, flags=re.IGNORECASE)
    return " ".join(message.split())[:_LONGEST_MESSAGE]


def _test(offer: WorkerCapabilities, settings: Settings) -> _Row:
    target = handlers.Target(offer.device.id, offer.runtimes[0])
    print(f"\nTesting {target.device} with {target.runtime}. That takes some minutes.", flush=True)
    try:
        checks = run_conformance(target, settings)
    except TraindockError as error:
        print(error.message)
        checks = [Check("the suite", "skipped", error.message)]
    rates = {}
    if target.runtime in TRAINING_RUNTIMES:  # the others have only small networks, which the self-test has timed
        try:
            rates = run_in_child(handlers.BENCHMARK, target, settings)
        except TraindockError as error:
            print(error.message)
            checks.append(
                Check("the benchmark", "skipped" if error.code == "weights_unavailable" else "failed", error.message)
            )
    return _Row(offer, checks, rates)


def _table_row(row: _Row) -> str:
    counts = Counter(check.outcome for check in row.checks)
    has_run = counts["passed"] or counts["failed"]
    suite = ", ".join(f"{count} {outcome}" for outcome, count in counts.items()) if has_run else "not run"
    rates = ", ".join(f"{rate:,} in {precision}" for precision, rate in row.rates.items())
    checked = f"Conformance suite: {suite}. Images a second: {rates or 'not measured'}"
    return f"| {row.subject} | **real hardware**: {row.offer.device.name} | {checked} |"


def _section(row: _Row) -> str:
    device, speed = row.offer.device, row.offer.speed
    memory = f"{device.memory_bytes / 1e9:.0f} GB" if device.memory_bytes else "not reported"
    lines = [
        f"\n## {row.subject}\n",
        f"- Memory: {memory}. Threads: {device.threads}. Precisions: {', '.join(device.precisions)}.",
        f"- Versions: {', '.join(f'{name} {version}' for name, version in device.versions.items())}.",
        f"- Self-test in {device.best_precision.value}: trains at {speed.training_gflops:,.0f} GFLOP/s, "
        f"and multiplies at {1000 * speed.matrix_tflops:,.0f}.",
        "\n| test | result | message |\n|---|---|---|",
    ]
    for check in row.checks:
        message = publishable(check.message).replace("|", r"\|").replace("<", r"\<")
        lines.append(f"| `{check.name}` | {check.outcome} | {message} |")
    return "\n".join(lines)
