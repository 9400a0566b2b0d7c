import re
import shutil
import subprocess

import pytest
from fontTools.ttLib import TTFont

from companion.commands import main
from companion.core.phrases import literal, phrase
from companion.storage.wheels.listing import find_wheels
from companion.text import fonts
from companion.text.fonts import SHIPPED, SURELY_SHIPPED, font_for


def letters_of(path):
    with TTFont(path, fontNumber=0) as font:
        return set(map(chr, font.getBestCmap()))


def test_the_shipped_font_has_every_letter_that_is_taken_for_granted():
    granted = set(re.findall(f"[{SURELY_SHIPPED}]", "".join(map(chr, range(0x3000)))))
    assert granted - letters_of(SHIPPED) == {"\n"}


def test_latin_and_cyrillic_text_starts_no_program(monkeypatch):
    monkeypatch.delattr(subprocess, "run")
    assert {font_for(text) for text in ["", "Mole!", "Größe, cœur … 2 €", "Лиса"]} == {SHIPPED}


@pytest.mark.parametrize("text", ["λαγός", "ארנב", "أرنب", "खरगोश", "兔子 2", "토끼"])
def test_another_script_gets_a_font_that_has_it(text):
    charset = " ".join(f"{ord(letter):x}" for letter in text)
    if not (
        shutil.which("fc-list") and subprocess.check_output(["fc-list", f":charset={charset}"])
    ):
        pytest.skip("no installed font has this script")
    assert set(text) <= letters_of(font_for(text))


def test_without_fontconfig_or_a_font_the_shipped_one_stands_in(monkeypatch):
    assert font_for("Red \U0010fffd") == SHIPPED
    monkeypatch.setenv("PATH", "")
    assert font_for("\U00016f00") == SHIPPED


@pytest.fixture
def only_the_shipped_font(tmp_path, monkeypatch):
    if not shutil.which("fc-match"):
        pytest.skip("needs fontconfig")
    setup = f"<fontconfig><dir>{SHIPPED.parent}</dir><cachedir>{tmp_path}</cachedir></fontconfig>"
    (tmp_path / "fonts.conf").write_text(setup)
    monkeypatch.setenv("FONTCONFIG_FILE", str(tmp_path / "fonts.conf"))
    monkeypatch.setattr(fonts, "_found", {})
    caches = (fonts._best_font, fonts._is_installed, fonts._shipped_ranges)
    for cache in caches:
        cache.cache_clear()
    yield
    for cache in caches:
        cache.cache_clear()


@pytest.mark.parametrize(
    ("label", "font"),
    [("兔子", "fonts-wqy-microhei"), ("ארנב 2", "fonts-noto-core"), ("🐇", "fonts-symbola")],
)
def test_check_and_the_list_of_wheels_name_the_font_to_install(
    only_the_shipped_font, tmp_path, capsys, label, font
):
    (tmp_path / "ours.txt").write_text(f"Лиса\n{label}", encoding="utf-8")
    assert main(["check", str(tmp_path / "ours.txt"), "--data", str(tmp_path)]) == 0
    assert f"Install {font}" in capsys.readouterr().err
    (wheel,), (notice,) = find_wheels([tmp_path], None)
    assert notice.words == (literal(wheel.id), phrase("file.font"), literal(font))


def test_a_font_that_is_installed_already_is_not_asked_for(only_the_shipped_font, monkeypatch):
    monkeypatch.setattr(fonts, "_is_installed", lambda family: family == "Symbola")
    assert fonts.font_to_install("🐇") == "fonts-unifont"
    assert fonts.font_to_install("\U00030000") == "fonts-noto-cjk"
    assert fonts.font_to_install("Größe Лиса\u200d\ufe0f") is None
