"""Run each of the keeper's duties repeatedly, in a thread of its own."""

import logging
import threading
from collections.abc import Callable
from functools import partial

from redis import RedisError

from traindock_core.process.commands import stop_on_signal
from traindock_core.process.health import HealthFile
from traindock_core.scheduling.dispatch import dispatch, settle_jobs_awaiting_data
from traindock_core.settings import Settings
from traindock_core.store.backend import OUTAGE, Backend
from traindock_core.store.trust import RESTORING

from ..sweeps.driving import drive_sweeps
from .archiving import archive_journals
from .deadlines import enforce_deadlines
from .deliveries import WebhookSender
from .endpoints import back_up_endpoints, drop_old_refusals, follow_rules, tend_captures, watch_endpoints
from .expired_leases import ExpiredLeaseReaper
from .garbage_collection import collect_garbage
from .inbox_files import settle_inboxes
from .ingester import Ingester
from .joining import join_files
from .offline_workers import OfflineWorkerWatch
from .purge import purge_deleted, purge_versions
from .restore import restore_if_untrusted

log = logging.getLogger(__name__)

_FIRST_RETRY_SECONDS = 30.0  # for a rare duty that fails. It doubles each time, as one lists the whole bucket.


def run_keeper(settings: Settings) -> None:
    """Run the keeper until Ctrl-C or SIGTERM."""
    backend = Backend(settings)
    backend.check_at_start()
    stopping = stop_on_signal()
    ingesters = [Ingester(backend, stopping) for _ in range(2)]  # so that one large dataset holds up no other
    duties: list[tuple[str, Callable[[], None], float]] = [
        ("restore records", partial(restore_if_untrusted, backend), 0.2),
        ("mirror records", backend.records.flush, 2.0),
        ("place jobs", partial(dispatch, backend), 0.5),
        ("settle jobs that await data", partial(settle_jobs_awaiting_data, backend), 0.5),
        ("run sweeps", partial(drive_sweeps, backend), 0.5),
        ("archive journals", partial(archive_journals, backend), 1.0),
        ("recover lost jobs", ExpiredLeaseReaper(backend).reap, 1.0),
        ("remove deleted files", partial(purge_deleted, backend), 1.0),
        ("remove deleted versions", partial(purge_versions, backend), 2.0),
        ("settle inboxes", partial(settle_inboxes, backend), 1.0),
        ("watch endpoints", partial(watch_endpoints, backend), 2.0),
        ("back up endpoints' counts", partial(back_up_endpoints, backend), 10.0),
        ("take captured photos", partial(tend_captures, backend), 1.0),
        ("retrain endpoints", partial(follow_rules, backend), 3.0),
        ("drop old refusals", partial(drop_old_refusals, backend), 60.0),
        ("enforce time limits", partial(enforce_deadlines, backend), 1.0),
        ("fail stranded rows", OfflineWorkerWatch(backend).fail_stranded_rows, 1.0),
        ("collect garbage", partial(collect_garbage, backend), settings.sweep_seconds),
        ("join older files", partial(join_files, backend), settings.sweep_seconds),
        *(("send webhooks", WebhookSender(backend).deliver_due, 1.0) for _ in range(4)),  # a slow receiver holds up one
        *(("ingest datasets", ingester.ingest_next, 0.1) for ingester in ingesters),
    ]
    if settings.health_file:
        duties.append(("report health", partial(_report_health, backend, HealthFile(settings)), 5.0))
    # A thread for each, so that a slow bucket cannot delay what needs only Redis.
    threads = [threading.Thread(target=_repeat, args=(*duty, stopping), daemon=True) for duty in duties]
    for thread in threads:
        thread.start()
    stopping.wait()
    for thread in threads:
        thread.join(timeout=0.3)


def _report_health(backend: Backend, file: HealthFile) -> None:
    backend.check()
    file.touch()


def _repeat(name: str, duty: Callable[[], None], seconds: float, stopping: threading.Event) -> None:
    last_complaint, retry_seconds = None, _FIRST_RETRY_SECONDS
    while not stopping.is_set():
        try:
            duty()
            last_complaint, retry_seconds = None, _FIRST_RETRY_SECONDS
            stopping.wait(seconds)
        except Exception as error:  # no fault in one round may end the duty
            # A broken connection has several wordings, which may take turns.
            complaint = type(error).__name__ if isinstance(error, RedisError) else str(error)
            if complaint != last_complaint and getattr(error, "code", None) != RESTORING:
                log.warning("Cannot %s: %s", name, error, exc_info=not isinstance(error, OUTAGE))
            last_complaint = complaint
            stopping.wait(min(seconds, retry_seconds))
            retry_seconds = min(seconds, 2 * retry_seconds)
