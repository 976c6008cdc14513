# ./make-secrets, and then: docker compose up --build. docs/containers.md has the rest.
name: traindock

x-traindock: &traindock
  # The API's first key, and any other TRAINDOCK_ setting.
  env_file: [{path: .env, required: false}]
  environment: &environment
    TRAINDOCK_API_KEY: ${TRAINDOCK_API_KEY:?Run ./make-secrets first.}
    TRAINDOCK_REDIS_URL: redis://:${REDIS_PASSWORD:?Run ./make-secrets first.}@valkey:6379
    TRAINDOCK_STORAGE_URL: s3://traindock
    TRAINDOCK_S3_ENDPOINT: http://s3:8333
    AWS_ACCESS_KEY_ID: traindock
    AWS_SECRET_ACCESS_KEY: ${S3_SECRET_KEY:?Run ./make-secrets first.}
    AWS_DEFAULT_REGION: us-east-1
  depends_on:
    valkey: {condition: service_healthy}
    bucket: {condition: service_completed_successfully}
  <<: &confined
    restart: unless-stopped
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging: &logging {driver: local}  # which rotates

x-api-image: &api-image
  build: &build {context: .., dockerfile: docker/Dockerfile, target: api}

x-worker: &worker
  <<: *traindock
  hostname: ${HOST_NAME:-docker}  # a worker's name is this and its device
  volumes: ["workers:/data", "./weights:/weights:ro"]
  shm_size: 1gb
  stop_grace_period: 30s  # a worker takes up to 18 to store a checkpoint and hand its job back

x-relay: &relay
  <<: [*api-image, *confined]
  healthcheck: {disable: true}

x-tls-relay: &tls-relay
  <<: *relay
  profiles: [remote]
  secrets: [server.crt, server.key]

services:
  api:
    <<: [*traindock, *api-image]
    ports: ["${API_ADDRESS:-127.0.0.1}:${API_PORT:-8722}:8722"]
    volumes: ["scratch:/data"]

  keeper:
    <<: [*traindock, *api-image]
    command: [traindock-server, keeper]
    volumes: ["scratch:/data"]

  worker-cpu:
    <<: *worker
    build: {<<: *build, target: worker, args: {VARIANT: cpu, TORCH_INDEX: "${CPU_TORCH_INDEX:-auto}"}}
    command: [traindock-worker, --device, cpu]

  valkey:
    image: valkey/valkey:9.1
    command: [valkey-server, /etc/valkey.conf]
    configs: [{source: valkey, target: /etc/valkey.conf}]
    environment: {REDISCLI_AUTH: "${REDIS_PASSWORD}"}
    volumes: ["valkey:/data"]
    healthcheck:
      test: [CMD, valkey-cli, -e, ping]
      interval: 5s
      start_period: 60s
    restart: unless-stopped
    logging: *logging

  # Of SeaweedFS's ports, only the S3 one checks credentials, and it cannot listen without a gRPC port beside it.
  # So SeaweedFS has no network, and s3-relay passes S3 requests to its Unix socket.
  s3:
    image: chrislusf/seaweedfs:4.18
    network_mode: none
    command:
      - server
      - -s3
      - -dir=/data
      - -ip=127.0.0.1
      - -ip.bind=127.0.0.1
      - -s3.localSocket=/var/tmp/s3.sock
      - -s3.port.iceberg=0
      - -master.telemetry=false
      - -master.volumePreallocate=false
      - -master.volumeSizeLimitMB=512
      - -volume.max=0
      - -volume.preStopSeconds=0
    environment: {AWS_ACCESS_KEY_ID: traindock, AWS_SECRET_ACCESS_KEY: "${S3_SECRET_KEY}"}
    # A new volume takes the mode of the image's folder, and any user can write to /var/tmp.
    volumes: ["s3:/data", "s3-socket:/var/tmp"]
    healthcheck:
      test: [CMD, wget, -qO-, "http://127.0.0.1:8333/healthz"]
      interval: 5s
      start_period: 60s
    stop_grace_period: 30s
    restart: unless-stopped
    logging: *logging

  s3-relay:
    <<: *relay
    command: [socat, "TCP-LISTEN:8333,fork,reuseaddr,nodelay,backlog=1024", "UNIX-CONNECT:/var/tmp/s3.sock"]
    networks: {default: {aliases: [s3]}}
    volumes: ["s3-socket:/var/tmp"]
    # Only the socket's owner may connect to it, and SeaweedFS's image chooses that user.
    user: "0:0"
    cap_add: [DAC_OVERRIDE]
    read_only: true
    depends_on: {s3: {condition: service_healthy}}

  bucket:
    <<: [*traindock, *api-image]
    command: [traindock-server, make-bucket]
    depends_on: {s3: {condition: service_healthy}, s3-relay: {condition: service_started}}
    healthcheck: {disable: true}
    restart: "no"

  worker-cuda:
    <<: *worker
    profiles: [cuda]
    build: {<<: *build, target: worker, args: {VARIANT: cuda, TORCH_INDEX: "${CUDA_TORCH_INDEX:-auto}"}}
    command: [traindock-worker, --device, "cuda:0"]
    deploy: {resources: {reservations: {devices: [{driver: nvidia, count: all, capabilities: [gpu]}]}}}

  worker-xpu:
    <<: *worker
    profiles: [xpu]
    build: {<<: *build, target: worker, args: {VARIANT: xpu, BASE: "ubuntu:24.04"}}
    command: [traindock-worker, --device, "xpu:0"]
    devices: ["/dev/dri:/dev/dri"]
    group_add: ["${RENDER_GID:-video}"]  # the host's group of /dev/dri/renderD128

  worker-ipex:
    <<: *worker
    profiles: [ipex]
    build: {<<: *build, target: worker, args: {VARIANT: ipex}}
    command: [traindock-worker, --device, cpu, --runtime, ipex]

  worker-directml:
    <<: *worker
    profiles: [directml]
    build: {<<: *build, target: worker, args: {VARIANT: directml}}
    command: [traindock-worker, --device, "directml:0"]
    devices: ["/dev/dxg:/dev/dxg"]
    volumes: ["workers:/data", "./weights:/weights:ro", "/usr/lib/wsl:/usr/lib/wsl:ro"]
    environment: {<<: *environment, LD_LIBRARY_PATH: /usr/lib/wsl/lib}

  # A profile cannot add a port to a service, so these relay to Valkey and S3.

  # For a worker that runs on this machine, outside Docker.
  native-redis:
    <<: *relay
    profiles: [native]
    command: [socat, "TCP-LISTEN:6379,fork,reuseaddr,nodelay", "TCP:valkey:6379,nodelay"]
    ports: ["127.0.0.1:6379:6379"]

  native-s3:
    <<: *relay
    profiles: [native]
    command: [socat, "TCP-LISTEN:8333,fork,reuseaddr,nodelay", "TCP:s3:8333,nodelay"]
    ports: ["127.0.0.1:8333:8333"]

  # For workers on other hosts, under TLS. They can connect once REMOTE_ADDRESS names an address that they reach.
  remote-redis:
    <<: *tls-relay
    command:
      - socat
      - OPENSSL-LISTEN:6380,fork,reuseaddr,nodelay,keepalive,verify=0,cert=/run/secrets/server.crt,key=/run/secrets/server.key
      - TCP:valkey:6379,nodelay
    ports: ["${REMOTE_ADDRESS:-127.0.0.1}:6380:6380"]

  remote-s3:
    <<: *tls-relay
    command:
      - socat
      - OPENSSL-LISTEN:8334,fork,reuseaddr,nodelay,keepalive,verify=0,cert=/run/secrets/server.crt,key=/run/secrets/server.key
      - TCP:s3:8333,nodelay
    ports: ["${REMOTE_ADDRESS:-127.0.0.1}:8334:8334"]

configs:
  valkey:  # in a file, because any user of the host can read a command line
    content: |
      appendonly yes
      save ""
      requirepass ${REDIS_PASSWORD}

secrets:
  server.crt: {file: tls/server.crt}
  server.key: {file: tls/server.key}

volumes:
  s3:  # every record, dataset and model: the one to back up
  s3-socket:
  valkey:
  workers:  # pretrained weights, and cached datasets and features
  scratch:
