"""Measures the PDFs that `companion print` makes, as a ruler and a protractor would."""

import re
from math import atan2, dist, tau

import pytest
from PIL import Image
from pypdf import PdfReader

from companion.commands import main
from companion.core.player_colours import PAINT
from companion.games import shipped_ids
from companion.games.picnic.table import RINGS
from companion.paper.drawings import draw_picture
from companion.paper.sheets import Sheets
from companion.shipped import ASSETS
from companion.shipped.words import languages
from tools.make import paper_wheels

MM = 72 / 25.4


@pytest.fixture
def printed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        assert main(["print", *arguments, "-o", "out.pdf", "--data", "."]) == 0
        return PdfReader("out.pdf").pages

    return run


def paths(page, operator):
    """Returns the points, in millimetres, of each path that is made of that one kind of segment."""
    found = []
    for operands, name in page.get_contents().operations:
        if name in (b"m", b"l", b"c"):
            if name == b"m":
                found.append((set(), []))
            else:
                found[-1][0].add(name)
            found[-1][1].append((operands[-2] / MM, operands[-1] / MM))
    return [points for kinds, points in found if kinds == {operator}]


def wedges(page):
    """Returns each slice's share of the turn."""
    shares = []
    for centre, *rim in paths(page, b"l"):
        rim = [point for point in rim if point != centre]
        if len(rim) > 1 and all(abs(dist(centre, point) - 85) < 0.02 for point in rim):
            first, last = (atan2(x - centre[0], y - centre[1]) for x, y in (rim[0], rim[-1]))
            shares.append((last - first) / tau % 1)
    return shares


def arrows(page):
    """Counts the paths of nine corners whose tail is 20 mm wide."""
    return sum(9 <= len(p) <= 10 and abs(dist(p[0], p[8]) - 20) < 0.02 for p in paths(page, b"l"))


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("Letter", (215.9, 279.4))])
def test_a_wheel_is_vector_on_one_true_page_with_a_true_ruler(printed, paper, size):
    page, _ = printed("lotti", "--paper", paper)
    assert (page.mediabox.width / MM, page.mediabox.height / MM) == pytest.approx(size, abs=0.01)
    assert dist(*paths(page, b"l")[0]) == pytest.approx(100, abs=0.01)
    assert (wedges(page), arrows(page)) == (pytest.approx([0.2] * 5, abs=1e-4), 1)
    assert not page.images


@pytest.mark.parametrize(("game", "hands"), [("lotti", 1), ("picnic", 2)])
def test_a_stand_in_says_so_and_has_a_blank_wheel_beside_it(printed, game, hands):
    stand_in, blank = printed(game)
    assert "These sectors are a stand-in" in " ".join(stand_in.extract_text().split())
    assert (wedges(blank), arrows(blank)) == ([], hands)


def test_a_wheel_that_the_family_has_matched_is_no_stand_in(printed, tmp_path):
    (tmp_path / "settings.toml").write_text("[lotti.wheel]\nmole = 2\n")
    (page,) = printed("lotti")
    assert "stand-in" not in page.extract_text()


def test_the_ready_wheels_are_current(tmp_path):
    def looks(path):
        drawing = (b"m", b"l", b"c", b"rg", b"RG")
        return [
            (page.extract_text(), [o for o in page.get_contents().operations if o[1] in drawing])
            for page in PdfReader(path).pages
        ]

    made = {path.name: looks(path) for path in paper_wheels.make(tmp_path)}
    kept = {path.name: looks(path) for path in paper_wheels.KEPT.iterdir()}
    is_current = made == kept
    assert is_current, "Run: python -m tools.make.paper_wheels"


@pytest.mark.parametrize("name", shipped_ids())
def test_every_shipped_wheel_prints_with_its_cards_in_every_language(printed, name):
    is_a_deck = name in ("bingo", "colour-cards")
    assert sum(wedges(printed(name)[0])) == pytest.approx(0 if is_a_deck else 1, abs=1e-3)
    for language in languages():
        assert "10 cm" in printed(name, "--cards", "--lang", language)[0].extract_text()


def test_a_deck_prints_every_card_and_different_dials_a_page_each(printed, tmp_path):
    (tmp_path / "a.toml").write_text('deck = true\nsector = [{ label = "Owl", weight = 5 }, "Fox"]')
    text = printed("a.toml")[0].extract_text()
    assert (text.count("Owl"), text.count("Fox")) == (5, 1)
    assert [len(wedges(page)) for page in printed("hands-and-feet")] == [4, 4]


def test_the_page_says_what_the_box_would_do_by_itself(printed, tmp_path):
    def text(wheel):
        return " ".join(printed(wheel)[0].extract_text().split())

    (tmp_path / "a.toml").write_text('no_repeats = true\nsector = [{label = "A", weight = 5}, "B"]')
    assert "write deck = true" in text("a.toml")
    assert "Spin it 5 times for one result. A turn has up to 3 throws" in text("five-dice")
    assert "Go again after: 6." in text("six-again")


def test_angles_follow_the_weights_even_for_a_sliver(printed, tmp_path):
    weights = {"Big": 700, "Middle": 299, "Off": 0, "Sliver": 1}
    sectors = (f'[[sector]]\nlabel = "{k}"\nweight = {v}\n' for k, v in weights.items())
    (tmp_path / "ours.toml").write_text("".join(sectors))
    (page,) = printed("ours.toml")
    assert wedges(page) == pytest.approx([0.7, 0.299, 0.001], abs=1e-4)
    assert "Sliver" in page.extract_text()
    assert "Off" not in page.extract_text()


@pytest.mark.parametrize(("name", "faces"), [("picnic", 4), ("dice", 6)])
def test_free_hands_get_an_arrow_each(printed, name, faces):
    page = printed(name)[0]
    assert (wedges(page), arrows(page)) == (pytest.approx([1 / faces] * faces, abs=1e-4), 2)


def test_joined_hands_print_as_a_wheel_of_pairs_with_the_familys_odds(printed, tmp_path):
    pairs = "[picnic.wheel]\ngarden-forest = 5\nforest-garden = 0\n"
    (tmp_path / "settings.toml").write_text(pairs)
    (page,) = printed("picnic")
    assert sorted(wedges(page)) == pytest.approx([1 / 19] * 14 + [5 / 19], abs=1e-4)
    assert arrows(page) == 1


@pytest.mark.parametrize("form", [[], ["--cards"]])
def test_labels_stay_text(printed, tmp_path, form):
    labels = ["-v", "{nb}", "**a**", "<b>", "(x))\\", "Größe", "Лиса"]
    (tmp_path / "odd.txt").write_text("\n".join(labels), encoding="utf-8")
    text = printed("odd.txt", *form)[0].extract_text()
    assert [label for label in labels if label not in text] == []


def test_a_label_too_long_for_its_slice_is_cut_short_visibly(printed, tmp_path):
    (tmp_path / "long.txt").write_text("\n".join(["word " * 200, *map(str, range(99))]))
    assert "…" in printed("long.txt")[0].extract_text()


def test_cards_come_once_for_each_result_twelve_a_page(printed, tmp_path):
    (tmp_path / "many.txt").write_text("\n".join(f"Card{n % 13}" for n in range(30)))
    assert [p.extract_text().count("Card") for p in printed("many.txt", "--cards")] == [12, 1]


def test_a_familys_photo_and_svg_are_printed(printed, tmp_path):
    Image.new("RGB", (60, 40)).save(tmp_path / "a.jpg")
    (tmp_path / "b.svg").write_bytes((ASSETS / "art" / "mole.svg").read_bytes())
    sectors = (f'[[sector]]\nlabel = "{n}"\npicture = "{n}"\n' for n in ("a.jpg", "b.svg"))
    (tmp_path / "ours.toml").write_text("".join(sectors))
    assert len(printed("ours.toml")[0].images) == 2


def test_a_players_art_and_shape_take_their_colour():
    for picture in ("pawn:blue", "player:blue"):
        sheets = Sheets("a4", "")
        sheets.pdf.set_compression(False)
        sheets.add_page()
        draw_picture(sheets, picture, 50, 50, 20)
        fills = re.findall(rb"([\d.]+) ([\d.]+) ([\d.]+) rg", sheets.finish())
        colours = {bytes(round(float(level) * 255) for level in fill).hex() for fill in fills}
        assert PAINT["blue"][1:] in colours
        assert "ff00ff" not in colours


@pytest.mark.parametrize(("tile", "paper"), [(20, "a4"), (60, "a4"), (85.5, "letter")])
def test_every_page_of_the_mat_has_the_rings_of_the_box(printed, tile, paper):
    pages = printed("picnic-mat", "--tile-mm", str(tile), "--paper", paper)
    for page in pages:
        circles = [points for points in paths(page, b"c") if len(points) == 5]
        rings = [p for p in circles if abs(dist(p[0], p[2]) - tile) < 0.02][-17:]
        centres = [((p[0][0] + p[2][0]) / 2, (p[0][1] + p[2][1]) / 2) for p in rings]
        places = [((x - centres[0][0]) / tile, (y - centres[0][1]) / tile) for x, y in centres]
        assert max(dist(a, b) for a, b in zip(places, RINGS, strict=True)) < 0.002
    assert len(pages) == {20: 1, 60: 4, 85.5: 9}[tile]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("lotti -o wheel.toml", "must end in .pdf"),
        ("lotti -o folder.pdf", "a folder"),
        ("lotti -o wheel.toml/a.pdf", "cannot be written"),
        ("lotti -o a.pdf --lang xx", "Use one of: en"),
        ("lotti -o a.pdf --tile-mm 50", "only for picnic-mat"),
        ("picnic-mat -o a.pdf --cards", "no cards"),
        ("picnic-mat -o a.pdf --tile-mm 6", "20 to 150"),
        ("picnic-mat -o a.pdf --tile-mm nan", "20 to 150"),
        ("wheel.toml -o a.pdf", "no sectors"),
    ],
)
def test_a_mistake_is_explained_and_writes_nothing(tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "wheel.toml").write_text("# Ours")
    (tmp_path / "folder.pdf").mkdir()
    assert main(["print", *arguments.split(), "--data", "."]) == 2
    assert cause in capsys.readouterr().err
    assert (tmp_path / "wheel.toml").read_text() == "# Ours"
    assert not (tmp_path / "a.pdf").exists()
