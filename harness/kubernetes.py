"""Helm, and a real Kubernetes API server on etcd. No controller or kubelet runs, so objects are only stored."""

import secrets
import ssl
import subprocess
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

import httpx
import yaml

from traindock_service.stack.programs import find_program

from .manual import ROOT
from .programs import ETCD, HELM, KUBE_APISERVER
from .servers import Process, free_port, until

CHART = ROOT / "docker/chart"

Object = dict[str, Any]

_GROUPS = {
    "deployments": "apis/apps/v1",
    "networkpolicies": "apis/networking.k8s.io/v1",
    "podmonitors": "apis/monitoring.coreos.com/v1",
    "scaledobjects": "apis/keda.sh/v1alpha1",
}


def helm(folder: Path, *arguments: str | Path, values: Object | None = None) -> subprocess.CompletedProcess[str]:
    """Run Helm with `folder` as its home, so that it knows of no cluster but one that was started there."""
    command = [find_program(HELM), *arguments]
    if values is not None:
        (file := folder / "values.yaml").write_text(yaml.safe_dump(values))
        command += ["--values", file]
    env = {"HOME": str(folder), "KUBECONFIG": str(folder / "kubeconfig")}
    return subprocess.run(command, env=env, capture_output=True, text=True)


class ApiServer:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def __enter__(self) -> Self:
        folder, token, port = self.folder, secrets.token_hex(16), free_port()
        key, certificate, url = folder / "server.key", folder / "server.crt", f"https://127.0.0.1:{port}"
        request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=kubernetes"]
        request += ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", str(key), "-out", str(certificate)]
        subprocess.run(request, check=True, capture_output=True)
        (folder / "tokens.csv").write_text(f"{token},harness,1,system:masters\n")
        config = {
            "clusters": [{"name": "test", "cluster": {"server": url, "certificate-authority": str(certificate)}}],
            "users": [{"name": "test", "user": {"token": token}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
            "current-context": "test",
        }
        (folder / "kubeconfig").touch(0o600)
        (folder / "kubeconfig").write_text(yaml.safe_dump(config))
        clients, peers = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
        etcd = {
            "data-dir": folder / "etcd",
            "listen-client-urls": clients,
            "advertise-client-urls": clients,
            "listen-peer-urls": peers,
            "initial-advertise-peer-urls": peers,
            "initial-cluster": f"default={peers}",
        }
        server = {
            "etcd-servers": clients,
            "bind-address": "127.0.0.1",
            "advertise-address": "127.0.0.1",
            "endpoint-reconciler-type": "none",  # which would refuse a loopback address
            "secure-port": port,
            "tls-cert-file": certificate,
            "tls-private-key-file": key,
            "token-auth-file": folder / "tokens.csv",
            "authorization-mode": "RBAC",
            "service-account-issuer": url,
            "service-account-key-file": certificate,
            "service-account-signing-key-file": key,
            "service-cluster-ip-range": "198.51.100.0/24",  # a range that is kept for examples
        }
        with ExitStack() as opened:
            for program, options in ((ETCD, etcd), (KUBE_APISERVER, server)):
                command = [str(find_program(program)), *(f"--{name}={value}" for name, value in options.items())]
                opened.callback(Process(command, folder / f"{program.package}.log").kill)
            trust, headers = ssl.create_default_context(cafile=certificate), {"Authorization": f"Bearer {token}"}
            self.http = httpx.Client(base_url=url, headers=headers, verify=trust, trust_env=False, timeout=60)
            opened.callback(self.http.close)
            until(lambda: self.http.get("/readyz").is_success, despite=httpx.TransportError)
            self._open = opened.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def post(self, path: str, body: Object) -> Object:
        """Create an object. An unknown field, or any warning, is an error."""
        answer = self.http.post(path, json=body, params={"fieldValidation": "Strict"})
        assert answer.is_success, answer.text
        assert "Warning" not in answer.headers, answer.headers["Warning"]
        return dict(answer.json())

    def define(self, kind: str, spec: Object) -> None:
        """Add a custom resource whose `spec` has this schema."""
        plural = f"{kind.lower()}s"
        _, group, version = _GROUPS[plural].split("/")
        schema = {"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}}
        versions = [{"name": version, "served": True, "storage": True, "schema": schema}]
        names = {"kind": kind, "plural": plural}
        definition = {"group": group, "scope": "Namespaced", "names": names, "versions": versions}
        body = {"metadata": {"name": f"{plural}.{group}"}, "spec": definition}
        self.post("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", body)
        until(lambda: self.http.get(f"/{_GROUPS[plural]}/{plural}").is_success)


class Namespace:
    """A new namespace that enforces the `restricted` Pod Security level."""

    def __init__(self, server: ApiServer) -> None:
        self.server = server
        labels = {f"pod-security.kubernetes.io/{mode}": "restricted" for mode in ("enforce", "warn")}
        made = server.post("/api/v1/namespaces", {"metadata": {"generateName": "test-", "labels": labels}})
        self.name: str = made["metadata"]["name"]

    def helm(self, *arguments: str | Path, values: Object | None = None) -> str:
        """Run Helm here, and return what it prints. A warning from the API server is an error."""
        done = helm(self.server.folder, *arguments, "--namespace", self.name, values=values)
        assert (done.returncode, done.stderr) == (0, ""), done.stderr
        return done.stdout

    def path(self, plural: str) -> str:
        return f"/{_GROUPS.get(plural, 'api/v1')}/namespaces/{self.name}/{plural}"

    def read(self, plural: str) -> dict[str, Object]:
        """Return the stored objects of one kind, by name."""
        items = self.server.http.get(self.path(plural)).raise_for_status().json()["items"]
        return {one["metadata"]["name"]: one for one in items}

    def create(self, plural: str, body: Object) -> Object:
        return self.server.post(self.path(plural), body)

    def create_pod(self, deployment: str) -> Object:
        """Create a pod as the Deployment's ReplicaSet would. The API server admits it, and completes its name."""
        template = self.read("deployments")[deployment]["spec"]["template"]
        metadata = template["metadata"] | {"generateName": f"{deployment}-5d8f7c9b64-"}
        return self.create("pods", {"metadata": metadata, "spec": template["spec"]})


def selects(labels: Mapping[str, str], pod: Object) -> bool:
    return bool(labels.items() <= pod["metadata"]["labels"].items())
