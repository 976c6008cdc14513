"""Put the dashboard's libraries, from the npm registry, in its `vendor` folder. Only this script needs npm.

To upgrade one, change its version here and run this.
"""

import re
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

VENDOR = Path(__file__).parent.parent / "service/traindock_service/dashboard/static/vendor"
PACKAGES = {
    "preact@11.3.0": {"dist/preact.mjs": "preact.js", "hooks/dist/hooks.mjs": "preact-hooks.js"},
    "htm@3.1.1": {"dist/htm.mjs": "htm.js"},
    "uplot@1.6.32": {"dist/uPlot.iife.min.js": "uplot.js", "dist/uPlot.min.css": "uplot.css"},
    "@dagrejs/dagre@3.1.5": {"dist/dagre.esm.js": "dagre.js"},
}


def main() -> None:
    shutil.rmtree(VENDOR, ignore_errors=True)
    VENDOR.mkdir()
    licences = []
    for package, wanted in PACKAGES.items():
        files = _fetch(package, [*wanted, "LICENSE"])
        licences.append(f"{package} ({', '.join(wanted.values())})\n\n{files['LICENSE'].strip()}\n")
        for source, target in wanted.items():
            # A browser needs a path where a bundler takes a name, and the source maps are not kept.
            text = files[source].replace('from"preact"', 'from"./preact.js"')
            (VENDOR / target).write_text(re.sub(r"//# sourceMappingURL=.*", "", text))
    (VENDOR / "LICENSES.txt").write_text("\n\n".join(licences))


def _fetch(package: str, names: list[str]) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["npm", "pack", "--silent", "--ignore-scripts", package], cwd=folder, check=True)
        with tarfile.open(next(Path(folder).glob("*.tgz"))) as archive:
            archive.extractall(folder, filter="data")
        return {name: Path(folder, "package", name).read_text() for name in names}


if __name__ == "__main__":
    main()
