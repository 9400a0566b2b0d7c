"""A word in capitals is spoken as a word, and a single letter as a letter."""

import pytest

from companion.audio.programs import Programs
from companion.audio.respelling import without_capitals
from companion.shipped.words import catalogue, languages
from tests.audio.sound_rig import needs_espeak, needs_svox


@pytest.fixture
def programs(monkeypatch):
    monkeypatch.setattr(Programs, "_compact", lambda self, wave, effects=(): wave)
    return Programs()


@needs_svox
@pytest.mark.parametrize(
    ("language", "typed", "meant"),
    [
        ("en", "MUM", "mum"),
        ("en", "TAKE A CARD", "take a card"),
        ("en", "A", "ay"),
        ("en", "Team A", "Team ay"),
        ("de", "OMA", "Oma"),
        ("de", "Y", "Ypsilon"),
        ("fr", "LÉA", "Léa"),
        ("fr", "y", "Y"),
    ],
)
def test_pico_says_it_as_it_is_meant(programs, language, typed, meant):
    assert programs.svox(typed, language, 1) == programs.svox(meant, language, 1)


@needs_espeak
def test_espeak_spells_out_no_word_either(programs):
    assert programs.espeak("US", "en", 1) == programs.espeak("us", "en", 1)


@pytest.mark.parametrize(
    ("typed", "spoken"),
    [
        ("DAD'S TURN", "Dad's Turn"),
        ("Hibou BRUN-ROUX", "Hibou Brun-Roux"),
        ("McDONALD", "Mcdonald"),
        ("IL Y A UN CHAT", "Il y a Un Chat"),
        ("ЛИСА", "Лиса"),
        ("WATCH TV", "Watch TV"),
        ("PLAN B", "Plan B"),
        ("A B C", "A B C"),
        ("OWL VIII", "Owl VIII"),
    ],
)
def test_letters_that_make_no_word_stay_capitals(typed, spoken):
    assert without_capitals(typed) == spoken


@pytest.mark.parametrize("language", languages())
def test_the_boxs_own_phrases_stay_as_they_are(language):
    texts = [line.text for line in catalogue(language).lines()]
    assert list(map(without_capitals, texts)) == texts
