"""Listen with RQ on a Traindock worker's own queue."""

import logging
from collections.abc import Callable
from typing import Any

from redis import Redis, RedisError
from rq import Queue, SimpleWorker
from rq.exceptions import DequeueTimeout
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.timeouts import TimerDeathPenalty

from traindock_core.scheduling.dispatch import OfferQueue, worker_queue
from traindock_core.store.connection import connect

_POLL_SECONDS = 1  # under the socket's timeout


class QueueWorker(SimpleWorker):
    """An RQ worker that only delivers job offers. The supervisor handles leases, retries and signals."""

    death_penalty_class = TimerDeathPenalty  # the default needs SIGALRM

    def __init__(
        self, redis_url: str, name: str, take: Callable[[str], None], should_listen: Callable[[], bool]
    ) -> None:
        redis = connect(redis_url)
        # RQ's own name for it stays random, as RQ refuses the name of a worker that died unannounced.
        super().__init__([worker_queue(redis, name)], connection=redis, serializer=JSONSerializer)
        self.log.setLevel(logging.WARNING)
        self._take = take
        self._should_listen = should_listen

    def listen(self) -> None:
        """Pass each offered job's id to `take`, until `should_listen` returns false or Redis goes away."""
        self.work(logging_level="WARNING")

    def dequeue_job_and_maintain_ttl(self, timeout: int | None, max_idle_time: int | None = None) -> Any:
        # RQ's own version waits minutes between looks at its stop flag, and never returns during an outage.
        while self._should_listen():
            try:
                self.heartbeat()
                offer = OfferQueue.dequeue_any(
                    self.queues, _POLL_SECONDS, connection=self.connection, serializer=JSONSerializer
                )
            except DequeueTimeout:
                continue
            except RedisError:
                break
            if offer:
                return offer
        return None

    def execute_job(self, job: Job, queue: Queue) -> None:
        """Read the queue entry as a job's id, and take that job. No function that the entry names is ever called."""
        job.delete()
        self._take(str(job.args[0]))

    def _set_connection(self, connection: Redis) -> Redis:
        """Keep the socket's timeout. RQ would raise it to seven minutes, for which a dropped connection would hang."""
        return connection

    def subscribe(self) -> None:
        """Do nothing: RQ's remote commands are not used, and the thread that waits for them can hang an exit."""

    def _install_signal_handlers(self) -> None:
        """Do nothing: RQ's handler would wait for the whole job without telling it to stop."""
