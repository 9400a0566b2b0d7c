"""Labels in any script and direction, on screen and on paper."""

import shutil
import subprocess
from xml.etree import ElementTree

import pygame
import pytest

from companion.displays.painting import lettering
from companion.paper.lettering import Area
from companion.paper.sheets import Sheets
from companion.text.direction import is_right_to_left
from companion.text.fonts import covers, font_for, font_to_install
from companion.text.line_breaks import words
from companion.text.runs import runs

MIXED = [
    ("קבוצה 12", ["12", "קבוצה"]),
    ("קבוצה Team", ["Team", "קבוצה"]),
    ("فريق 12", ["12", "فريق"]),
    ("Team קבוצה 12", ["Team", "12", "קבוצה"]),
    ("ארנב Red Fox שועל", ["שועל", "Red", "Fox", "ארנב"]),
]
needs_fonts = pytest.mark.skipif(font_to_install("שف兔खλ🐇") is not None, reason="needs more fonts")


def ink(text):
    """Returns a mask of the pixels that a text covers on the screen."""
    return pygame.mask.from_surface(lettering.fit(text, (900, 60), 40, 40, "#000000"))


@needs_fonts
@pytest.mark.parametrize(("label", "left_to_right"), MIXED)
def test_on_screen_each_word_has_its_place_and_reads_its_own_way(label, left_to_right):
    whole, places = ink(label), []
    for word in map(ink, left_to_right):
        width, height = (
            w - part + 1 for w, part in zip(whole.get_size(), word.get_size(), strict=True)
        )
        fits = ((whole.overlap_area(word, (x, y)), x) for x in range(width) for y in range(height))
        overlap, x = max(fits)
        assert overlap > 0.9 * word.count()
        places.append(x)
    assert places == sorted(places)


@needs_fonts
@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
@pytest.mark.parametrize(("label", "left_to_right"), MIXED)
def test_on_paper_too(label, left_to_right):
    sheets = Sheets("a4", "")
    sheets.pdf.add_page()
    sheets.write(label, Area(100, 100, 180, 20), 10)
    found = subprocess.check_output(["pdftotext", "-bbox", "-", "-"], input=sheets.finish())
    printed = ElementTree.fromstring(found).iterfind(".//{*}word")
    seen = [word.text for word in sorted(printed, key=lambda word: float(word.get("xMin")))]
    # pdftotext gives the letters of a word from left to right.
    assert seen == [word if word.isascii() else word[::-1] for word in left_to_right]


@needs_fonts
def test_each_script_in_a_label_gets_a_font_that_has_it():
    label = "Fox λαγός 兔子 खरगोश 🐇 ❤\ufe0f"
    parts = runs(label, is_right_to_left(label))
    assert "".join(run.text for run in parts) == label[:-1]
    assert all(covers(font_for(run.text), run.text) for run in parts)


def test_a_name_breaks_at_its_hyphens_before_it_shrinks():
    name = "Tyrannosaurus-Triceratops-Stegosaurus"
    assert lettering.fits(name, (200, 100), 24)
    assert not lettering.fits(name.replace("-", ""), (200, 100), 24)
    sheets = Sheets("a4", "")
    assert sheets._lettering._fit(name, Area(0, 0, 45, 45), 20)[1] == words(name)
