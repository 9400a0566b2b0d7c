"""Progress notes from the real box: the command, the page and the files."""

import csv
import json
import time
from datetime import date

import pytest
from playwright.sync_api import expect

from companion.storage.progress.file import read_sessions
from tests.page.served import SETTINGS, Served, until
from tests.process.running import companion
from tools.simulation.children import HABITS, Pupil

NAME = "=Owl {nb} <b>é"
OWL = f'{SETTINGS}\n[people.owl]\nname = "{NAME}"\ncolour = "red"\nnotes = true\n'


@pytest.fixture
def data(tmp_path):
    Pupil(HABITS["slow"], tmp_path).play(3)
    (tmp_path / "settings.toml").write_text(f'{OWL}mode = "auto-scan"\n', encoding="utf-8")
    return tmp_path


def test_the_real_box_times_a_press_and_the_command_gives_it(tmp_path):
    with Served(tmp_path, settings=OWL) as box:
        assert "no progress notes yet" in companion("progress", "owl", "--data", tmp_path).stdout
        box.press()
        until((tmp_path / "progress" / "owl.jsonl").exists)
    (line,) = companion("progress", NAME.upper(), "--json", "--data", tmp_path).stdout.splitlines()
    row = json.loads(line)
    assert (row["person"], row["presses"], row["date"]) == (NAME, 1, time.strftime("%Y-%m-%d"))
    assert row["median_seconds"] >= 0


@pytest.mark.parametrize(
    ("arguments", "said"),
    [(["fox"], "nobody is called"), (["owl", "-o", "x.doc"], "must end in .pdf or .csv")],
)
def test_the_command_says_what_is_wrong(data, arguments, said):
    done = companion("progress", *arguments, "--data", data)
    assert done.returncode == 2 and said in done.stderr


def test_a_parent_gets_the_files_and_a_table_display_gets_nothing(data):
    with Served(data, settings=None) as box:
        parent, table = box.client("parent"), box.client("table")
        first = parent.ask("GET", "progress/owl")["report"]["sessions"][0]["id"]
        parent.ask("PUT", "progress/owl/remark", {"session": first, "text": "@home,\n tired"})
        text = parent.send("GET", "/api/progress/owl/csv").body.decode("utf-8-sig")
        row = next(csv.DictReader(text.splitlines()))
        assert (row["person"], row["remark"]) == (f"'{NAME}", "'@home, tired")
        assert 9 < float(row["median_seconds"]) < 15
        assert b"/Count 1\n" in parent.send("GET", "/api/progress/owl/pdf").body
        remark = {"session": "none", "text": "x"}
        assert parent.refusal("PUT", "progress/owl/remark", remark)[1] == "gone"
        assert parent.refusal("GET", "progress/..%2Fowl")[1] == "gone"
        for path in ("progress/owl", "progress/owl/pdf", "progress/owl/csv"):
            assert table.refusal("GET", path)[0] == 403


def test_the_page_shows_charts_and_a_suggestion_and_keeps_a_remark(data, phone, check):
    with Served(data, settings=None) as box:
        parent = phone(box.links["url"])
        parent.tap(f"Progress notes: {NAME}", "link")
        parent.sees("just after the scan had moved on")
        expect(parent.page.locator("figure")).to_have_count(6)
        check(parent, "progress")
        parent.page.get_by_label("Remark").first.fill("A good day")
        parent.page.reload()
        parent.find("Save").first.tap()
        parent.sees("Saved.")
        assert "A good day" in companion("progress", "owl", "--data", data).stdout


def test_choosing_a_scan_mode_on_the_page_offers_notes(box, phone):
    parent = phone(box.links["url"])
    parent.tap("Add a person", "link")
    parent.type("Name", "Owl")
    parent.open("Their switch")
    parent.page.get_by_label("Switch mode").select_option(index=2)
    parent.sees("The box can keep progress notes")
    keep = parent.find("Keep progress notes", "checkbox")
    expect(keep).not_to_be_checked()
    keep.check()
    parent.tap("Save")
    parent.tap("Progress notes: Owl", "link")
    parent.sees("Nothing is noted yet.")


AS_A_PI_WITH_NO_NETWORK = """
import pathlib, sys
from companion.commands import main
from companion.storage.progress import calendar
calendar.BOARD_MODEL, calendar.SET_BY_THE_NETWORK = pathlib.Path("/"), pathlib.Path("/not-there")
sys.exit(main())
"""


def test_a_parents_phone_gives_the_date_and_a_table_display_does_not(tmp_path, phone):
    notes = tmp_path / "progress" / "owl.jsonl"
    with Served(tmp_path, settings=OWL, launcher=("-c", AS_A_PI_WITH_NO_NETWORK)) as box:
        box.press()
        until(lambda: read_sessions(notes))
        assert box.client("table").refusal("POST", "time", {"local_seconds": 2**31})[0] == 403
        assert read_sessions(notes)[0].day is None
        phone(box.links["url"]).sees("Progress notes")
        assert until(lambda: read_sessions(notes)[0].day) == date.today()
