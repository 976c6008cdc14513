web: traindock-server api --host ${HOST:-127.0.0.1} --port ${PORT:-8722}
worker: traindock-worker --device ${DEVICE:-cpu}
keeper: traindock-server keeper
