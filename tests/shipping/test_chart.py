import json
import re
import sys

import pytest
import yaml

from harness import prometheus
from harness.cluster import KEY
from harness.hosts import can_make_hosts
from harness.kubelet import Node, Pod, resolve_environment
from harness.kubernetes import CHART, ApiServer, Namespace, helm, selects
from harness.manual import examples
from harness.servers import AWS, RedisServer, until
from traindock import Client
from traindock_core.entities.spec import RUNTIMES, WORKER_NAME
from traindock_core.settings import Settings
from traindock_jobs.worker.loop import LONGEST_STOP_SECONDS

pytestmark = [pytest.mark.extended, pytest.mark.skipif(sys.platform != "linux", reason="kube-apiserver needs Linux")]

SECRETS = {
    "apiKey": "td_first-key",
    "redisUrl": "redis://:redis-password@redis.invalid:6379",
    "s3AccessKeyId": "s3-key-id",
    "s3SecretAccessKey": "s3-secret",
}
LEAST = {
    "image": "traindock-api:1",
    "storage": {"url": "s3://bucket/prefix"},
    "secrets": SECRETS,
    "pools": {"cpu": {"image": "traindock-cpu:1"}},
}
POOLS = {name: {"enabled": True, "image": f"traindock-{name}:1"} for name in ("cpu", "cuda", "xpu", "ipex")}
KEDA = {"enabled": True, "prometheusUrl": "http://prometheus.invalid:9090"}
ADDRESS = "192.0.2.7"


def record(**properties):
    return {"type": "object", "properties": properties}


def array(**properties):
    return {"type": "array", "items": record(**properties)}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The two custom resources are stand-ins, with only those of the real ones' fields that the chart uses."""
    text, number = {"type": "string"}, {"type": "integer"}
    texts = {"type": "object", "additionalProperties": text}
    behavior = record(scaleDown=record(stabilizationWindowSeconds=number))
    scaled_object = record(
        scaleTargetRef=record(name=text),
        advanced=record(horizontalPodAutoscalerConfig=record(behavior=behavior)),
        triggers=array(type=text, metricType=text, metadata=texts),
        **dict.fromkeys(("minReplicaCount", "maxReplicaCount", "pollingInterval", "cooldownPeriod"), number),
    )
    endpoints = array(port=text, path=text, interval=text)
    with ApiServer(tmp_path_factory.mktemp("kubernetes")) as server:
        server.define("ScaledObject", scaled_object)
        server.define("PodMonitor", record(selector=record(matchLabels=texts), podMetricsEndpoints=endpoints))
        yield server


@pytest.fixture
def namespace(server):
    return Namespace(server)


def environment(namespace, deployment):
    return resolve_environment(namespace, namespace.create_pod(deployment), ADDRESS)


def test_the_chart_passes_lint_and_offers_every_runtime(tmp_path):
    done = helm(tmp_path, "lint", "--strict", CHART, values=LEAST | {"pools": POOLS, "keda": KEDA})
    assert done.returncode == 0, done.stdout
    pool = json.loads((CHART / "values.schema.json").read_text())["definitions"]["pool"]
    assert tuple(pool["properties"]["runtime"]["enum"]) == RUNTIMES


def test_with_no_values_one_error_names_all_that_is_missing(tmp_path):
    missing = re.findall(r"^Set (\S+)", helm(tmp_path, "template", CHART).stderr, re.MULTILINE)
    assert missing == ["image", "storage.url", "secrets.redisUrl", "secrets.apiKey", "pools.cpu.image"]


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ("storage.endpont=http://s3", "endpont"),
        ("pools.cpu.replica=2", "replica"),
        ("pools.cpu.device=gpu", "cuda"),
        ("pools.cdua.enabled=true", "device"),
        ("pools.seventeen-letters.device=cpu", "seventeen-letters"),
        ("pools.cuda.enabled=true", "Set pools.cuda.image"),
        ("pools.cpu.minReplicas=5", "Set pools.cpu.maxReplicas"),
        ("storage.url=/mnt/bucket", "Set storage.url to s3://"),
        ("secrets.redisUrl=:redis-password@redis", "Set secrets.redisUrl"),
        ("secrets.s3SecretAccessKey=", "Set both"),
        ("secrets.existing=mine", "not both"),
        ("settings.CACHE_GB=5", "CACHE_GB"),
        ("pools.cpu.settings.TRAINDOCK_REDIS_URL=redis://:redis-password@redis", "Use secrets.redisUrl"),
        ("workers.terminationGracePeriodSeconds=10", "terminationGracePeriodSeconds"),
        ("keda.enabled=true", "Set keda.prometheusUrl"),
    ],
)
def test_a_bad_value_is_refused_by_name_and_no_secret_is_printed(tmp_path, change, named):
    done = helm(tmp_path, "template", CHART, "--set", change, values=LEAST)
    assert done.returncode == 1
    assert named in done.stderr
    assert "redis-password" not in done.stderr


def test_install_upgrade_and_uninstall(namespace):
    def templates():
        return {name: one["spec"]["template"] for name, one in namespace.read("deployments").items()}

    notes = namespace.helm("install", "traindock", CHART, values=LEAST)
    first = templates()
    assert list(first) == ["traindock-api", "traindock-keeper", "traindock-worker-cpu"]
    assert [one for one in SECRETS.values() if one in notes + json.dumps(first)] == []
    assert [name for name in first if "TRAINDOCK_API_KEY" in environment(namespace, name)] == ["traindock-api"]
    assert {one["spec"]["enableServiceLinks"] for one in first.values()} == {False}

    namespace.helm("upgrade", "traindock", CHART, "--set", "pools.cpu.replicas=0", values=LEAST)
    assert templates() == first
    assert namespace.read("deployments")["traindock-worker-cpu"]["spec"]["replicas"] == 0

    without_s3_keys = {"apiKey": "td_second-key", "redisUrl": SECRETS["redisUrl"]}
    namespace.helm("upgrade", "traindock", CHART, values=LEAST | {"secrets": without_s3_keys})
    second = templates()
    assert [name for name in first if first[name]["metadata"] == second[name]["metadata"]] == []
    assert environment(namespace, "traindock-api")["TRAINDOCK_API_KEY"] == "td_second-key"
    assert sorted(namespace.read("secrets")["traindock"]["data"]) == ["TRAINDOCK_API_KEY", "TRAINDOCK_REDIS_URL"]

    namespace.helm("uninstall", "traindock")
    kinds = ("deployments", "services", "secrets", "serviceaccounts", "networkpolicies")
    until(lambda: not any(namespace.read(kind) for kind in kinds))


def test_every_option_gives_valid_objects_and_pods_that_the_restricted_level_admits(namespace):
    own_pool = {
        "image": "traindock-cuda:1",
        "device": "cuda",
        "nodeSelector": {"card": "large"},
        "runtimeClassName": "nvidia",
        "supplementalGroups": [44],
        "dataVolume": {"persistentVolumeClaim": {"claimName": "cache"}},
        "settings": {"TRAINDOCK_CACHE_GB": 0.5},
    }
    values = LEAST | {
        "pools": POOLS | {"large": own_pool},
        "imagePullSecrets": [{"name": "registry"}],
        "settings": {"TRAINDOCK_MAX_FILES": 5_000_000, "TRAINDOCK_CACHE_GB": 50, "TRAINDOCK_BACKBONES": "vit_*,re*"},
        "extraEnv": [{"name": "AWS_CA_BUNDLE", "value": "/authority/ca.crt"}],
        "extraVolumes": [{"name": "authority", "configMap": {"name": "authority"}}],
        "extraVolumeMounts": [{"name": "authority", "mountPath": "/authority"}],
        "serviceAccount": {"annotations": {"example.org/role": "trainer"}},
        "workers": {"weightsVolume": {"persistentVolumeClaim": {"claimName": "weights"}}},
        "metrics": {"podMonitor": True, "podMonitorLabels": {"release": "monitoring"}},
        "keda": KEDA,
    }
    runtime_class = {"metadata": {"name": "nvidia"}, "handler": "nvidia"}
    namespace.server.post("/apis/node.k8s.io/v1/runtimeclasses", runtime_class)
    namespace.helm("install", "traindock", CHART, values=values)

    strict = Namespace(namespace.server)  # Helm 3 only warns of an unknown field
    for one in yaml.safe_load_all(namespace.helm("get", "manifest", "traindock")):
        if one:
            strict.create(re.sub("y$", "ie", one["kind"].lower()) + "s", one)
            if one["kind"] == "Deployment":
                assert ("replicas" in one["spec"]) == ("worker" not in one["metadata"]["name"])

    pods = {name.removeprefix("traindock-"): namespace.create_pod(name) for name in namespace.read("deployments")}
    workers = [f"worker-{name}" for name in sorted(values["pools"])]

    def selected(labels):
        return [name for name, pod in pods.items() if selects(labels, pod)]

    for name, deployment in namespace.read("deployments").items():
        assert selected(deployment["spec"]["selector"]["matchLabels"]) == [name.removeprefix("traindock-")]
    assert selected(namespace.read("services")["traindock"]["spec"]["selector"]) == ["api"]
    assert selected(namespace.read("podmonitors")["traindock"]["spec"]["selector"]["matchLabels"]) == ["api"]
    policy = namespace.read("networkpolicies")["traindock-workers"]["spec"]
    assert selected(policy["podSelector"]["matchLabels"]) == workers
    assert policy["ingress"] == [{"from": [{"podSelector": policy["podSelector"]}]}]
    targets = [one["spec"]["scaleTargetRef"]["name"] for one in namespace.read("scaledobjects").values()]
    assert targets == [f"traindock-{name}" for name in workers]

    cuda, ipex = (pods[name]["spec"]["containers"][0] for name in ("worker-cuda", "worker-ipex"))
    limits = {"nvidia.com/gpu": "1", "memory": "10Gi", "ephemeral-storage": "60G"}
    assert (cuda["image"], cuda["resources"]["limits"]) == ("traindock-cuda:1", limits)
    assert ipex["args"][1:5] == ["--device", "cpu", "--runtime", "ipex"]
    large = pods["worker-large"]["spec"]
    assert (large["nodeSelector"], large["securityContext"]["supplementalGroups"]) == ({"card": "large"}, [44])
    assert "supplementalGroups" not in pods["worker-cpu"]["spec"]["securityContext"]
    variables = resolve_environment(namespace, pods["worker-large"], ADDRESS)
    settings = Settings.from_env(variables)
    assert (settings.max_files, settings.cache_gb, settings.backbones) == (5_000_000, 0.5, "vit_*,re*")
    assert (str(settings.weights_dir), variables["TRAINDOCK_PEER_ADDRESS"]) == ("/weights", ADDRESS)

    del large["containers"][0]["securityContext"]
    with pytest.raises(AssertionError, match="violates PodSecurity"):
        namespace.create("pods", {"metadata": {"name": "unconfined"}, "spec": large})


def test_a_pool_fits_a_small_node_and_requests_the_disk_that_its_cache_may_fill(namespace):
    own = {
        "half": {"settings": {"TRAINDOCK_CACHE_GB": "0.5"}, "resources": {"requests": {"memory": "32Gi"}}},
        "given": {
            "resources": {"requests": {"ephemeral-storage": "90Gi", "memory": "1Gi"}, "limits": {"memory": "2Gi"}}
        },
        "claimed": {"dataVolume": {"persistentVolumeClaim": {"claimName": "cache"}}},
    }
    pools = POOLS | {name: {"image": "cpu:1", "device": "cpu"} | one for name, one in own.items()}
    namespace.helm("install", "traindock", CHART, values=LEAST | {"pools": pools})
    limits, strict = {}, []
    for name in pools:
        pod = namespace.create_pod(f"traindock-worker-{name}")
        resources = pod["spec"]["containers"][0]["resources"]
        limits[name] = [resources.get("limits", {}).get(one) for one in ("memory", "ephemeral-storage")]
        assert resources.get("requests", {}).get("ephemeral-storage") == limits[name][1]
        assert name in own or int(resources["requests"]["cpu"]) < 4
        strict += [name] * Settings.from_env(resolve_environment(namespace, pod, ADDRESS)).strict_cache
    assert limits["cpu"] == ["8Gi", f"{Settings.cache_gb + 10:.0f}G"]
    assert [limits[name] for name in own] == [["32Gi", "11G"], ["2Gi", "90Gi"], [None, None]]
    assert strict == [*POOLS, "half", "given"]


def test_the_manuals_values_install_with_an_existing_secret_and_no_s3_keys(namespace, tmp_path):
    secret = {"TRAINDOCK_API_KEY": "td_mine", "TRAINDOCK_REDIS_URL": "rediss://redis.invalid"}
    namespace.create("secrets", {"metadata": {"name": "traindock-secrets"}, "stringData": secret})
    files = []
    for number, text in enumerate(examples("docs/kubernetes.md", "yaml")):
        (file := tmp_path / f"{number}.yaml").write_text(text)
        files += ["--values", file]
    namespace.helm("install", "traindock", CHART, *files)
    variables = environment(namespace, "traindock-api")
    assert secret.items() <= variables.items()
    assert "AWS_ACCESS_KEY_ID" not in variables
    assert "traindock" not in namespace.read("secrets")


def test_long_release_names_give_valid_names_that_differ(namespace):
    values = LEAST | {"pools": {"cpu": {"enabled": False}, "p" * 16: {"image": "cpu:1", "device": "cpu"}}, "keda": KEDA}
    for release in ("1." + "r" * 50 + "a", "1." + "r" * 50 + "b"):
        namespace.helm("install", release, CHART, values=values)
    pools = list(namespace.read("scaledobjects"))
    assert [len(f"keda-hpa-{name}") for name in pools] == [63, 63]
    names = {environment(namespace, pool)["POD_NAME"] for pool in pools * 2}
    assert len([name for name in names if re.fullmatch(WORKER_NAME, name)]) == 4


def test_prometheus_gives_each_pool_its_waiting_and_busy_devices_and_nothing_without_a_scrape(tmp_path):
    idle = 'traindock_jobs{status="queued"} 0\ntraindock_jobs{status="running"} 0\n'
    busy = idle + (
        'traindock_wanted_devices{kind="auto",runtime="torch"} 1\n'
        'traindock_wanted_devices{kind="cpu",runtime="torch"} 2\n'
        'traindock_wanted_devices{kind="cuda",runtime="torch"} 4\n'
        'traindock_wanted_devices{kind="auto",runtime="ipex"} 8\n'
        'traindock_busy_devices{kind="cpu",runtime="torch"} 16\n'
        'traindock_busy_devices{kind="xpu",runtime="torch"} 32\n'
    )
    pages = {
        ("busy", "traindock-api-5d8f7c9b64-aaaaa"): busy,
        ("busy", "traindock-api-5d8f7c9b64-bbbbb"): busy,
        ("idle", "traindock-api-5d8f7c9b64-aaaaa"): idle,
        ("idle", "traindock-other-api-5d8f7c9b64-aaaaa"): busy,
    }

    def answers(namespace, **keda):
        values = LEAST | {"pools": POOLS, "keda": KEDA | keda}
        rendered = helm(tmp_path, "template", "traindock", CHART, "--namespace", namespace, values=values).stdout
        scalers = [one for one in yaml.safe_load_all(rendered) if one and one["kind"] == "ScaledObject"]
        triggers = {one["metadata"]["labels"]["traindock/pool"]: one["spec"]["triggers"][0] for one in scalers}
        assert {one["metadata"]["ignoreNullValues"] for one in triggers.values()} == {"false"}
        return {pool: prometheus.query(url, one["metadata"]["query"]) for pool, one in triggers.items()}

    with prometheus.scraping(tmp_path, pages) as url:
        assert answers("busy") == {"cpu": [19], "cuda": [4], "xpu": [32], "ipex": [8]}
        assert answers("idle") == {pool: [0] for pool in POOLS}
        assert answers("unscraped") == {pool: [] for pool in POOLS}
        assert answers("unscraped", selector='namespace="busy"') == answers("busy")


@pytest.mark.skipif(not can_make_hosts(), reason="it needs root and iproute2")
def test_the_stored_commands_train_a_job_outlive_an_outage_and_checkpoint_at_sigterm(
    namespace, tmp_path, s3_server, shapes
):
    with RedisServer(tmp_path) as redis, Node(namespace, tmp_path, [redis.url, s3_server.endpoint]) as node:
        s3_keys = {"s3AccessKeyId": AWS["AWS_ACCESS_KEY_ID"], "s3SecretAccessKey": AWS["AWS_SECRET_ACCESS_KEY"]}
        values = LEAST | {
            "storage": {"url": f"s3://{s3_server.bucket}/chart", "endpoint": s3_server.endpoint},
            "secrets": {"apiKey": KEY, "redisUrl": redis.url, **s3_keys},
            "settings": {"TRAINDOCK_THREADS": 1, "TRAINDOCK_CHECKPOINT_SECONDS": 3600},
        }
        namespace.helm("install", "traindock", CHART, values=values)

        redis.kill()
        api, keeper, worker = pods = [Pod(node, name) for name in namespace.read("deployments")]
        until(lambda: api.passes("startupProbe"))
        assert [pod.name for pod in pods if pod.passes("readinessProbe")] == []
        fatal = [(pod, probe) for pod in pods for probe in ("startupProbe", "livenessProbe") if probe in pod.container]
        assert [(pod.name, probe) for pod, probe in fatal if not pod.passes(probe)] == []

        redis.start()
        for pod in (keeper, api, worker):
            until(lambda pod=pod: pod.passes("readinessProbe"), 200)
        scrape = api.stored["metadata"]["annotations"]
        assert "traindock_jobs{" in api.get(scrape["prometheus.io/port"], scrape["prometheus.io/path"]).text

        (port,) = namespace.read("services")["traindock"]["spec"]["ports"]
        with Client(api.forward(port["targetPort"]), KEY) as client:
            dataset = client.datasets.upload(shapes).id
            job = client.jobs.create(dataset=dataset, model="lenet5", epochs=2).wait(200)
            assert (job.status, job.attempts[0].worker) == ("succeeded", worker.name)

            endless = client.jobs.create(dataset=dataset, model="lenet5", epochs=10_000)
            until(lambda: endless.refresh().progress.step)
            assert endless.refresh().checkpoint is None
            assert 'traindock_busy_devices{kind="cpu",runtime="torch"} 1.0' in client._transport.get("/metrics").text
            assert worker.process.stop() == 0
            stopped = endless.refresh()
            assert stopped.status == "queued"
            assert stopped.checkpoint.step >= stopped.progress.step


def test_the_shortest_grace_period_outlasts_a_workers_stop():
    workers = json.loads((CHART / "values.schema.json").read_text())["properties"]["workers"]
    assert workers["properties"]["terminationGracePeriodSeconds"]["minimum"] > LONGEST_STOP_SECONDS
