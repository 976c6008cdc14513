"""Say how the reports of a running attempt change its job's record."""

from dataclasses import replace
from typing import Any

from ..entities import Checkpoint, Job, now
from ..entities.candidates import Standings
from ..entities.inboxes import Pack
from ..process.messages import Disbanded, Gathering, Planned

News = Planned | Checkpoint | Standings | Gathering | Disbanded | Pack | str  # text: an operation left to the CPU


def with_news(job: Job, news: News) -> Job:
    """Return the job with a report in it."""
    match news:
        case Planned():
            return _with_attempt(replace(job, plan=news.plan, environment=news.environment), first_step=news.first_step)
        case Checkpoint():  # the one before stays, in case this one is damaged, and so does the best candidate's
            earlier = [one for one in job.checkpoints if one.step < news.step]
            best = [one for one in earlier[1:] if one in job.best_checkpoints]
            return replace(job, checkpoints=(news, *earlier[:1], *best))
        case Standings():
            return replace(job, standings=news)
        case Pack():  # a new revision, with which the pack is added to its inbox
            return replace(job)
        case Gathering():
            return _with_attempt(job, rendezvous=news.address)
        case Disbanded():
            return _with_attempt(job, peers_left_at=now())
    return job if news in job.cpu_fallbacks else replace(job, cpu_fallbacks=(*job.cpu_fallbacks, news))


def _with_attempt(job: Job, **changes: Any) -> Job:
    return replace(job, attempts=(*job.attempts[:-1], replace(job.attempts[-1], **changes)))
