"""The virtual environments that ./run makes. Like run.py, it needs only the standard library."""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

from platforms import Plan, Unsupported, inspect_python, plan_install
from torch_build import USUAL_INDEX, answers, describe, fitting_index, graphics_cards

ROOT = Path(__file__).resolve().parent.parent
# Each pins a torch of its own or brings another framework. The size is on top of torch's.
RUNTIMES = {"ipex": "100 MB", "directml": "20 MB", "tensorflow": "300 MB", "mindspore": "800 MB"}
_OTHER_PYTHONS = ("python3", "python3.14", "python3.13", "python3.12", "python3.11", "python")


class Environment:
    def __init__(self, runtime: str = "torch") -> None:
        self._runtime = runtime
        self.folder = ROOT / (".venv" if runtime == "torch" else f".venv-{runtime}")
        self.bin = self.folder / ("Scripts" if sys.platform == "win32" else "bin")
        self._pins = ROOT / "constraints" / f"{runtime}.txt"

    def become(self, program: str, *arguments: str) -> NoReturn:
        """Replace this process, so that signals and exit codes are the program's own."""
        command = [str(self.bin / program), *arguments]
        if sys.platform == "win32":  # where exec returns to the prompt at once
            program_process = subprocess.Popen(command)
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches it too, and it needs time to stop well
            sys.exit(program_process.wait())
        os.execv(command[0], command)

    def ensure(self, *, dev: bool, mlflow: bool = False, checks_cards: bool = False) -> None:
        """Make or update the environment. With `checks_cards`, also follow a change of the cards or their driver."""
        stamp = self.folder / "installed"
        fingerprint = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + self._pins.read_bytes() + bytes(ROOT))
        installed = [*(stamp.read_text().splitlines() if stamp.exists() else ()), "", "", "", ""][:4]
        # The user's index is remembered, so it need only be given once.
        asked = os.environ.get("TRAINDOCK_TORCH_INDEX") or installed[2]
        asked = "" if asked == "auto" else asked
        dev = dev or installed[1] == "dev"
        mlflow = mlflow or dev or installed[1] == "mlflow"
        wanted = [fingerprint.hexdigest(), "dev" if dev else "mlflow" * mlflow, asked]
        had = (installed[3] or installed[2] or USUAL_INDEX) if installed[0] else ""
        index = asked or (had if had and not checks_cards else self._fitting_index(had))
        if [*wanted, index] == installed:
            return
        python, plan = self._choose_python()
        if plan.note:
            say(plan.note)
        if had:
            say(f"Updating {self.folder}" + ("." if index == had else f", with {describe(index)}."))
        else:
            self._create(python, index)
        pins = [pin for pin in self._pins.read_text().splitlines() if pin.partition("==")[0] not in plan.older_pins]
        pins += [f"{name}=={version}" for name, version in plan.older_pins.items()]
        torch = [pin for pin in pins if pin.startswith(("torch==", "torchvision=="))]
        if {index, had or USUAL_INDEX} != {USUAL_INDEX}:
            # The builds on an index of the user's may be older than the pinned ones.
            is_pinned = asked in ("", USUAL_INDEX) or self._runtime in ("ipex", "directml")
            try:
                self._install_torch(index, torch if is_pinned else ["torch", "torchvision"], replaces=index != had)
            except SystemExit as failure:
                if asked:
                    raise
                index = had or USUAL_INDEX
                say(f"{failure}\nGoing on with {describe(index)}.")
                if [*wanted, index] == installed:
                    return
        constraints = self.folder / "constraints.txt"
        constraints.write_text("\n".join(pin for pin in pins if index == USUAL_INDEX or pin not in torch))
        if self._runtime == "torch":
            extras = ["deploy"] * plan.deploy + ["mlflow"] * mlflow + ["test", "dev"] * dev
        else:
            extras = [self._runtime] + ["test"] * dev
        project = f"{ROOT}[{','.join(extras)}]" if extras else str(ROOT)
        self._pip("install", "--constraint", str(constraints), "--editable", project)
        stamp.write_text("\n".join([*wanted, index]) + "\n")

    def _fitting_index(self, had: str) -> str:
        # The other runtimes reach their cards without torch's help.
        index = fitting_index(graphics_cards() if self._runtime == "torch" else [], had)
        if index in (had, USUAL_INDEX) or answers(f"{index}/torch/"):
            return index
        say(f"This machine is best served by {describe(index)}, but {index} does not answer.")
        return had or USUAL_INDEX

    def _install_torch(self, index: str, requirements: list[str], *, replaces: bool) -> None:
        options = [] if index == USUAL_INDEX else ["--index-url", index]
        if replaces:
            self._pip("install", "--upgrade", "pip>=25.1")  # older ones refuse some wheels there by their names
            # To pip, a version's builds are all alike. It removes the old one only once it has downloaded the new.
            options.append("--force-reinstall")
        self._pip("install", *options, *requirements)

    def _choose_python(self) -> tuple[str, Plan]:
        """Return the first Python that the packages support, and what to install for it. Exit if there is none."""
        if own := inspect_python(self.bin / "python"):  # an environment cannot change its Python
            try:
                return own[0], plan_install(own[1], self._runtime)
            except Unsupported as refusal:
                sys.exit(f"{refusal}\n{self.folder} was made with that Python. Remove the folder before you try again.")
        refusals = []
        for python, found in filter(None, map(inspect_python, (sys.executable, *_OTHER_PYTHONS))):
            try:
                plan = plan_install(found, self._runtime)
            except Unsupported as refusal:
                refusals.append(str(refusal))
                continue
            if refusals:
                say(f"Using {python}, because some packages are missing for {sys.executable}.")
            return python, plan
        sys.exit("\n".join([*refusals[:1], "No Python on PATH can run Traindock. Nothing was downloaded."]))

    def _create(self, python: str, index: str) -> None:
        own = f"\n  {self._runtime}, about {RUNTIMES[self._runtime]}" if self._runtime in RUNTIMES else ""
        say(f"Making {self.folder}, once. That downloads:\n  {describe(index)}{own}\n  other packages, about 250 MB")
        if not own:
            say("The first run then fetches Valkey (17 MB) unless it is installed, and weights (ResNet-50: 102 MB).")
        if subprocess.run([python, "-m", "venv", self.folder]).returncode:
            sys.exit("Could not make a virtual environment. On Debian and Ubuntu, install python3-venv.")

    def _pip(self, *arguments: str) -> None:
        """Shows what is being fetched, and the rest of pip's output only if it fails."""
        command = [str(self.bin / "python"), "-m", "pip", "--disable-pip-version-check", *arguments]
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
