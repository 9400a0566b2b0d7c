"""Progress notes on the disk: sessions, dates, damage, backups and erasing."""

from datetime import date
from io import BytesIO

import pytest
from pypdf import PdfReader

from companion.commands.progress import reporter_in
from companion.core.progress.notes import Chose, Invited
from companion.core.progress.suggestions import suggestions
from companion.core.settings import Timings
from companion.paper.progress import progress_pdf
from companion.protocol.effects import KeepNote
from companion.storage.progress.calendar import Calendar
from companion.storage.progress.file import read_sessions
from companion.storage.progress.notebook import Notebook
from companion.storage.things.giving_away import order_erasing_everything
from companion.storage.things.requests import SaveRemark
from tests.storage.things.home import Home, files_of, found_in

NEW_YEARS_NOON = 1_893_499_200
PRESS, USUAL = Invited(pressed=True, seconds=2.0), Timings()


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.storage.progress.calendar.SET_BY_THE_NETWORK", tmp_path / "no")
    home = Home(tmp_path)
    home.save_person("Owl", "owl", notes=True)
    return home


def play(home, *moments, who="owl", note=PRESS, timings=USUAL):
    """One run of the box, with a press at each of these moments."""
    notebook = Notebook(home.folders, Calendar(is_an_appliance=True))
    for moment in moments:
        notebook.keep(KeepNote(who, note, timings, moment))
    return notebook


def sessions(home, who="owl"):
    return read_sessions(home.folders.notes_of(who))


def presses(home, who="owl"):
    return [session.presses for session in sessions(home, who)]


def remark(home, text):
    return home.ask(SaveRemark("owl", sessions(home)[0].id, text))


def test_a_session_ends_with_half_an_hours_pause_or_a_restart(home):
    play(home, 0, 1700, 3400, 5300)
    play(home, 5301, 5302)
    assert presses(home) == [3, 1, 2]


def test_a_phone_dates_the_sessions_of_this_run_and_no_others(home):
    play(home, 0)
    notebook = play(home, 0, 86400)
    assert [session.day for session in sessions(home)] == [None] * 3
    notebook.take_phones_time(NEW_YEARS_NOON, 86400)
    notebook.keep(KeepNote("owl", PRESS, USUAL, 2 * 86400))
    days = None, date(2029, 12, 31), date(2030, 1, 1), date(2030, 1, 2)
    assert [(each.number, each.day) for each in sessions(home)] == list(enumerate(days, 1))


def test_a_power_cut_at_any_byte_costs_only_the_note_that_was_being_written(home):
    play(home, 0, 1)
    path = home.folders.notes_of("owl")
    whole = path.read_bytes()
    for end in range(whole.rindex(b"{"), len(whole) - 1):
        path.write_bytes(whole[:end] + b"\0\xff"[: end % 3])
        play(home, 0, 1, 2)
        assert presses(home) == [1, 3]


def test_what_this_release_stores_is_read(home):
    home.write({"progress/owl.jsonl": """\
{"note":"timings","timings":{"mode":"auto-scan"},"session":"a"}
{"note":"invited","pressed":true,"seconds":4.5,"session":"a"}
{"note":"dated","day":"2030-01-31","session":"a"}
{"note":"stray","why":"early","gap":0.8,"session":"a","at":1.0}
{"note":"chose","rounds":2,"seconds":2.3,"late":true,"session":"a","at":9.0}
{"note":"practised","game":"choice","right":false,"session":"a","at":9.0}
{"note":"remark","text":"Tired.","edition":1,"session":"a"}
{"note":"of a later release","session":"a"}
"""})  # fmt: skip
    (one,) = sessions(home)
    assert (one.day, one.responses, one.repeats[0].gap) == (date(2030, 1, 31), [4.5], 0.8)
    assert (one.choices[0].late, one.practice, one.remark_text) == (
        True,
        {"choice": [False]},
        "Tired.",
    )


def test_a_suggestion_needs_twenty_presses_and_ends_once_it_is_taken_up(home):
    scanning, late = Timings("auto-scan"), Chose(1, 2.5, late=True)
    play(home, *range(19), note=late, timings=scanning)
    assert suggestions(sessions(home), scanning) == []
    play(home, 0, note=late, timings=scanning)
    assert [each.seconds for each in suggestions(sessions(home), scanning)] == [3]
    assert suggestions(sessions(home), Timings("auto-scan", scan_seconds=3)) == []


def test_an_older_backup_loses_no_session_and_brings_no_old_remark_back(home):
    play(home, 0)
    remark(home, "Sleepy")
    backup = home.backup()
    play(home, 0, 1)
    remark(home, "Cheerful")
    assert home.restore(backup).changes_nothing
    assert presses(home) == [1, 2]
    assert home.holds("Sleepy", "Cheerful") == {"Cheerful"}


def test_the_sessions_of_two_boxes_are_united(home, tmp_path):
    play(home, 0)
    other = Home(tmp_path / "other")
    other.restore(home.backup())
    play(other, 0, 1)
    play(home, 0, 1, 2)
    for _ in range(2):
        home.restore(other.backup())
        assert presses(home) == [1, 2, 3]


def test_notes_follow_a_person_who_gets_another_id(home, tmp_path):
    play(home, 0)
    other = Home(tmp_path / "other")
    other.save_person("Hoot", "owl", notes=True)
    play(other, 0, 1)
    other.restore(home.backup())
    (newcomer,) = other.settings.people.keys() - {"owl"}
    assert (presses(other), presses(other, newcomer)) == ([2], [1])
    other.undo()
    assert [path.stem for path in other.folders.progress.iterdir()] == ["owl"]


def test_notes_are_deleted_brought_back_and_erased_with_the_person(home):
    notebook = play(home, 0)
    remark(home, "Sleepy")
    number = home.delete("person", "owl")
    notebook.keep(KeepNote("owl", PRESS, USUAL, 1))
    notebook.take_phones_time(NEW_YEARS_NOON, 2)
    assert not found_in(files_of(home.backup()), ["Sleepy", "invited", "dated"])
    home.bring_back(number)
    assert (presses(home), sessions(home)[0].remark_text) == ([1], "Sleepy")
    home.erase(home.delete("person", "owl"))
    assert not home.holds("Sleepy", "invited")


def test_erasing_reaches_the_notes_that_a_restore_has_kept(home, tmp_path):
    play(home, 0)
    other = Home(tmp_path / "other")
    other.restore(home.backup())
    play(other, 0)
    home.restore(other.backup())
    home.erase(home.delete("person", "owl"))
    assert not home.holds("invited")


def test_erasing_everything_leaves_no_notes(home):
    play(home, 0)
    order_erasing_everything(home.folders)
    home.restart()
    assert not home.holds("invited")


@pytest.mark.parametrize(
    ("count", "text"), [(4, "Cheerful"), (7, "Cheerful"), (45, "Cheerful " * 40)]
)
def test_the_pdf_shows_or_counts_every_remark(home, count, text):
    play(home, *range(0, count * 2000, 2000))
    for session in sessions(home):
        home.ask(SaveRemark("owl", session.id, text))
    reporter = reporter_in("en")
    pdf = progress_pdf("Owl", reporter.report(sessions(home), USUAL), reporter, "a4")
    (page,) = PdfReader(BytesIO(pdf)).pages
    words = " ".join(page.extract_text().split())
    left_out = count - words.count(": Cheerful")
    assert left_out >= count - 4 and "each retry counts as a try" in words
    assert (f"(CSV): {left_out}." in words) == (count > 4)
