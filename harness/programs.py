"""The programs that only tests and benchmarks need."""

from traindock_service.stack.programs import Program

SEAWEEDFS = Program(("weed",), "seaweedfs", ">=4")
COMPOSE = Program(("docker-compose",), "docker-compose", ">=5")
CURL = Program(("curl",), "curl", ">=8")
JQ = Program(("jq",), "jq", ">=1.7")
NGINX = Program(("nginx",), "nginx", ">=1.26")
MINIO = Program(("minio",), "minio-server", "2024.12.*")  # which refuses boto3's DeleteObjects, and has policies
NPM = Program(("npm",), "nodejs", ">=20")
HELM = Program(("helm",), "kubernetes-helm", ">=3.15")
KUBE_APISERVER = Program(("kube-apiserver",), "kubernetes-server", ">=1.33")
ETCD = Program(("etcd",), "etcd", ">=3.4.16")
PROMETHEUS = Program(("prometheus",), "prometheus", ">=2.34")
