"""Every language says all that English says, in its own words."""

import re
import tomllib
from collections import defaultdict

import pytest
from fontTools.ttLib import TTFont

from companion.core.phrases import Catalogue, phrase
from companion.shipped import WORDS
from companion.shipped.words import catalogue, grammar, languages, merged
from companion.text.fonts import SHIPPED

LANGUAGES = sorted({path.stem for folder in WORDS for path in folder.glob("*.toml")} - {"grammar"})
LONGEST_CAPTION = 110
SAME_AS_ENGLISH = {"de": {"orange"}, "fr": {"orange", "panda", "robot"}}
NEVER_DIGITS = {"nth", "tenths"}
"""Arguments whose digits would be misread: 3 means "third", and 15 means a second and a half."""

every_language = pytest.mark.parametrize("language", LANGUAGES)


def name_of(spoken):
    return ".".join((spoken.key, *spoken.arguments))


def check_same_phrases(words):
    english, own = ({spoken.key for spoken in each.phrases()} for each in (catalogue("en"), words))
    missing, unknown = sorted(english - own), sorted(own - english)
    assert not missing, f"{words.language} lacks: {', '.join(missing)}"
    assert not unknown, f"{words.language} has what English lacks: {', '.join(unknown)}"


def untranslated(words):
    """The lines in which an argument is left as the program spells it."""
    found = []
    for spoken in words.phrases():
        given = zip(grammar().arguments.get(spoken.key, ()), spoken.arguments, strict=True)
        raw = {value for name, value in given if name in NEVER_DIGITS or not value.isdigit()}
        said = set(re.findall(r"\w+", words.line(spoken).text.lower()))
        if raw & said - SAME_AS_ENGLISH.get(words.language, set()):
            found.append(name_of(spoken))
    return found


def german_box():
    return tomllib.loads((WORDS[0] / "de.toml").read_text(encoding="utf-8"))


def test_every_file_is_offered_as_a_language_with_english_first():
    assert sorted(languages()) == LANGUAGES
    assert languages()[0] == "en"
    assert {"de", "fr"} <= set(LANGUAGES)


@every_language
def test_a_language_has_exactly_the_phrases_of_english(language):
    check_same_phrases(catalogue(language))


@every_language
def test_reading_a_table_at_a_time_gives_what_reading_the_files_whole_gives(language):
    whole = Catalogue(language, merged(language, WORDS), grammar())
    by_table = catalogue.__wrapped__(language)
    assert [by_table.line(each) for each in whole.phrases()] == [*map(whole.line, whole.phrases())]
    assert list(by_table.templates.items()) == list(whole.templates.items())


@pytest.mark.parametrize("key", ["menu.undo", "turns.wins"])
def test_the_check_names_a_phrase_that_is_taken_out(key):
    words = Catalogue("de", catalogue("de").templates, grammar())
    check_same_phrases(words)
    del words.templates[key]
    with pytest.raises(AssertionError, match=rf"(?m)de lacks: {key}$"):
        check_same_phrases(words)


def test_the_check_names_a_phrase_that_english_lacks():
    words = Catalogue("de", {**catalogue("de").templates, "menu.dance": "Tanz!"}, grammar())
    with pytest.raises(AssertionError, match=r"English lacks: menu\.dance"):
        check_same_phrases(words)


@every_language
def test_every_combination_of_arguments_spells_out_as_a_caption(language):
    words, faults = catalogue(language), {}
    for spoken in words.phrases():
        try:
            text = words.line(spoken).text
        except KeyError as error:
            faults[name_of(spoken)] = f"nothing is written for {error}"
            continue
        if re.search(r"[{}_]|  |^\s|\s$", text) or not 0 < len(text) <= LONGEST_CAPTION:
            faults[name_of(spoken)] = text
    assert faults == {}


@pytest.mark.parametrize("language", [name for name in LANGUAGES if name != "en"])
def test_no_argument_is_left_in_english(language):
    assert untranslated(catalogue(language)) == []


def test_the_check_finds_english_where_a_table_of_words_is_taken_out():
    entries = german_box()
    del entries["word"]["player"]
    assert "turns.turn.red" in untranslated(Catalogue("de", entries, grammar()))


@every_language
def test_distinct_arguments_give_distinct_texts(language):
    words, alike = catalogue(language), defaultdict(list)
    for spoken in words.phrases():
        alike[spoken.key, words.line(spoken).text].append(name_of(spoken))
    assert [names for names in alike.values() if len(names) > 1] == []


@every_language
def test_the_shipped_font_has_every_letter(language):
    with TTFont(SHIPPED) as font:
        shipped = set(map(chr, font.getBestCmap()))
    used = {letter for line in catalogue(language).lines() for letter in line.text}
    assert used - shipped == set()


@every_language
@pytest.mark.parametrize("number", [91, 100, 12345])
def test_numbers_above_ninety_are_said_by_their_digits(language, number):
    text = catalogue(language).line(phrase("number", number)).text
    assert re.findall(r"\d+", text) == [str(number)]


def test_no_german_number_looks_like_an_ordinal():
    words = catalogue("de")
    lines = [*words.lines(), words.line(phrase("number", 91))]
    assert [line.text for line in lines if re.search(r"\d\.", line.text)] == []


def test_french_punctuation_never_starts_a_row():
    texts = (line.text for line in catalogue("fr").lines())
    assert [text for text in texts if re.search("[^\xa0][!?:]", text)] == []


@pytest.mark.parametrize(
    ("language", "name", "text"),
    [
        ("en", ("picnic.take", "apple"), "Take an apple."),
        ("en", ("picnic.count.carrot", 2), "2 carrots."),
        ("de", ("number", 31), "Einunddreißig."),
        ("de", ("picnic.go.rabbit", "far", "forest"), "Hase zum äußeren Wald."),
        ("de", ("picnic.go.fox", "near", "countryside"), "Fuchs zum inneren Bauernhof."),
        ("de", ("picnic.take", "apple"), "Nimm einen Apfel."),
        ("de", ("picnic.take", "carrot"), "Nimm eine Möhre."),
        ("de", ("picnic.count.apple", 1), "Ein Apfel."),
        ("de", ("picnic.count.apple", 3), "Drei Äpfel."),
        ("de", ("lotti.into_hole", 3), "Ins dritte Loch."),
        ("de", ("lotti.before_hole", 3), "Vor dem dritten Loch."),
        ("de", ("lotti.both_at_start", "red"), "Beide roten Hasen sind am Start."),
        ("de", ("lotti.both_at_start", "purple"), "Beide lila Hasen sind am Start."),
        ("de", ("practice.find", "rabbit"), "Findest du den Hasen?"),
        ("fr", ("picnic.go.rabbit", "far", "garden"), "Le lapin va au jardin du grand cercle."),
        ("fr", ("picnic.go.fox", "far", "mountain"), "Le renard va à la montagne du grand cercle."),
        ("fr", ("picnic.rabbit_of", "white"), "Le lapin blanc."),
        ("fr", ("picnic.why.string", "white"), "La ficelle blanche bloque le chemin."),
        ("fr", ("picnic.count.apple", 1), "Une pomme."),
        ("fr", ("picnic.count.pineapple", 1), "Un ananas."),
        ("fr", ("lotti.both_at_start", "green"), "Les deux lapins verts sont au départ."),
        ("fr", ("lotti.both_at_start", "orange"), "Les deux lapins orange sont au départ."),
        ("fr", ("practice.find", "mole"), "Tu peux trouver la taupe\xa0?"),
    ],
)
def test_genders_cases_and_plurals_agree(language, name, text):
    assert catalogue(language).line(phrase(*name)).text == text
