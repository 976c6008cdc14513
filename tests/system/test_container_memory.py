"""A real job under a container's limit on memory."""

import sys

import pytest

from harness.cgroups import memory_cgroup, needs_cgroup
from harness.cluster import Cluster

pytestmark = [pytest.mark.extended, needs_cgroup]


def test_a_job_that_outgrows_its_container_finishes_in_smaller_parts(tmp_path, shapes):
    with memory_cgroup(18 * 10**8) as cgroup, Cluster(tmp_path) as cluster:
        worker = cluster.add_worker("one", python=(*cgroup.prefix, sys.executable))
        options = {"model": "resnet18", "strategy": "full", "image_size": 224, "augmentation": "crop_flip"}
        dataset = cluster.client.datasets.upload(shapes).id
        job = cluster.client.jobs.create(dataset=dataset, batch_size=54, epochs=1, precision="fp32", **options)
        job = job.wait(300)
        *stopped, last = job.attempts
        assert ({one.error.code for one in stopped}, last.error) == ({"out_of_memory"}, None)
        assert (job.plan["batch_size"].value, job.plan["micro_batch_size"].value) == (54, 54 >> len(stopped))
        assert (cgroup.kernel_kills(), worker.popen.poll()) == (0, None)
