"""The tests of the main path, as they are, in Firefox."""

import os

import pytest

from harness.browser import find_firefox, open_firefox
from tests.dashboard import test_inboxes, test_journey

pytestmark = pytest.mark.extended
backend = test_inboxes.backend


@pytest.fixture(scope="module")
def browser():
    if not (executable := find_firefox()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Firefox was found. Install it, or set FIREFOX.")
    with open_firefox(executable) as browser:
        yield browser


def test_labelling(visit, page, backend, cluster):
    """It comes before the worker, which would spend long on the inbox's suggestions."""
    try:
        test_inboxes.test_one_photo_at_a_time_is_labelled_by_keyboard_and_undone(visit, page, backend)
    finally:
        page.goto("about:blank")
        for job in cluster.client.jobs.list(status="queued"):
            job.cancel()


@pytest.mark.usefixtures("worker")
def test_the_main_path(visit, page, cluster, tmp_path):
    test_journey.test_from_sign_in_through_upload_and_training_to_a_prediction_and_a_download(
        visit, page, cluster, tmp_path
    )
    assert [job.kind for job in cluster.client.jobs.list() if job.status != "cancelled"] == ["train"]
