"""Run `traindock-worker` as `python -m traindock_jobs.worker`."""

from .cli import main

main()
