apiVersion: v2
name: traindock
description: Traindock's API, keeper and workers, on your own Redis and bucket.
type: application
version: 0.3.0
kubeVersion: ">=1.25.0-0"
