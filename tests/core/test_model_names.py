from dataclasses import replace

import pytest

from tests import records
from traindock_core.entities import Model
from traindock_core.kinds.train import TrainResult
from traindock_core.preprocessing import Preprocessing
from traindock_core.process.handlers import Outcome
from traindock_core.scheduling import lifecycle
from traindock_core.store import codec
from traindock_core.store.ids import new_id


def model(name):
    sizes = Preprocessing(image_size=64)
    return Model(id=new_id("model"), name=name, backbone=None, classes=("a",), preprocessing=sizes, job="j", files=())


def train(backend, name):
    made = model(name)
    outcome = Outcome(result=TrainResult(model=made.id), model=made)
    lifecycle.succeed(backend, records.running_job(backend).id, records.TOKEN, outcome)
    return backend.records.get(Model, made.id).name


@pytest.mark.parametrize(
    ("taken", "wanted", "given"),
    [
        (["cats", "pets-2024", "pets-int8"], "pets", "pets"),
        (["pets"], "pets", "pets-2"),
        (["pets-7"], "pets", "pets-8"),
        (["pets-5", "pets-3"], "pets", "pets-6"),
        (["pets-999", "pets-1000"], "pets", "pets-1001"),
        (["line-3"], "line-3", "line-3-2"),
        (["pets-2", *["pets"] * 25], "pets", "pets-3"),
    ],
)
def test_a_new_model_gets_a_name_that_no_other_has(backend, taken, wanted, given):
    for name in taken:
        backend.records.create(model(name))
    assert train(backend, wanted) == given


def test_a_renamed_model_frees_one_name_and_takes_another(backend):
    old = backend.records.create(model("pets"))
    backend.records.update(Model, old.id, lambda one: replace(one, name="cats"))
    assert (train(backend, "pets"), train(backend, "cats")) == ("pets", "cats-2")


def test_naming_reads_only_a_few_models(backend, monkeypatch):
    for number in range(2, 102):
        backend.records.create(model(f"pets-{number}"))
        backend.records.create(model(f"other {number}"))
    read, decode = [], codec.decode
    monkeypatch.setattr(codec, "decode", lambda kind, body: read.append(kind) or decode(kind, body))
    assert train(backend, "pets") == "pets-102"
    assert 0 < read.count(Model) < 25
