"""Class lists and other tables, as text and as spreadsheets."""

import csv
import shutil
import subprocess
import sys

import pytest

from companion.commands import main
from companion.core.errors import BadInput
from companion.storage.wheels.reading import read_wheel
from tools.samples.files import write_ods, write_xlsx, write_zip

ANIMALS = ("Owl", "Fox", "Hare")
CLASS = [
    ["Class 2b"],
    [],
    ["No.", "First name", "Last name", "Group"],
    [1, "Zoë", "Brown", "A"],
    [],
    [2, "Fox", 'Red; "the great", jr', "B"],
    [3, "Hare", "Groß", "A"],
    [4],
]
PUPILS = ("Zoë Brown", 'Fox Red; "the great", jr', "Hare Groß")


def labels(path):
    return read_wheel(path, path.parent / "cache").value.odds.labels


@pytest.fixture
def typed(tmp_path):
    def read(text, name="list.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return labels(tmp_path / name)

    return read


@pytest.mark.parametrize("name", ["a.csv", "a.TSV", "a.txt", "a.xls"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize(
    ("encoding", "quoting"), [("utf-16", csv.QUOTE_MINIMAL), ("cp1252", csv.QUOTE_ALL)]
)
def test_every_dialect_gives_the_same_wheel(tmp_path, name, separator, encoding, quoting):
    with (tmp_path / name).open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator, quoting=quoting).writerows(CLASS)
    assert labels(tmp_path / name) == PUPILS


@pytest.mark.parametrize(
    "text",
    [
        "Owl\nFox\nHare",
        "Owl,Fox,Hare",
        "Owl;\nFox;\nHare;\n;\n",
        "Name\nOwl\nFox\nHare",
        "Our pets\n\nName\nOwl\nFox\nHare",
        "Klasse 2b\nOwl\nFox\nHare",
        "Spring 2025\n\nOwl\nFox\nHare",
        "Owl\n\nFox\n\nHare",
        "1,Owl,A\n2,Fox,B\n3,Hare,A",
        "Our pets;;\n1.;Owl;2,5\n2.;Fox;1,5\n3.;Hare;3,5",
        ",Owl,A\n2,Fox,B\n3,Hare,A",
        "Nr;Tier\n1;Owl\n2;Fox\n3;Hare",
        "Animal,Count\nOwl,7\nFox,2\nHare,9\nTotal,18",
        "Owl,31 Jan 2017,owl@home.test\nFox,1 Feb 2017,fox@home.test\nHare,2 May 2017,h@home.test",
        "sep=:\nNo:Name\n1:Owl\n2:Fox\n3:Hare",
        "'No','Name'\n'1','Owl'\n'2','Fox'\n'3','Hare'",
        "Parent's name,Pupil's name\nAnn,Owl\nBen,Fox\nCy,Hare",
        "Élève;Maison\nOwl;Arbre\nFox;Terrier\nHare;Champ",
        "Name:,Mrs Mole\n\nNo,Name,Home\n1,Owl,Tree\n2,Fox,Den\nNo,Name,Home\n3,Hare,Field",
        "Pupil,,Home\nNo,Name,Town\n1,Owl,Oak\n2,Fox,Elm\n3,Hare,Ash\n,Total,3\nPrinted 1.2.25,,",
    ],
)
def test_titles_headings_numbers_and_totals_are_not_sectors(typed, text):
    assert typed(text) == ANIMALS


@pytest.mark.parametrize(
    "text",
    [
        "Name;Vorname\nBrown;Owl\nRed;Fox",
        "NOM ,PRÉNOM \nBrown,Owl\nRed,Fox",
        "Name,Surname\nOwl,Brown\nFox,Red",
        "First name,Name\nOwl,Owl Brown\nFox,Fox Red",
        "Student Last Name,Student First Name,Full name\nBrown,Owl,x\nRed,Fox,y",
        "Nom et prénom;Classe\nOwl Brown;CP\nFox Red;CP",
    ],
)
def test_first_and_last_name_go_together(typed, text):
    assert typed(text) == ("Owl Brown", "Fox Red")


@pytest.mark.parametrize(
    "text",
    [
        "1\n2\n3",
        "A\nB\nC",
        "Class 1\nClass 2\nClass 3",
        "Page 1\nPage 2\nPage 3",
        "Class 1\nClass 2\nCooks\nCleaners",
        "Product\nDifference\nSum",
        "Sing\nStand on 1 leg",
        "Stadt\nLand\nName\nTier",
        "Sweep\nFeed the cat, twice\nDust",
        "'Tis\nO'Brien\nTom's",
    ],
)
def test_a_plain_column_keeps_every_row(typed, text):
    assert typed(text) == tuple(text.split("\n"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("No,Name\n1,Owl\n2,Red, Fox", "row 3 has more cells"),
        ('Name\nOwl\n"Fox\nHare', "row 3: a quote is never closed"),
        ("Name\nOwl\n#REF!\nHare", "row 3: .*spreadsheet's error"),
        ("No,Name\n", "no sectors"),
        ("", "no sectors"),
        ("a\n" * 6000, "more than 5000 rows"),
        ("Name" + "," * 300_000, "200000 cells"),
        ("x" * 200_000, "far too long"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_told_is_refused_with_its_cause(typed, text, cause):
    with pytest.raises(BadInput, match=f"list.csv: .*{cause}"):
        typed(text)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Brown, Owl\nRed, Fox", ("Brown, Owl", "Red, Fox")),
        ("Name, please\nSing\nDance", ("Name, please", "Sing", "Dance")),
        ('Student, teacher\n"Hi", you', ("Student, teacher", '"Hi", you')),
        ("Owl\tBrown\nFox\tRed", ("Owl Brown", "Fox Red")),
        ("Team\t1\nTeam\t2", ("Team 1", "Team 2")),
        ('\t"Owl"\n\tFox', ('"Owl"', "Fox")),
        ("1\tOwl, brown\n2\tFox, red", ("Owl, brown", "Fox, red")),
        ("Name\nBrown, Owl\nRed, Fox", ("Brown, Owl", "Red, Fox")),
        ("# Saturday\n1. Sweep\n2. Dust", ("1. Sweep", "2. Dust")),
        ("# 1\n# 2\n# 3", ("# 1", "# 2", "# 3")),
    ],
)
def test_a_txt_file_is_split_only_on_tabs_or_under_a_heading_of_names(typed, text, meant):
    assert typed(text, "list.txt") == meant


@pytest.mark.parametrize(("name", "write"), [("a.xlsx", write_xlsx), ("a.ods", write_ods)])
def test_a_spreadsheet_gives_the_same_wheel_whatever_other_sheets_it_has(tmp_path, name, write):
    sheets = {"Read me": [["Made in May"], ["By us"]], "2b": CLASS, "Empty": []}
    assert labels(write(tmp_path / name, sheets)) == PUPILS


def test_numbers_in_a_spreadsheet_read_as_typed(tmp_path):
    path = write_xlsx(tmp_path / "a.xlsx", {"A": [[1], [2.5], ["007"]]})
    assert labels(path) == ("1", "2.5", "007")


def test_two_classes_in_one_workbook_are_refused_until_one_is_hidden(tmp_path):
    sheets = {"2a": [["Name"], ["Ant"], ["Bee"]], "2b": CLASS}
    with pytest.raises(BadInput, match='the sheets "2a" and "2b" hold different lists'):
        labels(write_xlsx(tmp_path / "a.xlsx", sheets))
    assert labels(write_xlsx(tmp_path / "b.xlsx", sheets, hidden="2a")) == PUPILS


def test_a_fault_in_a_spreadsheet_has_its_sheet_and_its_row(tmp_path):
    sheets = {"2a": [[], [], ["Name"], ["Ant"], ["#N/A"]]}
    with pytest.raises(BadInput, match=r'a\.xlsx: sheet "2a": row 5: .*spreadsheet.s error'):
        labels(write_xlsx(tmp_path / "a.xlsx", sheets))


def test_a_document_that_is_no_spreadsheet_is_refused(tmp_path):
    with pytest.raises(BadInput, match="no spreadsheet"):
        labels(write_zip(tmp_path / "a.xlsx", {"word/document.xml": "<a/>"}))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xlsx", b"\xd0\xcf\x11\xe0" + bytes(508) + "EncryptedPackage".encode("utf-16-le")),
        ("a.ods", {"META-INF/manifest.xml": "<m><manifest:encryption-data/></m>", "a": "locked"}),
    ],
    ids=["xlsx", "ods"],
)
def test_a_password_is_not_taken_for_damage(tmp_path, name, content):
    path = tmp_path / name
    path.write_bytes(
        content if isinstance(content, bytes) else write_zip(path, content).read_bytes()
    )
    with pytest.raises(BadInput, match="it has a password") as fault:
        labels(path)
    assert fault.value.reason == "password"


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize(
    "form",
    [
        "xlsx",
        "xls",
        "ods",
        "csv",
        "csv:Text - txt - csv (StarCalc):59,34,1",
        "txt:Text - txt - csv (StarCalc):9,34,65535",
    ],
)
def test_a_class_list_saved_by_libreoffice_gives_the_same_wheel(tmp_path, tmp_path_factory, form):
    source = write_xlsx(tmp_path / "class.xlsx", {"2b": CLASS})
    profile = f"-env:UserInstallation={(tmp_path_factory.getbasetemp() / 'office').as_uri()}"
    options = ["--headless", "--convert-to", form, "--outdir", tmp_path / "out"]
    subprocess.run(["soffice", profile, *options, source], check=True, capture_output=True)
    (saved,) = (tmp_path / "out").iterdir()
    assert labels(saved) == PUPILS


def test_a_later_start_reads_the_copy_and_a_changed_file_is_read_again(tmp_path):
    path = write_xlsx(tmp_path / "a.xlsx", {"A": [["Ant"], ["Bee"]]})
    assert labels(path) == ("Ant", "Bee")
    assert labels(write_xlsx(path, {"A": CLASS})) == PUPILS
    assert len(list((tmp_path / "cache").rglob("*.json"))) == 1
    command = [sys.executable, "-X", "importtime", "-m", "companion", "spin", path]
    done = subprocess.run([*command, "--data", tmp_path], capture_output=True, text=True)
    assert done.stdout.strip() in PUPILS
    assert "companion.convert.copies" in done.stderr
    assert "companion.convert.process" not in done.stderr


def test_every_command_and_the_settings_take_a_list(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write_ods(tmp_path / "class.ods", {"A": CLASS})
    (tmp_path / "settings.toml").write_text('game = "class.ods"')
    for command in (
        "spin class.ods",
        "check class.ods",
        "check settings.toml",
        "print class.ods -o a.pdf",
    ):
        assert main([*command.split(), "--data", "."]) == 0
    spun, wheel, settings, _ = capsys.readouterr().out.splitlines()
    assert spun in PUPILS
    assert "a good wheel of 3 sectors" in wheel
    assert "good settings" in settings
