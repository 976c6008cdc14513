"""Train on two simulated cards, a process each, to each kind of ending. Write how the leader fared to results.json.

As in a worker, a process exits as soon as its part is done.
"""

import json
import multiprocessing
import sys
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

import torch.distributed as dist

import tests.devices.simulated_card
import tests.devices.simulated_collectives  # noqa: F401
from tests.devices.simulated_backend import NAME
from tests.fitting import Keeping
from traindock_core.entities.jobs import Attempt, Peer
from traindock_core.errors import Stopped, TraindockError
from traindock_core.kinds import TrainSpec
from traindock_core.planning.backbones import BACKBONES
from traindock_core.process.messages import Gathering
from traindock_jobs.data.disk_cache import DiskCache
from traindock_jobs.datasets.stored import StoredDataset
from traindock_jobs.devices import open_device
from traindock_jobs.models.state import CheckpointState
from traindock_jobs.reporting.monitor import Monitor
from traindock_jobs.training import distributed
from traindock_jobs.training.checkpoints import Checkpointer
from traindock_jobs.training.run import TrainingRun
from traindock_jobs.training.trainer import assist, fit

SPEC = TrainSpec(dataset="", model="cnn6", image_size=32, epochs=2, batch_size=10, augmentation="none", device_count=2)
# The rank that is asked to stop after its second step, and the seconds between checkpoints.
ENDINGS = {"pause": (0, 3600), "peer_stopped": (1, 3600), "last_step": (None, 3600), "many_checkpoints": (None, 0)}


def member(rank, ending, folder, data, addresses, results):
    def send(report):
        if isinstance(report, Gathering):
            addresses.put(report.address)

    device, (stopping, seconds), output = open_device(NAME, 1), ENDINGS[ending], folder / f"{ending}-{rank}"
    output.mkdir()
    monitor, asked = Monitor(device, send), iter([False, rank == stopping])
    attempt = Attempt(
        number=1,
        token="",
        worker="leader",
        device=device.id,
        started_at=datetime.now(UTC),
        peers=(Peer(worker="peer", device=device.id),),
        rendezvous=addresses.get() if rank else None,
    )
    checkpointer = Checkpointer(Keeping(output / "checkpoint"), seconds, lambda: next(asked, False))
    joining = distributed.join_team(attempt, rank, "127.0.0.1", device, monitor, patience=100)
    try:
        with joining as team, StoredDataset(data) as dataset:
            parts = {"dataset": dataset, "cache": DiskCache(output / "cache", 10**9), "output": output, "team": team}
            run = TrainingRun(spec=SPEC, backbone=BACKBONES["cnn6"], weights=None, checkpointer=checkpointer, **parts)
            if rank:
                with suppress(Stopped):
                    assist(run, device, monitor)
                return
            state = fit(run, device, monitor).state
    except Stopped:
        state = CheckpointState.load(output / "checkpoint")
    except TraindockError as error:
        results[ending] = error.code
        return
    margins = state.tensors["audit"]["margin_sum"].cpu()
    results[ending] = {"step": state.values["step"], "margins": [one for one in margins.tolist() if one]}


if __name__ == "__main__":
    start_group = dist.init_process_group
    dist.init_process_group = lambda backend, **options: start_group(NAME, **options)
    distributed.time = SimpleNamespace(sleep=lambda seconds: dist.group.WORLD and dist.group.WORLD.idle(seconds))
    context, folders = multiprocessing.get_context("fork"), [Path(one) for one in sys.argv[1:]]
    with context.Manager() as manager:
        results = manager.dict()
        for ending in ENDINGS:
            shared = (ending, *folders, context.SimpleQueue(), results)
            members = [context.Process(target=member, args=(rank, *shared)) for rank in range(2)]
            for process in members:
                process.start()
            for process in members:
                process.join()
        (folders[0] / "results.json").write_text(json.dumps(dict(results)))
