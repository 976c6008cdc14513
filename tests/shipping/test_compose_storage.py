"""SeaweedFS and its relay, run with the commands that Compose resolves, on a closed network and with no image."""

import hashlib
import json
import random
import subprocess
import sys

import pytest

from harness.composition import Composition, copy_of_docker_folder
from harness.hosts import can_make_hosts
from harness.servers import until

pytestmark = [pytest.mark.extended, pytest.mark.skipif(not can_make_hosts(), reason="it needs root and iproute2")]


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    docker = copy_of_docker_folder(tmp_path_factory.mktemp("s3"))  # short, as a socket's path must be
    subprocess.run([docker / "make-secrets"], check=True)
    with Composition(docker, None) as stack:
        stack.up("s3-relay")
        yield stack


def as_the_api(stack, code):
    """Run Python on the API's host and with its credentials, with `s3` as a client of the relay."""
    client = f"import boto3, hashlib; s3 = boto3.client('s3', endpoint_url='http://{stack.addresses['s3']}:8333')"
    done = stack.run("api", "env", "no_proxy=*", sys.executable, "-c", f"{client}; {code}")
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def listening(stack, service):
    return {line.split()[3] for line in stack.run(service, "ss", "-Hltnu").stdout.replace("tcp ", "").splitlines()}


def test_only_the_s3_port_is_on_the_network_and_it_needs_the_secret(stack):
    assert stack.services["api"]["environment"]["TRAINDOCK_S3_ENDPOINT"] == "http://s3:8333"
    assert stack.addresses["s3"] == stack.addresses["s3-relay"]
    assert until(lambda: listening(stack, "s3-relay")) == {"0.0.0.0:8333"}
    assert "127.0.0.1:18333" in listening(stack, "s3")
    assert {one.rpartition(":")[0] for one in listening(stack, "s3")} == {"127.0.0.1"}
    assert [link["ifname"] for link in json.loads(stack.run("s3", "ip", "-j", "link", "show", "up").stdout)] == ["lo"]
    answer = stack.run("user", "curl", "--noproxy", "*", f"http://{stack.addresses['s3']}:8333/traindock/id")
    assert "AccessDenied" in answer.stdout


def test_objects_pass_the_relay_whole_and_it_outlives_a_crash_of_seaweedfs(stack, tmp_path):
    (file := tmp_path / "shard").write_bytes(data := random.Random(0).randbytes(20 << 20))  # three parts
    as_the_api(stack, f"s3.create_bucket(Bucket='traindock'); s3.upload_file('{file}', 'traindock', 'shard')")
    stack.processes["s3"].kill()  # which leaves its socket's file behind
    stack.start("s3")
    stack.await_health("s3")
    read = "print(hashlib.sha256(s3.get_object(Bucket='traindock', Key='shard')['Body'].read()).hexdigest())"
    assert until(lambda: as_the_api(stack, read), despite=AssertionError) == hashlib.sha256(data).hexdigest()


def test_the_data_stays_where_earlier_releases_put_it(stack):
    s3 = stack.services["s3"]
    assert {one["target"]: one["source"] for one in s3["volumes"]}["/data"] == "s3"
    assert {"-dir=/data", "-ip=127.0.0.1"} <= set(s3["command"])  # the master's log holds its own address
