from contextlib import ExitStack
from types import SimpleNamespace
from unittest import mock

import numpy as np
import psutil
import torch

from traindock_jobs.data import disk_table
from traindock_jobs.data.disk_cache import DiskCache


def test_a_job_each_day_keeps_few_pieces_open_and_computes_each_row_once(tmp_path, monkeypatch):
    monkeypatch.setattr(disk_table, "_MOST_PIECES", 3)
    monkeypatch.setattr(disk_table, "_MOST_OPEN", 6)
    dataset, computed = SimpleNamespace(checksums=np.array([b"%032d" % number for number in range(30)])), []

    def compute(groups):
        for group in groups:
            computed.extend(group.tolist())
            yield torch.from_numpy(group).view(-1, 1)

    for count in range(5, 31):
        split, like = SimpleNamespace(dataset=dataset, rows=np.arange(count)), torch.zeros(1, dtype=torch.int64)
        with ExitStack() as held:
            cache = DiskCache(tmp_path, 10**9)
            table = disk_table.DiskTable(
                f"rows-{0:032}", like, split, 4, compute, cache=cache, held=held, monitor=mock.Mock()
            )
            assert next(table([split.rows], 0)).flatten().tolist() == list(range(count))
            assert 0 < sum(file.path.startswith(str(tmp_path)) for file in psutil.Process().open_files()) <= 6
    assert computed == list(range(30))
