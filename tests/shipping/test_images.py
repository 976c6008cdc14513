"""The API's and the workers' images, wired as Compose says, and driven from another host by the lone client."""

import json
import shutil
import subprocess
import sys

import pytest

from harness.composition import PUBLISHED, Composition, copy_of_docker_folder
from harness.images import ImageStore
from harness.manual import example
from harness.servers import Process, until
from traindock_core.planning.backbones import BACKBONES
from traindock_jobs.models.weights import find_weights

pytestmark = [pytest.mark.extended, pytest.mark.timeout(1200)]


@pytest.fixture(scope="module")
def store(built):
    return ImageStore(built("api_image", "cpu_image"))


@pytest.fixture(scope="module")
def docker(store, tmp_path_factory):
    """Set up as the manual has it for a machine with no internet, since these hosts have none."""
    docker = copy_of_docker_folder(tmp_path_factory.mktemp("compose"))
    subprocess.run([docker / "make-secrets"], check=True)
    with (docker / ".env").open("a") as file:
        file.write("TRAINDOCK_WEIGHTS_DIR=/weights\n")
    (weights := docker / "weights/resnet50.a1_in1k").mkdir()
    shutil.copyfile(find_weights(BACKBONES["resnet50"], None), weights / "model.safetensors")
    certify = example("docs/containers.md", "sh", "openssl req").replace("docker compose", "true")
    subprocess.run(["sh", "-ec", certify.replace("DNS:trainer.example.org", f"IP:{PUBLISHED}")], cwd=docker, check=True)
    return docker


@pytest.fixture(scope="module")
def stack(store, docker):
    with Composition(docker, store, "native", "remote", "ipex", "directml") as stack:
        stack.up("keeper", "api", "worker-cpu")
        yield stack


@pytest.fixture(scope="module")
def traindock(stack, built):
    key = stack.services["api"]["environment"]["TRAINDOCK_API_KEY"]
    settings = [f"TRAINDOCK_URL=http://{stack.addresses['api']}:8722", f"TRAINDOCK_API_KEY={key}"]

    def run(*arguments):
        done = stack.run("user", "env", *settings, built("client") / "client/bin/traindock", *arguments, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


@pytest.fixture(scope="module")
def trained(traindock, shapes, tmp_path_factory):
    out = tmp_path_factory.mktemp("out")
    return traindock("train", shapes, "--out", out), out


def test_the_api_image_is_small_and_has_no_torch(store, stack):
    assert store.size("api") < 800e6
    assert "No module named 'torch'" in stack.run("api", "python", "-c", "import torch").stderr


@pytest.mark.parametrize("service", ["api", "keeper", "worker-cpu"])
def test_nothing_runs_as_root_or_can_change_its_own_code(stack, service):
    assert stack.run(service, "id", "-un").stdout == "traindock\n"
    assert "Permission denied" in stack.run(service, "touch", "/opt/traindock/bin/python").stderr


def test_a_folder_becomes_a_model_that_the_api_serves_on_both_engines(traindock, trained, shapes):
    job, out = trained
    assert (job["worker"], job["spec"]["model"]) == ("docker-cpu", "resnet50")
    assert job["result"]["top1"] > 0.8
    assert (out / "model.safetensors").stat().st_size > 90e6
    exported = traindock("models", "optimize", job["result"]["model"], "--precision", "fp16")
    for made in (job, exported):
        (answer,) = traindock("predict", made["result"]["model"], shapes / "train/circle/000.png")
        assert answer["predictions"][0]["label"] == "circle"


def test_the_keeper_reads_the_sample_and_the_formats_that_need_other_libraries(stack, traindock):
    assert sum(traindock("datasets", "import", "sample-photos")["splits"].values()) == 85
    code = "import inflate64, io, pi_heif, scipy.io as mat; mat.savemat(file := io.BytesIO(), {'a': 7})"
    assert stack.run("keeper", "python", "-c", f"{code}; print(mat.loadmat(file)['a'])").stdout == "[[7]]\n"
    code = "import io, pyarrow, pyarrow.parquet as pq; pq.write_table(pyarrow.table({'a': [7]}), file := io.BytesIO())"
    assert stack.run("keeper", "python", "-c", f"{code}; print(pq.read_table(file)['a'][0])").stdout == "7\n"


def test_the_keeper_runs_a_sweep_without_optunas_database_libraries(traindock, trained, tmp_path):
    options = ("--model", "lenet5", "--epochs", "2", "--learning-rate", "0.001..0.01", "--trials", "2")
    sweep = traindock("sweep", trained[0]["spec"]["dataset"], "--out", tmp_path, *options)
    assert (sweep["status"], len(sweep["trials"])) == ("succeeded", 2)


def test_the_dashboard_is_served(stack):
    for path in ("/", "/docs", "/static/js/main.js", "/static/swagger/swagger-ui.css"):
        assert stack.run("user", "curl", "-f", f"http://{stack.addresses['api']}:8722{path}").returncode == 0


def test_nothing_answers_without_its_secret(stack):
    s3, valkey = stack.addresses["s3"], stack.addresses["valkey"]
    assert "AccessDenied" in stack.run("user", "curl", f"http://{s3}:8333/traindock/id").stdout
    listening = [line.split()[3] for line in stack.run("s3", "ss", "-Hltn").stdout.splitlines()]
    assert {one.rpartition(":")[0] for one in listening} == {"127.0.0.1"}
    assert "NOAUTH" in stack.run("user", "valkey-cli", "-h", valkey, "ping").stdout


def test_a_stopped_worker_hands_its_job_back_and_the_next_goes_on(stack, traindock, trained):
    id = traindock("jobs", "create", trained[0]["spec"]["dataset"], "--model", "lenet5", "--epochs", "10000")["id"]
    until(lambda: traindock("jobs", "get", id)["progress"]["step"])
    assert stack.stop("worker-cpu") == 0
    job = traindock("jobs", "get", id)
    assert (job["status"], job["attempts"][0]["error"]["code"]) == ("queued", "worker_stopped")
    stack.start("worker-cpu")
    resumed = until(
        lambda: [one["first_step"] for one in traindock("jobs", "get", id)["attempts"] if one["first_step"]]
    )
    assert resumed == [job["checkpoint"]["step"]]
    traindock("jobs", "cancel", id)


@pytest.mark.parametrize("profile", ["native", "remote"])
def test_a_worker_outside_joins_through_the_relays(stack, docker, traindock, trained, tmp_path, profile):
    stack.up(f"{profile}-redis", f"{profile}-s3")
    at, certificate = PUBLISHED, docker / "tls/server.crt"
    settings = stack.services["api"]["environment"] | {"TRAINDOCK_DATA_DIR": tmp_path, "AWS_CA_BUNDLE": certificate}
    redis, s3 = {
        "native": (f"redis://:{settings['REDIS_PASSWORD']}@{at}:6379", f"http://{at}:8333"),
        "remote": (
            f"rediss://:{settings['REDIS_PASSWORD']}@{at}:6380?ssl_ca_certs={certificate}",
            f"https://{at}:8334",
        ),
    }[profile]
    settings |= {"TRAINDOCK_REDIS_URL": redis, "TRAINDOCK_S3_ENDPOINT": s3}
    worker = [sys.executable, "-m", "traindock_jobs.worker", "--device", "cpu", "--name", profile]
    with Process(stack.inside("user", worker), tmp_path / "log", {name: str(one) for name, one in settings.items()}):
        options = ("--model", "lenet5", "--epochs", "2", "--device", f"worker:{profile}", "--max-wait-seconds", "120")
        job = traindock("train", trained[0]["spec"]["dataset"], "--out", tmp_path / "out", *options)
    assert job["worker"] == profile


def test_the_ipex_image_trains_with_intels_extension(stack, built, traindock, trained, tmp_path):
    built("ipex_image")
    stack.up("worker-ipex")
    job = traindock("train", trained[0]["spec"]["dataset"], "--out", tmp_path, "--runtime", "ipex")
    assert "ipex" in job["worker"]
    assert job["result"]["top1"] > 0.8
    assert stack.stop("worker-ipex") == 0


def test_the_directml_image_says_what_it_lacks_outside_wsl_and_can_load_its_library(stack, built):
    built("directml_image")
    stack.start("worker-directml")
    worker = stack.processes["worker-directml"]
    assert worker.popen.wait(300) != 0
    assert "pass /dev/dxg and mount /usr/lib/wsl" in worker.log.read_text()
    # With the copy of Direct3D that its wheel brings, in place of WSL's.
    load = "LD_LIBRARY_PATH=$(echo /opt/traindock/lib/*/site-packages/torch_directml) python -c 'import torch_directml'"
    done = stack.run("worker-directml", "sh", "-c", load)
    assert done.returncode == 0, done.stderr


def test_health_follows_redis_and_records_outlive_it(stack, traindock, trained):
    ours = ("keeper", "api", "worker-cpu")
    stack.processes["valkey"].stop()
    until(lambda: not any(map(stack.is_healthy, ours)))
    stack.start("valkey")
    until(lambda: all(map(stack.is_healthy, ours)))
    assert traindock("jobs", "get", trained[0]["id"])["result"] == trained[0]["result"]
    recent_use = stack.run("valkey", "valkey-cli", "hlen", "td:recent_use")
    assert int(recent_use.stdout) > 0  # which only Valkey's own file holds
