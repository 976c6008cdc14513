"""Redis as other people run it: evicting, failing over, and behind sockets, TLS and ACLs."""

import subprocess
import threading
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from redis import Redis

from harness.cluster import KEY, Cluster
from harness.proxy import FlakyProxy
from harness.replicated_redis import ReplicatedRedis
from harness.servers import RedisServer, free_port, until
from tests import records
from tests.serving import app_for
from traindock_core.entities import Dataset, Job
from traindock_core.scheduling.dispatch import worker_queue
from traindock_core.store.backend import OUTAGE, Backend
from traindock_core.store.connection import LEAST_ACL
from traindock_core.store.layout import UNMIRRORED, record_key
from traindock_jobs.worker.queue_worker import QueueWorker
from traindock_service.keeper.restore import restore_if_untrusted
from traindock_service.operations import keys, sessions


@pytest.fixture
def own_redis(tmp_path):
    with RedisServer(tmp_path / "redis") as server:
        yield server


def note_an_eviction(server, *lost):
    """Lose exactly these keys, as Redis cannot be told which to evict, and make it evict one of no importance."""
    with Redis.from_url(server.url) as redis:
        redis.delete(*lost)
        redis.set("cache", bytes(2_000_000), ex=60)
        redis.config_set("maxmemory-policy", "volatile-lru")
        redis.config_set("maxmemory", redis.info("memory")["used_memory"] - 1_000_000)
        until(lambda: not redis.exists("cache"))
        redis.config_set("maxmemory", 0)
        redis.config_set("maxmemory-policy", "allkeys-lru")


@pytest.mark.parametrize("policy", ["allkeys-lru", "allkeys-random"])
def test_evictions_give_503_until_everything_is_restored(start, own_redis, policy, caplog):
    backend = start(redis_url=own_redis.url)
    api, jobs = app_for(backend).test_client(), [records.queued_job(backend) for _ in range(20)]
    key = {"Authorization": f"Bearer {keys.create(backend, 'app', 'default', read_only=False)[1]}"}
    own_redis.evict(policy)
    assert backend.redis.exists(*(record_key(Job, job.id) for job in jobs)) < len(jobs)
    assert {api.get(f"/v1/jobs/{job.id}", headers=key).status_code for job in jobs} <= {200, 503}
    assert [api.get(path, headers=key).status_code for path in ("/readyz", "/v1/jobs")] == [503, 503]
    restore_if_untrusted(backend)
    assert list(backend.records.scan(Job, "queued")) == jobs
    assert [api.get(path, headers=key).status_code for path in ("/readyz", "/v1/jobs")] == [200, 200]
    assert f"maxmemory-policy is {policy}" in caplog.text


def test_an_evicted_record_or_index_is_never_taken_for_an_absence(start, own_redis):
    backend = start(redis_url=own_redis.url)
    api, job = app_for(backend).test_client(), records.queued_job(backend)
    api.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {KEY}"
    lost, dataset = records.dataset(backend).id, f"/v1/datasets/{job.spec.dataset}"
    note_an_eviction(own_redis, record_key(Dataset, lost), *backend.redis.keys("td:index:job:*"))
    assert [one.status_code for one in (api.get(dataset), api.get(f"/v1/datasets/{lost}"), api.delete(dataset))] == [
        200,
        503,
        503,
    ]
    restore_if_untrusted(backend)
    assert (api.get(f"/v1/datasets/{lost}").status_code, api.delete(dataset).json["code"]) == (200, "dataset_in_use")


@pytest.mark.parametrize("lost", ["the note that it is owed", "the record"])
def test_a_record_that_the_bucket_is_still_owed_outlives_an_eviction(start, own_redis, monkeypatch, lost):
    backend = start(redis_url=own_redis.url)
    with monkeypatch.context() as killed:
        killed.setattr(backend.storage, "write", lambda *_: exit())
        with pytest.raises(SystemExit):
            records.dataset(backend)
    (dataset,) = backend.records.scan(Dataset, "all")
    note_an_eviction(own_redis, record_key(Dataset, dataset.id) if lost == "the record" else UNMIRRORED)
    restore_if_untrusted(backend)
    backend.records.flush()
    backend.redis.flushall()
    restore_if_untrusted(backend)
    assert list(backend.records.scan(Dataset, "all")) == [dataset]


def test_a_write_that_reaches_the_bucket_after_a_restore_is_restored_too(backend, monkeypatch):
    write = backend.storage.write

    def write_late(key, body):
        backend.redis.flushall()
        restore_if_untrusted(backend)
        write(key, body)

    monkeypatch.setattr(backend.storage, "write", write_late)
    dataset = records.dataset(backend)
    restore_if_untrusted(backend)
    assert backend.records.get(Dataset, dataset.id) == dataset


def test_a_policy_that_evicts_only_expiring_keys_interrupts_nothing(start, tmp_path, caplog):
    with RedisServer(tmp_path / "redis", "--maxmemory-policy", "volatile-lru") as redis:
        backend = start(redis_url=redis.url)
        backend.check_at_start()
        job = records.queued_job(backend)
        redis.evict("volatile-lru")
        assert backend.redis.info("stats")["evicted_keys"] > 0
        assert (list(backend.records.scan(Job, "queued")), caplog.text) == ([job], "")


def test_a_policy_that_may_evict_records_is_warned_of_at_start(start, own_redis, caplog):
    backend = start(redis_url=own_redis.url)
    backend.redis.config_set("maxmemory-policy", "allkeys-lfu")
    backend.check_at_start()
    assert "maxmemory-policy is allkeys-lfu" in caplog.text


def test_a_redis_that_refuses_writes_is_not_ready(start, own_redis):
    backend = start(redis_url=own_redis.url)
    backend.redis.config_set("maxmemory", 1)
    answer = app_for(backend).test_client().get("/readyz")
    assert (answer.status_code, "maxmemory" in answer.json["detail"]) == (503, True)


def test_writes_go_on_after_a_failover_that_keeps_connections_open(start, tmp_path):
    with ReplicatedRedis(tmp_path) as redis:
        backend = start(redis_url=redis.url)
        made = [records.dataset(backend)]
        for _ in range(2):
            redis.fail_over()
            made.append(until(lambda: restore_if_untrusted(backend) or records.dataset(backend), 30, despite=OUTAGE))
        assert list(Backend(backend.settings).records.scan(Dataset, "all")) == made


@pytest.mark.extended
def test_a_worker_replaces_a_connection_that_was_silently_dropped(backend, redis_server):
    taken = []
    with FlakyProxy(redis_server.port, lambda _: False) as firewall:

        def listen():
            while not taken:
                QueueWorker(firewall.url.replace("http", "redis"), "w1", taken.append, lambda: not taken).listen()

        threading.Thread(target=listen, daemon=True).start()
        until(lambda: backend.redis.info("clients")["blocked_clients"])
        firewall.silence()
        until(lambda: not backend.redis.info("clients")["blocked_clients"])
        worker_queue(backend.redis, "w1").enqueue("offer", "job_1")
        assert until(lambda: taken, 60) == ["job_1"]  # RQ's own timeout is 415 seconds


@pytest.mark.extended
def test_a_job_runs_over_tls_with_the_least_acl_and_a_worker_on_a_unix_socket(tmp_path, shapes, server):
    port, certificate, key = free_port(), tmp_path / "redis.crt", tmp_path / "redis.key"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=redis -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    options = f"--tls-port {port} --tls-cert-file {certificate} --tls-key-file {key} --tls-auth-clients no"
    with TemporaryDirectory() as short:  # a socket's path has room for about 100 bytes
        options += f" --unixsocket {Path(short, 'r')} --user app on >secret {LEAST_ACL}"
        url = f"rediss://app:secret@127.0.0.1:{port}"
        with (
            RedisServer(tmp_path / "redis", *options.split()) as redis,
            Cluster(tmp_path, redis_url=f"{url}?ssl_ca_certs={certificate}") as cluster,
        ):
            cluster.add_worker("near", redis_url=f"unix://app:secret@{Path(short, 'r')}")
            client = cluster.client
            job = client.jobs.create(dataset=client.datasets.upload(shapes).id, model="lenet5", epochs=1).wait(200)
            assert job.result.images == 18
            code, output = server("doctor", redis_url=cluster.settings["redis_url"])
            assert (code, "warning" in output) == (0, False), output
            assert Redis.from_url(redis.url).keys("*doctor*") == []
            code, output = server("doctor", redis_url=url)
            assert (code, "?ssl_ca_certs=FILE" in output, "secret" in output) == (1, True, False), output


@pytest.mark.extended
@pytest.mark.parametrize(
    ("options", "login", "cause"),
    [
        ("--cluster-enabled yes", "", "cluster mode"),
        ("--user app on >secret ~* +@all -@dangerous", "app:secret@", "+info"),
    ],
    ids=["cluster", "acl"],
)
def test_a_redis_that_cannot_serve_is_refused_at_start_with_the_cause(server, tmp_path, options, login, cause):
    with RedisServer(tmp_path / "redis", *options.split()) as redis:
        url = redis.url.replace("//", f"//{login}")
        results = [server(*one.split(), redis_url=url) for one in ("up --port 0", "api", "keeper", "doctor")]
        results.append(server("--device", "cpu", module="traindock_jobs.worker", redis_url=url))
    assert [(code, cause in output) for code, output in results] == [(1, True)] * 5, results


def test_offers_and_links_need_no_command_that_redis_6_0_lacks(start, server, tmp_path):
    """conda-forge has no 6.0, so the commands of 6.2 are taken from a newer server."""
    newer = ("GETDEL", "GETEX", "LMOVE", "BLMOVE", "SMISMEMBER", "ZMSCORE", "COPY")
    with RedisServer(tmp_path / "redis", *(word for one in newer for word in ("--rename-command", one, ""))) as redis:
        backend, taken = start(redis_url=redis.url), []
        worker_queue(backend.redis, "w1").enqueue("offer", "job_1")
        QueueWorker(redis.url, "w1", taken.append, lambda: not taken).listen()
        assert taken == ["job_1"]
        link = sessions.new_link(backend)
        assert [bool(sessions.redeem_link(backend, link)) for _ in range(2)] == [True, False]
        code, output = server("doctor", redis_url=redis.url)
        assert code == 0, output


def test_the_doctor_names_a_command_that_the_acl_forbids(server, tmp_path):
    with RedisServer(tmp_path / "redis", *f"--user app on >secret {LEAST_ACL} -@stream".split()) as redis:
        code, output = server("doctor", redis_url=redis.url.replace("//", "//app:secret@"))
    assert (code, output.count("FAILED"), "FAILED  streams" in output) == (1, 1, True), output


@pytest.mark.parametrize("url", ["localhost:6379", "redis://127.0.0.1?unknown=1"])
def test_a_url_that_cannot_be_used_is_named(server, url):
    code, output = server("keeper", redis_url=url)
    assert (code, output.startswith("Error: TRAINDOCK_REDIS_URL cannot be used")) == (1, True), output
