web: traindock-server api --host ${HOST:-0.0.0.0} --port ${PORT:-8722}
worker: traindock-worker --device ${DEVICE:-cpu}
keeper: traindock-server keeper
