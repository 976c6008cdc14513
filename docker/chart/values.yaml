# docs/kubernetes.md explains these. There is no public image: build and push your own from docker/Dockerfile.

image: ""  # required: the target `api`, with its tag. The keeper runs it too
imagePullPolicy: IfNotPresent
imagePullSecrets: []  # such as [{name: registry}]

storage:
  url: ""  # required: s3://bucket/prefix
  endpoint: ""  # for a server other than Amazon's
  region: us-east-1

# Give either `existing` or the other values.
secrets:
  # A Secret with TRAINDOCK_API_KEY and TRAINDOCK_REDIS_URL, and optionally AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.
  existing: ""
  apiKey: ""
  redisUrl: ""  # redis://:password@host:6379, or rediss://
  s3AccessKeyId: ""  # leave both out to use the service account's identity
  s3SecretAccessKey: ""

serviceAccount:
  existing: ""  # if this is empty, the chart makes one
  annotations: {}  # for workload identity

# These reach every pod.
settings: {}  # any other from docs/settings.md, such as {TRAINDOCK_RETENTION_DAYS: 30}. They are not kept secret
extraEnv: []  # as in a container, for other variables and for settings from a Secret
extraVolumes: []  # such as a private authority's certificate
extraVolumeMounts: []
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}

# The API, the keeper and each pool also take: settings, nodeSelector, tolerations, affinity, runtimeClassName,
# supplementalGroups, and dataVolume. That is the source of the volume for caches and scratch files, by default an emptyDir.
api:
  replicas: 2
  resources:
    requests: {cpu: 500m, memory: 1Gi, ephemeral-storage: 2G}

keeper:
  replicas: 1
  resources:
    requests: {cpu: 500m, memory: 1Gi, ephemeral-storage: 10G}  # an ingest needs twice its unpacked archive

service:
  type: ClusterIP  # the API has no TLS
  port: 8722
  annotations: {}

workers:
  terminationGracePeriodSeconds: 30  # a worker takes up to 18 to store a checkpoint and hand its job back
  scratchGB: 10  # for downloaded weights, a job's output and logs. A pod requests this and TRAINDOCK_CACHE_GB of its node's disk
  sharedMemory: 1Gi  # /dev/shm, which counts towards a pod's memory
  weightsVolume: {}  # for a cluster with no internet, such as {persistentVolumeClaim: {claimName: weights}}
  networkPolicy: true  # only this release's workers may connect to a worker

# A pool is a Deployment of workers, with one device in each pod. Add pools under any name of up to 16 characters.
# These sizes fit a node with 4 vCPUs and 15 GB. A pool that sets no limit on memory gets its request as the limit.
pools:
  cpu:
    enabled: true
    image: ""  # required in each enabled pool: the target `worker`, built with the pool's VARIANT
    device: cpu  # cpu, cuda or xpu
    runtime: torch
    replicas: 1  # without KEDA
    minReplicas: 0  # with KEDA
    maxReplicas: 4
    servesAuto: true  # whether KEDA grows this pool for jobs that name no device
    resources:
      requests: {memory: 8Gi}
      limits: {cpu: 3}  # with no limit, a worker uses every core of its node
  cuda:
    enabled: false
    image: ""
    device: cuda
    resources:
      requests: {cpu: 3, memory: 10Gi}
      limits: {nvidia.com/gpu: 1}
    tolerations: [{key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}]
  xpu:
    enabled: false
    image: ""
    device: xpu
    resources:
      requests: {cpu: 3, memory: 10Gi}
      limits: {gpu.intel.com/i915: 1}
    supplementalGroups: []  # the nodes' group of /dev/dri/renderD128
  ipex:
    enabled: false
    image: ""
    device: cpu
    runtime: ipex
    servesAuto: true
    resources:
      requests: {memory: 8Gi}
      limits: {cpu: 3}
    nodeSelector: {kubernetes.io/arch: amd64}

metrics:
  annotations: true  # prometheus.io/scrape and its like, on the API's pods
  podMonitor: false  # for the Prometheus Operator
  podMonitorLabels: {}  # those by which your Prometheus selects monitors

keda:
  enabled: false
  prometheusUrl: ""  # required with KEDA, such as http://prometheus.monitoring:9090
  selector: ""  # PromQL matchers for this release's series. By default, its `namespace` and the API's `pod` names
  pollingSeconds: 15
  cooldownSeconds: 300  # for which workers are idle before a pool shrinks
