"""docker/compose.yaml as Compose reads it."""

import json
import subprocess

import pytest

from harness.composition import compose_config, copy_of_docker_folder
from traindock_jobs.worker.loop import LONGEST_STOP_SECONDS

pytestmark = pytest.mark.extended


@pytest.fixture
def docker(tmp_path):
    docker = copy_of_docker_folder(tmp_path)
    subprocess.run([docker / "make-secrets"], check=True)
    return docker


def services(docker, *profiles):
    done = compose_config(docker, *profiles)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)["services"]


def published(found):
    return {(name, port["host_ip"], port["target"]) for name, one in found.items() for port in one.get("ports", ())}


@pytest.mark.parametrize("secret", ["TRAINDOCK_API_KEY", "REDIS_PASSWORD", "S3_SECRET_KEY"])
def test_no_secret_has_a_default(docker, secret):
    lines = (docker / ".env").read_text().splitlines()
    (docker / ".env").write_text("\n".join(line for line in lines if not line.startswith(secret)))
    done = compose_config(docker)
    assert done.returncode != 0
    assert secret in done.stderr
    assert "make-secrets" in done.stderr


def test_secrets_are_private_random_and_never_replaced(docker):
    first = (docker / ".env").read_text()
    assert (docker / ".env").stat().st_mode & 0o777 == 0o600
    assert subprocess.run([docker / "make-secrets"], capture_output=True).returncode == 1
    assert (docker / ".env").read_text() == first
    (docker / ".env").unlink()
    subprocess.run([docker / "make-secrets"], check=True)
    secrets = {line.partition("=")[2] for line in (first + (docker / ".env").read_text()).splitlines()}
    assert len(secrets) == 6
    assert min(map(len, secrets)) >= 48


def test_only_the_api_is_published_unless_a_profile_opens_more(docker):
    api = {("api", "127.0.0.1", 8722)}
    assert set(services(docker)) == {"api", "keeper", "worker-cpu", "valkey", "s3", "s3-relay", "bucket"}
    assert published(services(docker, "cuda", "xpu", "ipex", "directml")) == api
    native = {("native-redis", "127.0.0.1", 6379), ("native-s3", "127.0.0.1", 8333)}
    assert published(services(docker, "native")) == api | native
    remote = services(docker, "remote")
    for name, _, port in published(remote) - api:
        assert remote[name]["command"][1].startswith(f"OPENSSL-LISTEN:{port},")
    assert len(published(remote)) == 3
    assert {address for _, address, _ in published(services(docker, "*"))} == {"127.0.0.1"}
    with (docker / ".env").open("a") as file:
        file.write("REMOTE_ADDRESS=10.0.0.5\n")
    assert published(services(docker, "remote")) == api | {
        ("remote-redis", "10.0.0.5", 6380),
        ("remote-s3", "10.0.0.5", 8334),
    }


def test_each_worker_has_its_device_and_time_to_store_a_checkpoint(docker):
    workers = {name[7:]: one for name, one in services(docker, "*").items() if name.startswith("worker-")}
    assert list(workers) == ["cpu", "cuda", "directml", "ipex", "xpu"]
    for variant, worker in workers.items():
        assert worker["build"]["args"]["VARIANT"] == variant
        assert int(worker["stop_grace_period"].removesuffix("s")) > LONGEST_STOP_SECONDS
        assert int(worker["shm_size"]) > 64 << 20
        assert worker["environment"].items() >= workers["cpu"]["environment"].items()
        assert worker["volumes"][0] == workers["cpu"]["volumes"][0]  # where their device locks are
    assert workers["cuda"]["deploy"]["resources"]["reservations"]["devices"][0]["driver"] == "nvidia"
    assert [workers[name]["devices"][0]["source"] for name in ("xpu", "directml")] == ["/dev/dri", "/dev/dxg"]


def test_no_secret_is_on_a_command_line(docker):
    commands = json.dumps([(one["command"], one.get("healthcheck")) for one in services(docker, "*").values()])
    assert [line for line in (docker / ".env").read_text().splitlines() if line.partition("=")[2] in commands] == []


def test_a_setting_in_the_env_file_reaches_every_process(docker):
    with (docker / ".env").open("a") as file:
        file.write("TRAINDOCK_LEASE_SECONDS=30\n")
    found = services(docker)
    assert {found[name]["environment"]["TRAINDOCK_LEASE_SECONDS"] for name in ("api", "keeper", "worker-cpu")} == {"30"}
