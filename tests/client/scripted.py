"""A loopback server that gives scripted answers. It stands in for the service, a bucket or a forward proxy."""

import hashlib
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from traindock.downloads import download_all
from traindock.generated.models import Artifact
from traindock.transport import Transport


@dataclass(frozen=True)
class Answer:
    status: int
    body: bytes = b""
    headers: dict[str, str] = field(default_factory=dict)
    promised: int | None = None  # a Content-Length that is longer than the body, as when a connection drops


EMPTY_LIST = Answer(200, b'{"data": [], "has_more": false}')


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append((self.path, self.headers))
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = self.server.answers.pop(0)
        self.send_response(answer.status)
        for name, value in (answer.headers | {"Content-Length": answer.promised or len(answer.body)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(answer.body)

    do_POST = do_PUT = do_DELETE = do_CONNECT = do_GET


class ScriptedServer(ThreadingHTTPServer):
    """Gives each answer in turn, and notes each request's target and headers in `asked`."""

    def __init__(self, answers):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answers, self.asked = list(answers), []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,)).start()

    def header(self, name):
        return [headers[name] for _, headers in self.asked]

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def fetch(url, folder, content=b"0123456789"):
    """Download one artifact, named config.json, whose checksum is that of `content`."""
    artifact = Artifact("config.json", len(content), hashlib.sha256(content).hexdigest())
    with Transport(url, "key", 5, 1) as transport:
        return download_all(transport, "/v1/jobs/x/artifacts", [artifact], folder, None, False)[0]
