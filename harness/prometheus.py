"""A real Prometheus that scrapes fixed pages, as if from pods."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import httpx
import yaml

from traindock_service.stack.programs import find_program

from .programs import PROMETHEUS
from .servers import Process, free_port, until


@contextmanager
def scraping(folder: Path, pages: Mapping[tuple[str, str], str]) -> Iterator[str]:
    """Yield the URL of a Prometheus that has scraped each page. A page's key is its pod's namespace and name."""
    source, address, targets = free_port(), f"127.0.0.1:{free_port()}", []
    for (namespace, pod), page in pages.items():
        (file := folder / f"{namespace}.{pod}.txt").write_text(page)
        labels = {"namespace": namespace, "pod": pod, "__metrics_path__": f"/{file.name}"}
        targets.append({"targets": [f"127.0.0.1:{source}"], "labels": labels})
    job = {"job_name": "pods", "scrape_interval": "1s", "static_configs": targets}
    (config := folder / "prometheus.yaml").write_text(yaml.safe_dump({"scrape_configs": [job]}))
    files = [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", "--directory", str(folder), str(source)]
    options = [f"--config.file={config}", f"--storage.tsdb.path={folder / 'tsdb'}", f"--web.listen-address={address}"]
    with Process(files, folder / "files.log"), Process([str(find_program(PROMETHEUS)), *options], folder / "log"):
        url = f"http://{address}"
        until(lambda: query(url, "sum(up)") == [len(pages)], despite=httpx.HTTPError)
        yield url


def query(url: str, promql: str) -> list[float]:
    answer = httpx.get(f"{url}/api/v1/query", params={"query": promql}, trust_env=False).raise_for_status()
    return [float(one["value"][1]) for one in answer.json()["data"]["result"]]
