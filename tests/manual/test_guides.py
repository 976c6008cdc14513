"""Each guide is followed from its first code block to its last, as a user would paste them."""

import csv
import json
import os
import re
import shutil
import sys
from contextlib import ExitStack
from hashlib import sha256
from pathlib import Path

import pytest
from python_calamine import load_workbook

from harness.manual import GUIDES, ROOT, example
from harness.pictures import all_shrunk, shape_files, write_files
from harness.servers import until
from tests.keeper.test_webhooks import receiver  # noqa: F401
from tests.manual import test_examples
from tests.manual.reader import Reader, type_into_terminal
from traindock import webhooks
from traindock_core.spreadsheets import write_workbook

MODEL_ID = r"model_[0-9a-z]{26}"


@pytest.fixture
def follow(make_newcomer):
    with ExitStack() as cleanup:
        yield lambda name, photos=None: Reader(f"docs/guides/{name}.md", make_newcomer(photos), cleanup)


def live_model(reader):
    return json.loads(reader.type("./run endpoints get bins --json"))["model"]


def test_every_guide_has_a_test():
    tests = globals() | vars(test_examples)  # where a guide that needs no stack of its own is followed
    assert [page.name for page in GUIDES if f"test_{page.stem.replace('-', '_')}" not in tests] == []


@pytest.mark.extended
def test_first_model(follow):
    """The README's first commands are this guide's too, and run here."""
    reader = follow("first-model", shape_files(11, "train/") | shape_files(6, "test/"))
    train, up = (line.partition("#")[0].strip() for line in example("README.md", "sh", "./run train").splitlines())
    assert (reader.blocks[0].strip(), reader.blocks[-1].strip()) == (train, up)

    told = reader.paste("./run train")
    assert re.search(r"Done: top-1 [\d.]+% on 18 test images \(95% interval [\d.]+ to [\d.]+%\)\.", told)
    assert re.search(f"Try it: \\S*/run predict {MODEL_ID}", told)  # as a clone has no `traindock` on PATH
    assert re.search(r"photo\.jpg +circle [\d.]+% +\w+ [\d.]+% +\w+ [\d.]+%", reader.paste("./run predict"))

    rows = re.findall(r"^\| (`\w+\.[a-z].*?) \|", (ROOT / "docs/guides/first-model.md").read_text(), re.MULTILINE)
    listed = set(re.findall(r"`(.+?)`", " ".join(rows)))
    assert listed == {path.name for path in (reader.folder / "out").glob("[!.]*")}
    assert "model.safetensors" in listed
    assert reader.user.python(example("docs/training.md", "python", "timm.create_model")) == "circle\n"

    assert "Sign in: http://" in reader.start_service()
    assert re.findall(MODEL_ID, reader.type("./run models list")) == re.findall(MODEL_ID, told)
    assert not reader.blocks


@pytest.mark.extended
def test_behind_your_app(follow):
    reader = follow("behind-your-app")
    for split in ("train", "test"):  # a class that comes later makes the second model better
        shutil.rmtree(reader.folder / "photos" / split / "stripes")
    assert "Traindock is up" in reader.start_service()
    first = re.search(f"bins now points at ({MODEL_ID})", reader.paste("--endpoint bins"))[1]
    assert reader.paste("--predict-only").startswith("td_")

    curl = reader.take("curl")
    answer = json.loads(reader.type(curl))
    assert (answer["model"], answer["predictions"][0]["label"], answer["unknown"]) == (first, "circle", False)
    (reader.folder / "app.py").write_text(reader.user.localize(reader.take("answer.unknown")))
    assert reader.paste("app.py").startswith("circle ")

    stripes = shape_files(11, "train/", ["stripes"]) | shape_files(12, "test/", ["stripes"])
    write_files(reader.folder / "photos", all_shrunk(stripes))
    told = reader.paste("--endpoint bins")
    assert "Verdict: better" in told
    assert json.loads(reader.type(curl))["model"] == re.search(f"now points at ({MODEL_ID})", told)[1] != first

    assert re.search(f"rollback +{first}", reader.paste("rollback"))
    assert json.loads(reader.type(curl))["model"] == first
    assert not reader.blocks


@pytest.mark.extended
def test_improving_a_model(follow):
    reader = follow("improving-a-model")
    train = reader.folder / "photos/train"
    (train / "circle/001.png").rename(train / "cross/misfiled.png")
    write_files(reader.folder / "new-photos", all_shrunk(shape_files(2)))
    reader.start_service()
    old = re.search(f"bins now points at ({MODEL_ID})", reader.paste("--endpoint bins"))[1]
    reader.paste("OLD=")
    assert re.search(r"VALIDATION IMAGES +PRECISION +RECALL", reader.paste("--split validation"))

    reader.paste("datasets review")
    with (reader.folder / "out/review.csv").open(encoding="utf-8-sig") as file:
        suspects = list(csv.DictReader(file))
    (misfiled,) = (row for row in suspects if row["file"].endswith("misfiled.png"))
    assert (misfiled["label"], misfiled["suggestion"]) == ("cross", "circle")
    book = reader.folder / "out/review.xlsx"
    header, *rows = load_workbook(book).get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert (header, [row[:2] for row in rows]) == ([*misfiled], [[row["file"], row["label"]] for row in suspects])
    rows[suspects.index(misfiled)][1] = "circle"
    with book.open("wb") as file:
        write_workbook(file, [header, *rows])
    assert "6 added; 1 relabelled" in reader.paste("datasets update")

    # Both models are right on nearly all of these few images. test_behind_your_app has the verdict `better`.
    told = reader.paste("--against")
    assert f"{old} has top-1" in told
    assert re.match("Verdict: undecided", told.splitlines()[-1])

    listed = re.findall(MODEL_ID, reader.paste("./run sweep"))
    new, best = reader.type('echo "$NEW" "$BEST"').split()
    assert listed == [best, new, old]

    assert "Verdict: undecided" in reader.paste("--if-better")
    assert live_model(reader) == old
    assert not reader.blocks


@pytest.mark.extended
def test_keeping_a_model_good(follow, receiver):  # noqa: F811
    """Stripes are the new material."""

    def traffic(folder, **counts):
        files = {name: one for kind, n in counts.items() for name, one in shape_files(n, folder, [kind]).items()}
        named = {f"{sha256(one).hexdigest()[:12]}.png": one for one in all_shrunk(files).values()}
        write_files(reader.folder / folder, named)
        return {
            sha256(one).hexdigest(): name.removeprefix(folder).split("/")[0] for name, one in all_shrunk(files).items()
        }

    def health():
        return json.loads(reader.type("./run endpoints health bins --json"))

    def await_message(status):
        until(lambda: receiver.received and json.loads(receiver.received[-1][0])["type"] == f"endpoint.{status}")
        return webhooks.verify(secret, *receiver.received[-1])["data"]

    known = ["circle", "cross"]
    reader = follow(
        "keeping-a-model-good", all_shrunk(shape_files(32, "train/", known) | shape_files(6, "test/", known))
    )
    kinds = traffic("today", circle=30, cross=30) | traffic("later", circle=10, cross=10, stripes=50)
    traffic("latest", circle=10, cross=10, stripes=40)
    receiver.answers += 20 * [204]
    reader.start_service()
    old = re.search(f"bins now points at ({MODEL_ID})", reader.paste("./run train"))[1]
    reader.type(reader.take("--capture").replace("http://127.0.0.1:9000/hook", f"'{receiver.url}'"))
    secret = reader.type("echo $TRAINDOCK_WEBHOOK_SECRET").strip()
    assert "steady" in reader.paste("today/")
    await_message("steady")

    assert "drifting" in reader.paste("later/")
    told = await_message("drifting")
    assert (told["model"], told["previous_status"], len(told["reasons"])) == (old, "steady", 1)
    until(lambda: health()["capture"]["photos"] >= 40)

    reader.paste("inboxes next")
    images = json.loads(reader.type('./run inboxes images "$INBOX" --limit 200 --json'))
    table, label_of = reader.folder / "out/next.csv", {one["name"]: kinds[one["id"]] for one in images}
    table.write_text(
        re.sub(r"(pred_\w+\.png),", lambda row: row[0] + label_of[row[1]], table.read_text("utf-8")), "utf-8"
    )
    reader.paste("inboxes label")
    reader.paste("feedback")
    assert health()["accuracy"]["value"] < 0.5

    assert "now points at" in reader.paste("retrain")
    (move, _) = json.loads(reader.type("./run endpoints history bins --json"))
    new, before = move["evidence"]["new_images"], move["evidence"]["old_images"]
    assert (new["verdict"], new["score"]["images"] >= 15, before["verdict"]) == ("better", True, "undecided")
    assert new["score"]["images"] + before["score"]["images"] == move["evidence"]["images"]

    assert "steady" in reader.paste("latest/")
    assert await_message("steady")["model"] == live_model(reader) != old
    reader.paste("--retrain-after")
    assert not reader.blocks


@pytest.mark.extended
def test_running_for_a_team(follow, make_newcomer):
    reader, teammate = follow("running-for-a-team"), make_newcomer()
    teammate.env["PATH"] = (
        f"{Path(sys.executable).parent}{os.pathsep}{teammate.env['PATH']}"  # as if the client were installed
    )
    assert f"Data:    {reader.folder / 'traindock-data'}" in reader.start_service()
    key = reader.paste("keys create").strip()

    connect = reader.take("https://trainer.example.org/traindock TRAINDOCK_API_KEY=td_…")
    connect = connect.replace("https://trainer.example.org/traindock", f"http://127.0.0.1:{reader.user.port}")
    model = re.search(MODEL_ID, type_into_terminal(teammate, connect.replace("td_…", key)))[0]
    assert (teammate.folder / "out/model.onnx").exists()
    assert model not in reader.type("./run models list")  # the first key belongs to another project

    told = type_into_terminal(teammate, reader.take("traindock usage"))
    assert re.search(r"^device time +[1-9]", told, re.MULTILINE)
    assert re.search(f" laptop .*{model}", told)
    assert reader.paste("keys revoke").startswith("Revoked key_")
    assert type_into_terminal(teammate, "traindock usage || echo $?") == "4\n"
    assert " cpu " in reader.paste("./run workers")

    list_models = f"TRAINDOCK_API_KEY={reader.type('./run keys create desk --project shop').strip()} ./run models list"
    reader.press_ctrl_c()
    reader.paste("tar -czf")
    assert (reader.folder / "traindock-backup.tar.gz").stat().st_mode & 0o077 == 0

    reader.type(
        "git init -q -b main upstream && touch upstream/NEWS && git -C upstream add NEWS\n"
        "git -C upstream -c user.name=Test -c user.email=test@example.org commit -qm Release\n"
        "git init -q -b main && git remote add origin upstream\n"
        "git config branch.main.remote origin && git config branch.main.merge refs/heads/main"
    )
    reader.start_service("git pull")
    assert (reader.folder / "NEWS").exists()
    assert model in reader.user.shell(f"TRAINDOCK_DATA_DIR=~/traindock-data {list_models}")

    reader.press_ctrl_c()
    shutil.rmtree(reader.folder / "traindock-data")
    reader.start_service("tar -xzf")
    assert model in reader.user.shell(f"TRAINDOCK_DATA_DIR=~/traindock-restored {list_models}")
    assert not reader.blocks
