"""Real nginx on loopback, running the configuration that Traindock ships."""

import socket
import ssl
import subprocess
from pathlib import Path

from traindock_service.stack.programs import find_program

from .manual import ROOT
from .programs import NGINX
from .servers import Process, free_port, until

# This stands in for the system's nginx.conf. It is one process, so that stopping it leaves nothing behind.
_MAIN = """
daemon off;
master_process off;
pid nginx.pid;
error_log stderr warn;
events {}
http {
    access_log off;
    client_body_temp_path spool;
    proxy_temp_path spool;
    fastcgi_temp_path spool;
    scgi_temp_path spool;
    uwsgi_temp_path spool;
    include traindock.conf;
}
"""


class Nginx(Process):
    """Serves docker/nginx.conf with its two addresses changed, and a new self-signed certificate.

    `changes` maps more of the file's text to what replaces it.
    """

    def __init__(self, folder: Path, api_url: str, changes: dict[str, str] | None = None) -> None:
        self._port = free_port()
        self.origin = f"https://127.0.0.1:{self._port}"
        self.url = f"{self.origin}/traindock"
        self.certificate = _make_certificate(folder / "tls")
        self.trust = ssl.create_default_context(cafile=self.certificate)
        site = (ROOT / "docker/nginx.conf").read_text()
        addresses = {"127.0.0.1:8722": api_url.removeprefix("http://"), "listen 443": f"listen 127.0.0.1:{self._port}"}
        for shipped, changed in (addresses | (changes or {})).items():
            assert shipped in site, shipped
            site = site.replace(shipped, changed)
        (folder / "traindock.conf").write_text(site)
        # As root, nginx looks for its default group, `nobody`, which Debian lacks.
        (folder / "nginx.conf").write_text(f"user {folder.owner()} {folder.group()};{_MAIN}")
        command = [str(find_program(NGINX)), "-p", str(folder), "-c", str(folder / "nginx.conf"), "-e", "stderr"]
        super().__init__(command, folder / "nginx.log")

    def start(self) -> None:
        super().start()
        until(self._is_listening, despite=ConnectionError)

    def _is_listening(self) -> bool:
        assert self.popen.poll() is None, self.log.read_text()
        with socket.create_connection(("127.0.0.1", self._port)):
            return True


def _make_certificate(folder: Path) -> Path:
    folder.mkdir(parents=True)
    command = (
        "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=traindock -keyout server.key -out server.crt "
        "-addext subjectAltName=IP:127.0.0.1,DNS:trainer.test"
    )
    subprocess.run(command.split(), cwd=folder, capture_output=True, check=True)
    return folder / "server.crt"
