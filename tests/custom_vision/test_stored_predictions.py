"""Stored predictions, through Microsoft's SDK. The model says cat for red and dog for green."""

import threading
import uuid
from datetime import timedelta
from io import BytesIO

import httpx
import pytest
from azure.cognitiveservices.vision.customvision.training import models
from PIL import Image

from harness.cluster import KEY
from harness.custom_vision import add_images, predictor, trainer
from tests import records
from tests.library import Library
from traindock import Conflict
from traindock_core.entities import Job
from traindock_core.scheduling import lifecycle
from traindock_service.custom_vision import captures
from traindock_service.keeper.endpoints import tend_captures
from traindock_service.keeper.inbox_files import settle_inboxes


def photo(red, green, blue=0):
    Image.new("RGB", (40, 30), (red, green, blue)).save(file := BytesIO(), "PNG")
    return file.getvalue()


CAT, DOG, DOUBTFUL, PRIVATE = photo(250, 0), photo(0, 200), photo(130, 120), photo(240, 10)


class Pets:
    """A project that is published as `pets`."""

    def __init__(self, url, project, library):
        self.trainer, self.app, self.id, self.library = trainer(url, KEY), predictor(url, KEY), project, library
        self.own, backend = library.client, library.backend
        known = [(photo(*rgb, n), [name]) for name, rgb in (("cat", (255, 0)), ("dog", (0, 255))) for n in range(5)]
        add_images(self.trainer, project, known)
        self.tags = {tag.name: tag.id for tag in self.trainer.get_tags(project)}
        self.iteration = self.trainer.train_project(project).id
        (job,) = backend.records.scan(Job, "queued")
        library.ingested(self.own.datasets.get(job.spec.dataset))
        settle_inboxes(backend)
        records.write_tiny_model(library.folder)
        job = lifecycle.start(backend, job.id, records.worker(), records.TOKEN)
        self.model = records.finish(backend, job, records.TOKEN, library.folder).result.model
        self.publish()

    def publish(self):
        self.trainer.publish_iteration(self.id, self.iteration, "pets", "any")

    def store(self, **caps):
        self.inbox = self.own.inboxes.create("predictions").id
        self.native("PUT", "pets", inbox=self.inbox, **caps)

    def native(self, method, path, content=None, **body):
        options = {"content": content} if content else {"json": body or None}
        return self.own._transport.request(method, f"/v1/endpoints/{path}", **options).json()

    def classify(self, content, **options):
        return self.app.classify_image(self.id, "pets", content, **options)

    def query(self, **token):
        return self.trainer.query_predictions(self.id, models.PredictionQueryToken(**token))

    def ids(self, **token):
        return [one.id for one in self.query(**token).results]

    def make_images(self, *entries, **batch):
        entries = [models.ImageIdCreateEntry(id=id, tag_ids=tag_ids) for id, *tag_ids in entries]
        return self.trainer.create_images_from_predictions(self.id, models.ImageIdCreateBatch(images=entries, **batch))

    def copies(self, *contents):
        settle_inboxes(self.library.backend)
        files = [path.read_bytes() for path in self.library.bucket.glob(f"inboxes/*/*/{'?' * 64}")]
        return [files.count(one) for one in contents]


@pytest.fixture
def pets(url, vision, backend, tmp_path, monkeypatch):
    monkeypatch.setattr(captures, "ARRIVES_WITHIN", timedelta(seconds=30))  # for a busy machine

    def keep():
        while not done.wait(0.05):
            tend_captures(backend)

    done, keeper = threading.Event(), threading.Thread(target=keep)
    keeper.start()
    try:
        yield Pets(url, vision.project, Library(backend, tmp_path))
    finally:
        done.set()
        keeper.join()


def refusal(call, *arguments, **options):
    with pytest.raises(models.CustomVisionErrorException) as raised:
        call(*arguments, **options)
    return raised.value.error


def test_predictions_are_stored_once_asked_for_and_are_queried_deleted_and_made_images(pets, monkeypatch):
    unstored, nothing = pets.classify(PRIVATE), pets.query()
    notice = nothing.additional_properties["traindockNotice"]
    assert (nothing.results, "traindock endpoints update pets --capture" in notice) == ([], True)
    assert refusal(pets.trainer.delete_prediction, pets.id, [unstored.id]).message == notice
    assert refusal(pets.make_images, [unstored.id]).message == notice

    pets.store(capture_share=1)
    pets.app.classify_image_with_no_store(pets.id, "pets", PRIVATE)
    pets.trainer.quick_test_image(pets.id, PRIVATE, store=True)
    cat, dog, doubtful = pets.classify(CAT, application="till"), pets.classify(DOG), pets.classify(DOUBTFUL)
    listed = pets.query()
    assert [one.id for one in listed.results] == [doubtful.id, dog.id, cat.id]
    assert not listed.additional_properties
    stored = listed.results[2]
    assert cat.as_dict().items() <= stored.as_dict().items()
    assert (stored.iteration, stored.predictions[0].tag_id) == (pets.iteration, pets.tags["cat"])
    assert httpx.get(stored.original_image_uri).content == CAT
    assert Image.open(BytesIO(httpx.get(stored.thumbnail_uri).content)).size == (40, 30)
    assert pets.native("GET", "pets/health")["predictions"] == 5
    assert pets.copies(CAT, DOG, PRIVATE) == [1, 1, 0]

    def tagged(name, **thresholds):
        return models.PredictionQueryTag(id=pets.tags[name], **thresholds)

    for token, expected in [
        ({"order_by": "Oldest"}, [cat, dog, doubtful]),
        ({"order_by": "Suggested"}, [doubtful, dog, cat]),
        ({"application": "till"}, [cat]),
        ({"iteration_id": pets.iteration, "start_time": dog.created}, [doubtful, dog]),
        ({"iteration_id": str(uuid.uuid4())}, []),
        ({"end_time": dog.created}, [dog, cat]),
        ({"tags": [tagged("dog")]}, [dog]),
        ({"tags": [tagged("cat", min_threshold=0.3)]}, [doubtful, cat]),
        ({"tags": [tagged("cat", max_threshold=0.7), tagged("dog", max_threshold=0.7)]}, [doubtful]),
    ]:
        assert pets.ids(**token) == [one.id for one in expected], token
    first = pets.query(max_count=1, order_by="Oldest", start_time=cat.created, tags=[tagged("cat", min_threshold=0.3)])
    second = pets.trainer.query_predictions(pets.id, first.token)
    assert [one.id for one in first.results + second.results] == [cat.id, doubtful.id]
    assert (second.token.continuation, second.token.session) == (None, first.token.session)
    assert refusal(pets.query, continuation="x").code == "BadRequest"

    again = pets.classify(DOG)
    assert pets.ids() == [again.id, doubtful.id, cat.id]

    fresh, unknown = pets.classify(new := photo(0, 222)), str(uuid.UUID(int=2**128 - 1))
    made = pets.make_images([fresh.id, pets.tags["dog"]], [unknown], [doubtful.id, unknown], metadata={"from": "app"})
    assert [one.status for one in made.images] == ["OK", "ErrorSource", "ErrorInvalidTag"]
    (image,) = pets.trainer.get_images_by_ids(pets.id, [fresh.id])
    assert ([tag.tag_name for tag in image.tags], image.metadata) == (["dog"], {"from": "app"})
    assert (pets.copies(new), httpx.get(image.original_image_uri).content) == ([1], new)

    pets.trainer.delete_prediction(pets.id, [cat.id, dog.id, unknown])
    monkeypatch.setattr(captures, "ARRIVES_WITHIN", timedelta())  # or the query would wait for the deleted photos
    assert (pets.ids(), pets.copies(CAT, DOG, DOUBTFUL)) == ([doubtful.id], [0, 0, 1])
    assert httpx.get(stored.original_image_uri).status_code == 404


def test_a_name_keeps_its_predictions_until_the_project_goes_and_is_not_retrained_natively(pets):
    pets.store(capture_days=7)
    pets.native("PUT", "other", model=pets.model, inbox=pets.inbox)
    pets.native("POST", "other/predictions?capture=true", PRIVATE)
    cat = pets.classify(CAT)
    assert pets.ids() == [cat.id]
    with pytest.raises(Conflict, match="train_project"):
        pets.native("POST", "pets/retrain")
    assert (pets.own.inboxes.get(pets.inbox).dataset, len(list(pets.own.datasets.list()))) == (None, 1)

    pets.trainer.unpublish_iteration(pets.id, pets.iteration)
    assert pets.ids() == [cat.id]
    pets.publish()
    dog = pets.classify(DOG)
    assert (pets.ids(), pets.native("GET", "pets")["capture_days"]) == ([dog.id, cat.id], 7)

    pets.trainer.unpublish_iteration(pets.id, pets.iteration)
    assert pets.copies(CAT, DOG, PRIVATE) == [1, 1, 1]
    pets.trainer.delete_project(pets.id)
    assert pets.copies(CAT, DOG, PRIVATE) == [0, 0, 1]
