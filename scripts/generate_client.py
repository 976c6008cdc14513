"""Write openapi.yaml from the schemas, and the generated client and docs/options.md from that.

With --check, only compare.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

from async_types import async_types_stub
from option_tables import flags_module, reference_page
from traindock_service.api.app import openapi_yaml

ROOT = Path(__file__).resolve().parent.parent
SPEC = ROOT / "openapi.yaml"
REFERENCE = ROOT / "docs/options.md"
GENERATED = ROOT / "clients/python/traindock/generated"

CONFIG = f"""
literal_enums: true
content_type_overrides:
  application/problem+json: application/json
post_hooks:
  - ruff check --quiet --fix-only --isolated --no-cache --select I,F401,UP --target-version py311 .
  - ruff format --quiet --no-cache --config {ROOT / "pyproject.toml"} .
"""


def generate(folder: Path) -> tuple[Path, Path]:
    spec, config, client = folder / "openapi.yaml", folder / "config.yaml", folder / "generated"
    spec.write_text(openapi_yaml())
    (folder / "closed.json").write_text(json.dumps(with_raw_files(closed(yaml.safe_load(spec.read_text())))))
    config.write_text(CONFIG)
    stock = files("openapi_python_client") / "templates/model.py.jinja"
    (folder / "stock_model.py.jinja").write_text(stock.read_text())
    shutil.copy(ROOT / "scripts/model.py.jinja", folder)
    options = [f"--path={folder / 'closed.json'}", f"--config={config}", f"--output-path={client}", "--meta=none"]
    options += [f"--custom-template-path={folder}", "--fail-on-warning"]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"  # for ruff
    command = [sys.executable, "-m", "openapi_python_client", "generate", *options]
    subprocess.run(command, check=True, env=os.environ | {"PATH": path}, stdout=subprocess.DEVNULL)
    (client / "request_options.py").write_text(flags_module(yaml.safe_load(spec.read_text())))
    (stub := client / "async_types.pyi").write_text(async_types_stub(GENERATED.parent))
    for job in (["check", "--fix-only", "--select=I,F401", stub], ["format", client]):
        settings = ["--quiet", "--no-cache", f"--config={ROOT / 'pyproject.toml'}"]
        subprocess.run([sys.executable, "-m", "ruff", *map(str, job), *settings], check=True)
    return spec, client


def closed(document: dict[str, Any]) -> dict[str, Any]:
    """Or each generated class would carry a dict of the fields that it does not know. They are passed over."""
    for schema in document["components"]["schemas"].values():
        schema["additionalProperties"] = False
    return document


def with_raw_files(document: dict[str, Any]) -> dict[str, Any]:
    """Where a route takes a file in several forms, leave the client only the smallest: the file itself."""
    for path in document["paths"].values():
        body = path.get("post", {}).get("requestBody", {})
        if raw := body.get("content", {}).get("application/octet-stream"):
            body["content"] = {"application/octet-stream": raw}
    return document


def sources(folder: Path) -> dict[Path, str]:
    return {path.relative_to(folder): path.read_text() for path in folder.rglob("*") if path.suffix in (".py", ".pyi")}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        spec, client = generate(Path(folder))
        reference = reference_page(yaml.safe_load(spec.read_text()))
        if "--check" not in sys.argv:
            shutil.copy(spec, SPEC)
            REFERENCE.write_text(reference)
            shutil.rmtree(GENERATED, ignore_errors=True)
            shutil.copytree(client, GENERATED)
        elif (spec.read_text(), sources(client), reference) != (
            SPEC.read_text(),
            sources(GENERATED),
            REFERENCE.read_text(),
        ):
            sys.exit("openapi.yaml, the generated client or docs/options.md is stale. Run ./run generate.")
    print("The generated files are current.")


if __name__ == "__main__":
    main()
