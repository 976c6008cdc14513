"""Run jobs in this process as a worker's child would run them, on real Redis and a folder bucket."""

import csv
import threading

from tests import records
from tests.records import TOKEN
from traindock_core.entities import Dataset, DatasetContents, Failure
from traindock_core.errors import OUT_OF_MEMORY, Stopped, TraindockError
from traindock_core.process.messages import CandidateChanged
from traindock_core.scheduling import lifecycle
from traindock_core.scheduling.news import News
from traindock_core.scheduling.orders import order_for
from traindock_core.store.ids import new_id
from traindock_core.store.storage.transfer import upload
from traindock_jobs.datasets.stored import StoredDataset
from traindock_jobs.handlers import train

# The defaults, and ResNet-18's head and top. Each takes three steps an epoch.
QUICK = {"model": "resnet18", "epochs": 2, "batch_size": 20, "image_size": 32}


class Bench:
    """Plays the worker. `events` has the reports of all attempts."""

    def __init__(self, api, backend, folder):
        self.api, self.backend, self.events, self.stop = api, backend, [], threading.Event()
        self.use(folder)

    def use(self, folder):
        id = new_id("ds")
        files = tuple(upload(self.backend.storage, path, Dataset.prefix(id)) for path in sorted(folder.iterdir()))
        with StoredDataset(folder) as stored:
            said = stored.manifest
        contents = DatasetContents(classes=said.classes, splits=said.splits, task=said.task, files=files)
        self.backend.records.create(Dataset(id=id, name="shapes", source="upload", status="ready", contents=contents))
        self.dataset = id

    def post(self, route="jobs", **options):
        answer = self.api.post(f"/v1/{route}", json={"dataset": self.dataset, "try_candidates": True} | QUICK | options)
        assert answer.status_code == 202, answer.json
        return answer.json["id"]

    def post_trial(self, **options):
        """A trial chooses among its candidates as any job does, and is spared the export."""
        sweep = self.post("sweeps", search={"seed": [0]}, **options)
        return self.get(f"sweeps/{sweep}")["trials"][0]["job"]

    def get(self, path):
        return self.api.get(f"/v1/{path}").json

    def file(self, id, name):
        return self.api.get(f"/v1/jobs/{id}/artifacts/{name}").data

    def losses(self, id):
        return [step["loss"] for step in csv.DictReader(self.file(id, "steps.csv").decode().splitlines())]

    def of_kind(self, kind):
        return [one for one in self.events if isinstance(one, kind)]

    def attempt(self, id, on_event=lambda report: None):
        backend, held = self.backend, (self.backend, id, TOKEN)

        def send(report):
            self.events.append(report)
            if isinstance(report, News):
                lifecycle.record(*held, report)
            on_event(report)

        self.stop.clear()
        job = lifecycle.start(backend, id, records.worker(), TOKEN)
        try:
            return lifecycle.succeed(*held, train.run(job.spec, order_for(backend, job, records.worker()), send))
        except Stopped:
            return lifecycle.requeue(*held, None, counted=False)
        except TraindockError as error:
            end = lifecycle.requeue_smaller if error.code == OUT_OF_MEMORY else lifecycle.fail
            return end(*held, Failure(error.code, error.message))

    def stop_in(self, name):
        """Return the `on_event` that has a candidate stop after its first step."""
        return lambda report: self.stop.set() if turns_to(name, report) else None


def turns_to(name, report):
    """None stands for the one that is kept."""
    return isinstance(report, CandidateChanged) and (report.name if report.place else None) == name


def crash_at(name):
    def on_event(report):
        if turns_to(name, report):
            raise Stopped

    return on_event


def names(job):
    return [one.name for one in job.standings.candidates]
