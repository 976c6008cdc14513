"""Which process gets which order. The processes here are stand-ins that answer when a test lets them."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from random import Random
from types import SimpleNamespace

import pytest

from harness.pictures import shape
from harness.servers import until
from tests import records
from traindock_core.errors import Unavailable
from traindock_core.process.handlers import PredictionOrder
from traindock_core.process.messages import PredictionReply
from traindock_core.settings import Settings
from traindock_service.api.context import SERVICE
from traindock_service.predictors import PredictorPool


class Pool(PredictorPool):
    def __init__(self, **settings):
        super().__init__(Settings(**settings))
        self.answered, self.gate = [], threading.Event()

    def _ask(self, slot, order):
        self.answered.append(order.model.id)
        self.gate.wait()
        return PredictionReply()

    def ask(self, id, image=b"image"):
        return self.predict(PredictionOrder(model=SimpleNamespace(id=id, engine="onnxruntime"), image=image))


def test_twenty_models_are_each_loaded_once_and_spread_evenly():
    pool, ids = Pool(), Random(0).choices("abcdefghijklmnopqrst", k=400)
    pool.gate.set()
    with ThreadPoolExecutor(16) as clients:
        list(clients.map(pool.ask, ids))
    assert [len(one.models) for one in pool._slots] == [10, 10]


def test_a_model_that_has_most_of_the_orders_gets_a_second_process():
    pool = Pool()
    with ThreadPoolExecutor(20) as clients:
        clients.map(pool.ask, "a" * 20)
        until(lambda: len(pool._waiting) == 18)
        pool.gate.set()
    assert [one.models for one in pool._slots] == [("a",), ("a",)]


def test_a_stuck_process_does_not_hold_up_its_models(monkeypatch):
    monkeypatch.setattr("traindock_service.predictors._STUCK_SECONDS", 0.05)
    pool = Pool()
    with ThreadPoolExecutor(2) as clients:
        clients.map(pool.ask, "aa")
        until(lambda: len(pool.answered) == 2)
        pool.gate.set()
    assert [one.models for one in pool._slots] == [("a",), ("a",)]


def test_orders_are_served_as_they_came_but_a_load_goes_first():
    pool = Pool(predict_processes=1)
    with ThreadPoolExecutor(4) as clients:
        for count, (id, image) in enumerate([("a", b"x"), ("b", b"x"), ("c", b"x"), ("new", None)], 1):
            clients.submit(pool.ask, id, image)
            until(lambda count=count: len(pool.answered) + len(pool._waiting) == count)
        pool.gate.set()
    assert pool.answered == ["a", "new", "b", "c"]


def test_the_wait_is_bounded():
    pool = Pool(predict_processes=1, predict_wait_seconds=0.05)
    with ThreadPoolExecutor(1) as clients:
        clients.submit(pool.ask, "a")
        until(lambda: pool.answered)
        with pytest.raises(Unavailable, match="came free"):
            pool.ask("b")
        pool.gate.set()
    assert (pool.answered, list(pool._waiting)) == (["a"], [])


def test_a_full_queue_sheds_load_with_retry_after(api, backend, tmp_path):
    model, settings = records.succeeded_job(backend, tmp_path).result.model, backend.settings
    with ExitStack() as places:
        for _ in range(settings.predict_queue + settings.predict_processes):
            places.enter_context(api.application.extensions[SERVICE].predictors.admitted())
        refused = api.post(f"/v1/models/{model}/predictions", data=shape("circle", 0))
    assert (refused.status_code, refused.json["code"], refused.headers["Retry-After"]) == (503, "predictors_busy", "2")
