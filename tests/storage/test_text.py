import os
import tomllib

import pytest
import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.core.errors import BadInput
from companion.storage.typed import text, toml
from companion.storage.typed.toml_repair import tidy_toml

WORDS = "Grün\nCafé à 2 €\n"


def read_text(path):
    return text.read_text(path, None).value


def read_toml(path):
    return toml.read_toml(path, None).value


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "typed.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_common_encoding_and_line_ending_gives_the_same_text(saved, encoding, ending):
    assert read_text(saved(WORDS.replace("\n", ending).encode(encoding))) == WORDS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"{\\rtf1\\ansi Red\\par Blue}", "word processor"),
        (b"PK\x03\x04\x14\x00", "word processor"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "word processor"),
        (b"%PDF-1.7", "PDF"),
        (b"Red\nBlue\x00\x00\x00 and more", "not plain text"),
        (b"Red\nBlue\x07", "line 2: .* not plain text"),
        (bytes(range(256)), "not plain text"),
        (WORDS.encode("utf-16")[:-1], "damaged"),
        (b"x" * (2**20 + 1), "over 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_typed_text_is_refused_by_name_and_cause(saved, content, cause):
    with pytest.raises(BadInput, match=f"typed.toml: .*{cause}"):
        read_text(saved(content))


def test_folders_pipes_and_missing_files_are_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for name, cause in [(".", "folder"), ("pipe", "pipe"), ("gone", "no such"), ("\0", "name")]:
        with pytest.raises(BadInput, match=cause):
            read_text(tmp_path / name)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ('  Name =  "Red"  ', {"name": "Red"}),
        ('" NAME " = "Red"', {"name": "Red"}),
        ("[ Input.Red ]\nMode = 'A'", {"input": {"red": {"mode": "A"}}}),
        ("[[Sector]]\nA=1\n[[sector]]\na=2", {"sector": [{"a": 1}, {"a": 2}]}),
        ("a = 1,5 # half", {"a": 1.5}),
        ("a = 0,125", {"a": 0.125}),
        ("a = [1,5]", {"a": [1, 5]}),
        ("a = [{X = -1,5, Y = 2,25}, {x=1,2=3}]",
         {"a": [{"x": -1.5, "y": 2.25}, {"x": 1, "2": 3}]}),
        ("a = TRUE", {"a": True}),
        ('a\xa0=\u202f"b\xa0c"\xa0', {"a": "b\xa0c"}),
        ("a = [\u201cRed\u201d, \u201eRot\u201c, \u2018Tom\u2019s\u2019]",
         {"a": ["Red", "Rot", "Tom\u2019s"]}),
        ('a = "Red\u201d # "old"', {"a": "Red"}),
        ('a = "Say \u201chi\u201d, 1,5 # B"', {"a": "Say \u201chi\u201d, 1,5 # B"}),
        ("a = 'Tom's'", {"a": "Tom's"}),
        (r'a = "photos\tom.jpg"', {"a": r"photos\tom.jpg"}),
        (r'a = "C:\Users\me"', {"a": r"C:\Users\me"}),
        (r'a = "photos\\tom.jpg"', {"a": r"photos\tom.jpg"}),
        (r'a = "Gr\u00fcn\n"', {"a": "Grün\n"}),
        ('a = """\nB = 1,5\n"""', {"a": "B = 1,5\n"}),
    ],
)  # fmt: skip
def test_toml_as_people_type_it_reads_as_they_meant_it(saved, typed, meant):
    assert read_toml(saved(typed)) == meant
    assert tomlkit.parse(tidy_toml(typed)).unwrap() == meant


def test_tidying_keeps_comments_and_layout():
    typed = "# Ours, \u201cTom\u2019s\u201d\r\n\r\n[Spin]\r\nSeconds = 1,5   # Not 2,0\r\n"
    tidy = "# Ours, \u201cTom\u2019s\u201d\n\n[spin]\nseconds = 1.5   # Not 2,0\n"
    assert tidy_toml(typed) == tidy


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("a = 1\nA = 2\n", "line 2: .*set twice"),
        ("\na = 1,000", "line 2: 1,000 can be read in two ways. Write 1000 or 1.000"),
        ("a = 1\ncolour = #ff0000\n", "line 2: .*in quotes"),
        ('a = "Red\nb = 2', "line 1: .*in pairs"),
        ('a = "Red" b = "Blue"', "line 1: .*a line of its own"),
        ("a = ['red' 'blue']", "line 1: .*commas"),
        ("```toml\na = b\n```\n", 'line 2: cannot read "a = b"'),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("a." * 5000 + "a = 1", "nested too deeply"),
        ("a = " + "9" * 5000, "too long"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named_with_its_line_and_its_fix(saved, typed, message):
    with pytest.raises(BadInput, match=f"typed.toml: .*{message}"):
        read_toml(saved(typed))


KEYS = st.text("abc_-: ", min_size=1, max_size=4).map(str.strip)
TEXTS = st.text("aB1,#=[]{} \n\\\"'\u201c\u201d\xa0é")
VALUES = st.recursive(
    TEXTS | st.integers() | st.booleans() | st.floats(allow_nan=False),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.dictionaries(KEYS, VALUES, max_size=4))
def test_tidying_leaves_correct_toml_alone(document):
    typed = tomlkit.dumps(document)
    assert tidy_toml(typed) == typed
    assert tomllib.loads(typed) == document


@pytest.mark.parametrize(
    ("names", "encoding", "guess"),
    [
        ("Hélène Owl", "cp1252", "Windows-1252"),
        ("Jörg Zoë Bär", "cp1252", "Windows-1252"),
        ("Anaïs Loïc Paul", "cp1252", "Windows-1252"),
        ("Emma Lucas Benoît Hugo", "cp1252", "Windows-1252"),
        ("Ayşe Çağla İbrahim Iş\u0131k", "cp1254", "Windows-1254"),
        ("£5 £10", "cp1252", "Windows-1252"),
        ("Żubr Łoś Wąż", "cp1250", "Windows-1250"),
        ("Veverka Křeček Ježek", "cp1250", "Windows-1250"),
        ("Kuş Boğa Ar\u0131", "cp1254", "Windows-1254"),
        ("Заяц Кит", "cp1251", "Windows-1251"),
        ("Lapė Vilkų Meškutė Pelėda Ąžuolas", "cp1257", "Windows-1257"),
        ("Λαγός Γάτα", "cp1253", "Windows-1253"),
        ("うさぎ ねこ", "cp932", "Windows-932"),
        ("Écureuil Hérisson Lièvre Chèvre", "mac-roman", "Mac Roman"),
    ],
)
def test_an_old_encoding_is_read_with_a_notice_that_names_the_guess(saved, names, encoding, guess):
    lines = names.replace(" ", "\n")
    read, (notice,) = text.read_text(saved(lines.encode(encoding)), None)
    assert (read, notice.is_fault) == (lines, False)
    assert guess in notice.message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_unicode_is_no_guess(saved, encoding):
    assert text.read_text(saved(WORDS.encode(encoding)), None) == (WORDS, ())


def test_an_accent_far_down_a_long_file_counts(saved):
    typed = "# Remark\n" * 30_000 + WORDS
    assert read_text(saved(typed.encode("cp1252"))) == typed


def test_western_names_and_signs_are_still_read(saved):
    typed = (
        "Jürgen Weiß\nCœur, bœuf, Œdipe\nHélène, Benoît, Anaïs, Noël, où, brûlée, tête, crème\n"
        "¿Qué? ¡Niño!\nJoão Gonçalves, Camões, mães\nNiccolò, così\nSøren Ærø, Åsa Väänänen\n"
        "Þórður\n„Größe“ «été» Tom\u2019s l\u2019école \u2013\n"
        "£5, 5 €, 20 °C, 3 cm³, ½, 5 µm, n° 1 © Ours™ …\nEtwas, Rätsel, Bräune, äußern, Füße\n"
    )
    assert read_text(saved(typed.encode("cp1252"))) == typed
