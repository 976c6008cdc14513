"""Suggested tags, through Microsoft's SDK. The features are colours, so no worker is needed."""

from io import BytesIO

import httpx
import pytest
from azure.cognitiveservices.vision.customvision.training import models
from PIL import Image

from harness.cluster import KEY
from harness.custom_vision import add_images, trainer
from harness.inboxes import fill
from traindock_core.entities import Job
from traindock_service.operations import keys

ITERATION = "00000000-0000-0000-0000-000000000007"


def picture(colour, number):
    """A square of one colour, with a white band that grows with the number."""
    image = Image.new("RGB", (32, 32), colour)
    image.paste("white", (0, 0, 32, number))
    image.save(file := BytesIO(), "PNG")
    return file.getvalue()


TAGGED = [(picture(colour, n), [colour]) for colour in ("red", "blue") for n in range(5)]
UNTAGGED = [picture("red", n) for n in range(5, 10)] + [picture("blue", n) for n in range(5, 8)]


def refusal(call, *arguments):
    with pytest.raises(models.CustomVisionErrorException) as raised:
        call(*arguments)
    return raised.value.error


@pytest.mark.parametrize("kind", ["Multiclass", "Multilabel"])
def test_the_sdk_gets_suggestions_once_the_images_have_features(url, vision, backend, kind):
    client, reader = trainer(url, KEY), trainer(url, keys.create(backend, "k", "default", read_only=True)[1])
    vision.project = project = client.create_project("colours", classification_type=kind).id
    add_images(client, project, TAGGED)
    ids = [one.image.id for one in add_images(client, project, [(one, []) for one in UNTAGGED])]
    red, blue = (tag.id for tag in sorted(client.get_tags(project), key=lambda tag: tag.name, reverse=True))
    assert refusal(reader.query_suggested_image_count, project, ITERATION).code == "Conflict"
    assert backend.records.count(Job, "all") == 0
    errors = [refusal(client.suggest_tags_and_regions, project, ITERATION, ids) for _ in range(2)]
    (job,) = backend.records.ids(Job, "all")
    assert [f"Try again when the job {job}" in one.message for one in errors] == [True, True]

    fill(backend, vision.inbox, {str(at): one for at, one in enumerate([*UNTAGGED, *dict(TAGGED)])})
    found = reader.suggest_tags_and_regions(project, ITERATION, ids)
    assert [(one.id, one.predictions[0].tag_id) for one in found] == list(zip(ids, [red] * 5 + [blue] * 3, strict=True))
    assert (found[0].iteration, len(found[0].predictions)) == (ITERATION, 2)
    assert client.query_suggested_image_count(project, ITERATION) == {red: 5, blue: 3}
    chances = sorted(one.predictions[0].probability for one in found[:5])
    assert client.query_suggested_image_count(project, ITERATION, [red], (chances[2] + chances[3]) / 2) == {red: 2}

    def pages(**options):
        token = models.SuggestedTagAndRegionQueryToken(**options)
        while token:
            page = client.query_suggested_images(project, ITERATION, token)
            yield page.results
            token = page.token.continuation and page.token

    paged = list(pages(tag_ids=[red], max_count=2, sort_by="UncertaintyDescending"))
    doubts = [one.prediction_uncertainty for page in paged for one in page]
    assert (list(map(len, paged)), doubts) == ([2, 2, 1], sorted(doubts, reverse=True))
    assert sorted(one.id for page in paged for one in page) == sorted(ids[:5])
    client.create_image_tags(project, [models.ImageTagCreateEntry(image_id=ids[0], tag_id=red)])
    (rest,) = pages()
    assert (len(rest), httpx.get(rest[0].original_image_uri).content) == (7, UNTAGGED[ids.index(rest[0].id)])
    assert refusal(list, pages(continuation="x")).code == refusal(list, pages(threshold=2)).code == "BadRequest"


def test_a_project_with_no_images_or_no_tags_has_no_suggestions(vision, backend):
    assert (vision("POST", "images/suggested")["results"], vision("POST", "images/suggested/count")) == ([], {})
    (added,) = vision.add(UNTAGGED[:1])
    fill(backend, vision.inbox, {"a": UNTAGGED[0]})
    assert vision("POST", "tagsandregions/suggestions", imageIds=added["image"]["id"]) == []
