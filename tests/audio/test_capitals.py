"""A word in capitals is spoken as a word, a single letter as a letter, and a sum as a sum."""

import pytest

from companion.audio.programs import Programs
from companion.audio.respelling import as_spoken, without_capitals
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
    assert [as_spoken(text, language) for text in texts] == texts


@pytest.mark.parametrize(
    ("language", "typed", "spoken"),
    [
        ("en", "10 - 5", "10 minus 5"),
        ("en", "7 - 4 = ?", "7 minus 4 = ?"),
        ("en", "What is 7 - 4?", "What is 7 minus 4?"),
        ("en", "- 3 points", "minus 3 points"),
        ("de", "Gehe -2", "Gehe minus 2"),
        ("fr", "9\u22124", "9 moins 4"),
        ("en", "3 - 5 years", "3 - 5 years"),
        ("en", "1-6", "1-6"),
        ("en", "Owl - Fox", "Owl - Fox"),
        ("en", "Area-51", "Area-51"),
    ],
)
def test_a_minus_is_spoken(language, typed, spoken):
    assert as_spoken(typed, language) == spoken
