"""A web server on loopback that gives one answer to every request. It also stands in for a proxy."""

import ssl
import subprocess
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def answering(status, headers=None, body=b"", *, certificate_in=None, pace=lambda body: [body]):
    """Yield a server with its `url`, and the `requests` that it got as pairs of path and headers.

    `pace` yields the body's pieces, and may wait between them.
    """

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            server.requests.append((self.path, self.headers))
            self.send_response(status)
            for name, value in ({"Content-Length": str(len(body))} | (headers or {})).items():
                self.send_header(name, value)
            self.end_headers()
            if self.command == "GET":
                with suppress(OSError):
                    self.wfile.writelines(pace(body))

        do_GET = do_HEAD = do_CONNECT = answer

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests = []
        server.url = f"http{'s' * bool(certificate_in)}://127.0.0.1:{server.server_port}"
        if certificate_in:
            server.socket = _self_signed(certificate_in).wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def _self_signed(folder):
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=stand-in"
    command += " -addext subjectAltName=IP:127.0.0.1 -keyout server.key -out server.crt"
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "server.crt", folder / "server.key")
    return context
