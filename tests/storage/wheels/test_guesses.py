"""What the box guesses in a list that a school's program has made, and how it says so."""

import pytest

from companion.commands import main
from companion.shipped.words import catalogue
from companion.storage.wheels.reading import read_wheel
from tools.samples.files import write_xlsx

GRADEBOOK = (
    "Student,ID,Section,Quiz (5)\n,,,Muted\n  Points Possible,,,10.00\n"
    '"Tawny, Owl",71,3c,8\n"Swift, Hare",72,3c,\n"Student, Test",73,3c,'
)
CASES = {
    "gradebook": (
        GRADEBOOK,
        "Tawny, Owl|Swift, Hare",
        "Left out: Muted Points Possible And others. Columns left out: ID Section And others.",
    ),
    "logins": (
        "name\tlongName\tforeName\nSchneHas\tSchnell\tHase\nKleinIge\tKlein\tIgel",
        "Hase Schnell|Igel Klein",
        "Columns left out: name",
    ),
    "two first names": (
        "Premier prénom*;Deuxième prénom;Nom de famille*\nLoup;;GRIS\nTaupe;Lynx;GRIS",
        "Loup GRIS|Taupe GRIS",
        "Columns left out: Deuxième prénom",
    ),
    "no heading": (
        "NOIR;Loup\nBLANC;Cygne",
        "NOIR Loup|BLANC Cygne",
        "I guessed which column to use: NOIR Loup",
    ),
    "short heading": (
        "Name\nNOIR;Loup\nBLANC;Cygne",
        "NOIR Loup|BLANC Cygne",
        "I guessed which column to use: Name Loup",
    ),
    "a surname like a heading": (
        "Hase;Kind\nIgel;Klein",
        "Hase Kind|Igel Klein",
        "I guessed which column to use: Hase Kind",
    ),
    "a surname like a title": (
        "Wren List\nStoat Long\nNewt Green",
        "Wren List|Stoat Long|Newt Green",
        "I was not sure, so I kept: Wren List",
    ),
    "title": (
        "Reading List\nStoat Long\nNewt Green",
        "Stoat Long|Newt Green",
        "Left out: Reading List",
    ),
    "family": ("Child\nGranny\nMum\nDog", "Child|Granny|Mum|Dog", ""),
    "children": ("Child\nOwl\nFox", "Owl|Fox", "Left out: Child"),
    "set apart": ("Pets\n\nOwl\nFox", "Pets|Owl|Fox", "I was not sure, so I kept: Pets"),
    "unknown heading": (
        "Animal,Legs\nOwl,2\nFox,4",
        "Animal|Owl|Fox",
        "I guessed which column to use: Animal I was not sure, so I kept: Animal "
        "Columns left out: Legs",
    ),
    "no words": (
        "No,Group\n1,A\n2,B",
        "A|B",
        "I guessed which column to use: Group Columns left out: No",
    ),
    "two alike": (
        "Name,Name\nOwl,Fox\nHare,Mole",
        "Owl|Hare",
        "I guessed which column to use: Name Columns left out: Name",
    ),
    "half a name": (
        "Surname,Forename,Quiz\nPoints,,10\nBrown,Owl,8\nRed,Fox,7",
        "Points|Owl Brown|Fox Red",
        "I was not sure, so I kept: Points Columns left out: Quiz",
    ),
    "no count": (
        "Name,Count\nOwl,2\nFox,\nHare,1",
        "Owl|Fox|Hare",
        "The odds come from the column: Count",
    ),
    "words to spell": ("name\ngame\nsame", "game|same", "Left out: name"),
    "total": ("Name\nOwl\nFox\nTotal 2", "Owl|Fox", "Left out: Total 2"),
    "plain": ("Owl\nFox\n\nHare", "Owl|Fox|Hare", ""),
    "headed": ("Name\nOwl\nFox", "Owl|Fox", ""),
    "both names": ("Last name;First name;\nBrown;Owl;\nRed;Fox;", "Owl Brown|Fox Red", ""),
}


def said(notices):
    return " ".join(catalogue("en").line(each).text for notice in notices for each in notice.advice)


@pytest.mark.parametrize("case", CASES)
def test_a_guess_is_said_in_one_line_and_a_clean_list_gets_none(tmp_path, capsys, case):
    text, labels, advice = CASES[case]
    (path := tmp_path / "a.csv").write_text(text, encoding="utf-8")
    wheel, notices = read_wheel(path, None)
    assert ("|".join(wheel.odds.labels), said(notices)) == (labels, advice)
    for verb in ("spin", "check"):
        assert main([verb, str(path), "--data", str(tmp_path)]) == 0
        assert len(capsys.readouterr().err.splitlines()) == (1 if advice else 0)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("name\ngame\nsame", "Left out: name"),
        ("Week three\n1. said\n2. come", "I was not sure, so I kept: Week three"),
        ("1. said\n2. come\n3. some", ""),
    ],
)
def test_a_first_line_in_doubt_is_said(tmp_path, text, advice):
    (tmp_path / "a.txt").write_text(text)
    assert said(read_wheel(tmp_path / "a.txt", None).notices) == advice


def test_a_terminal_is_told_every_row_and_column(tmp_path):
    (tmp_path / "a.csv").write_text(GRADEBOOK)
    (notice,) = read_wheel(tmp_path / "a.csv", None).notices
    assert 'rows left out: "Muted", "Points Possible", "Student, Test".' in notice.message
    assert 'Columns left out: "ID", "Section", "Quiz (5)".' in notice.message


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ("Name,Weight\nOwl,1\nFox,5", (1, 5)),
        ("Count,Name\n2,Owl\n,Fox\n0,Hare", (2, 1, 0)),
        ("Tier;Anzahl\nEule;1,5\nFuchs;1\nSumme;2,5", (3, 2)),
        ("Prize,Odds\nCake,25%\nApple,75%", (25, 75)),
        ("Face,Count\n1,1\n6,3", (1, 3)),
        ("Name,Weight\nOwl,light\nFox,5", None),
        ("Name,Count\nOwl,0\nFox,0", None),
        ("Name,Age\nOwl,7\nFox,8", None),
    ],
)
def test_a_column_of_counts_sets_the_odds_and_says_so(tmp_path, text, weights):
    (tmp_path / "a.csv").write_text(text)
    wheel, notices = read_wheel(tmp_path / "a.csv", None)
    assert wheel.odds.weights == (weights or (1, 1))
    assert ("The odds come from the column" in said(notices)) == bool(weights)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("# Saturday\nSwim\nZoo", "Left out: # Saturday"),
        ("Class 2b\nOwl\nFox", "I was not sure, so I kept: Class 2b"),
        ("Pupil\nOwl\nFox", "I was not sure, so I kept: Pupil"),
        ("Owl\tBrown\tWood\nFox\tRed\tDen", "I guessed which column to use: Owl Brown And others."),
        ("Yes\nNo\nPlayer 1\n10 - 5", ""),
    ],
)
def test_a_txt_file_keeps_its_lines_and_says_its_doubt(tmp_path, text, advice):
    (tmp_path / "a.txt").write_text(text)
    wheel, notices = read_wheel(tmp_path / "a.txt", None)
    assert wheel.odds.labels == tuple(
        text.removeprefix("# Saturday\n").replace("\t", " ").split("\n")
    )
    assert said(notices) == advice


def test_a_sheet_that_is_passed_over_is_named(tmp_path):
    sheets = {"Notes": [["Made in May"], ["By us"]], "2b": [["Name"], ["Owl"], ["Fox"]]}
    assert (
        said(read_wheel(write_xlsx(tmp_path / "a.xlsx", sheets), None).notices) == "Left out: Notes"
    )


def test_a_slip_that_spoils_a_column_of_counts_is_named(tmp_path):
    (tmp_path / "a.csv").write_text("Name,Count\nOwl,2\nFox,about 3\nHare,1")
    wheel, (notice,) = read_wheel(tmp_path / "a.csv", None)
    assert wheel.odds.weights == (1, 1, 1)
    assert 'the odds are equal, as these have no count: "Fox"' in notice.message
