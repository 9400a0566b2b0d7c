"""What a parent's changes do to the files and to the running box."""

import re
import tomllib
from io import BytesIO

import pytest
from pypdf import PdfReader

from companion.core.settings import SECTIONS, Settings, WheelSettings
from companion.page.routes.files import STATIC
from companion.page.routes.settings_form import groups
from companion.page.server.wording import FOLDER, page_words
from companion.shipped.words import languages
from tests.page.served import Served, draft, photo, recording, until
from tests.process.running import QUICK, history


@pytest.mark.parametrize("language", languages())
def test_the_form_has_every_setting_in_every_language(language):
    settings = Settings(game="fruit", players=("red", "blue"), switches={"key:f5": "back"})
    fields = {field.key: field for group in groups(settings, language) for field in group.fields}
    wanted = {(name, key) for name, kind in SECTIONS.items() for key in kind.__struct_fields__}
    wanted |= {("wheels", "fruit", key) for key in WheelSettings.__struct_fields__}
    wanted |= {("lock",), ("players",), ("lotti", "may_pass"), ("input", "red", "jack")}
    set_elsewhere = {("input", "jack"), ("wheels", "fruit", "counts"), ("camera", "source")}
    assert wanted - set(fields) == set_elsewhere
    assert not [field.label for field in fields.values() if re.search("[_{]", field.label)]


@pytest.mark.parametrize("language", languages())
def test_the_page_has_the_same_words_in_every_language(language):
    def blanks(words):
        return {key: set(re.findall(r"\{\w+\}", text)) for key, text in words.items()}

    assert (FOLDER / f"{language}.toml").exists()
    assert blanks(page_words(language)) == blanks(page_words("en"))


def test_every_word_that_the_scripts_name_exists():
    scripts = "".join(path.read_text() for path in STATIC.glob("*.js"))
    named = set(re.findall(r'\b(?:words|label)\(\s*"([\w.]+)"', scripts))
    assert len(named) > 80
    assert named <= set(page_words("en"))


def last_value_of(field):
    """Returns a value at the far end of what a field of the form takes."""
    options = [value for value, _ in field.get("options", ())]
    match field["type"]:
        case "choice":
            return options[-1]
        case "order":
            return options[:3]
        case "text":
            return 'a \\ "b"'
        case "flag":
            return False
    return field["most"]


def test_every_setting_can_be_saved_at_the_far_end_of_its_range(box, parent):
    fields = [field for group in parent.ask("GET", "settings") for field in group["fields"]]
    for field in fields:
        key, value = field["key"], last_value_of(field)
        if key[0] in ("pins", "shutdown_minutes") or key[-1] == "jack":
            continue
        if key == ["sound", "voice"]:  # Only one that has been fetched can be chosen.
            value = "de_DE-thorsten-medium"
            (box.data / "voices" / value).mkdir(parents=True)
        parent.ask("POST", "settings", {"key": key, "value": value, "was": field["value"]})
        saved = box.settings()
        for name in key:
            saved = saved[name]
        assert saved == value


def test_a_setting_that_is_wrong_or_was_changed_meanwhile_is_not_saved(box, parent):
    before = box.files()
    for key, value, was, status in (
        (["sound", "speech_volume"], 11, 7, 422),
        (["sound", "speech_volume"], 3, 6, 409),
        (["sound", "quiet"], {"a": None}, False, 422),
        (["sound", "card"], [None], "", 422),
        (["input", "scan_seconds"], 0, 2, 422),
        (["pins", "lamp"], 5, 13, 422),
        (["people", "owl", "photo"], "x.jpg", None, 404),
    ):
        sent = {"key": key, "value": value, "was": was}
        assert parent.refusal("POST", "settings", sent)[0] == status
    assert box.files() == before


def test_a_house_rule_holds_for_the_game_in_progress_as_from_the_menu(tmp_path):
    settings = f'players = ["red", "blue"]\n{QUICK}'
    with Served(tmp_path, "--game", "lotti", "--play", "referee", settings=settings) as box:
        box.play(box.press, until="position")
        parent = box.client("parent")
        parent.change(["lotti", "may_pass"], True)
        box.next("position")
        parent.change(["play"], "spinner")
        until(lambda: len(box.all("reloaded", "t")) == 2)
        box.press()
        box.next("spin")
    assert [(e["event"], e["play"]) for e in history(tmp_path)] == [
        ("match", "referee"),
        ("amend", "referee"),
        ("spin", "spinner"),
    ]


def test_taking_someones_colour_swaps_with_them_and_a_new_colour_joins_the_order(box, parent):
    parent.change(["players"], ["red", "blue"])
    for name, colour in (("Owl", "red"), ("Fox", "blue"), ("Red", "green")):
        parent.ask("POST", "people", {"name": name, "colour": colour})
    owl = {key: parent.person("Owl")[key] for key in ("id", "revision", "name")}
    parent.ask("POST", "people", {**owl, "colour": "blue"})
    saved = box.settings()
    seats = {person["name"]: person["colour"] for person in saved["people"].values()}
    assert seats == {"Owl": "blue", "Fox": "red", "Red": "green"}
    assert saved["players"] == ["red", "blue", "green"]


def test_taking_someones_socket_frees_them_of_it(box, parent):
    for name in ("Owl", "Fox"):
        parent.ask("POST", "people", {"name": name, "input": {"jack": 1}})
    jacks = {person["name"]: person["jack"] for person in box.settings()["people"].values()}
    assert jacks == {"Owl": 0, "Fox": 1}


def test_the_page_speaks_as_chosen_on_it_or_else_as_the_box_or_else_as_the_phone(parent):
    def language(**headers):
        response = parent.send("GET", "/", Accept_Language="es, fr-CH;q=0.9", **headers)
        return re.search(r"language&quot;:&quot;(\w+)", response.body.decode())[1]

    parent.change(["language"], "en")
    assert language() == "fr"
    parent.change(["language"], "de")
    assert language() == "de"
    assert language(Cookie=f"{parent.cookie}; language=en") == "en"


def test_a_recording_replaces_a_phrase_and_deleting_it_can_be_undone(box, parent):
    (found,) = parent.ask("GET", "voices?search=press+to+spin")["phrases"]
    parent.ask(
        "PUT", f"voice/{found['id']}", parent.ask("POST", "uploads/sound", recording())["medium"]
    )
    kept = box.files()
    assert "recordings/en/spin.press.wav" in kept
    until(lambda: box.all("say", "text").count("Press to spin!") == 2)
    deleted = parent.ask("DELETE", "voice/spin.press")
    assert not parent.ask("GET", "voices?search=press+to+spin")["phrases"][0]["recorded"]
    parent.ask("POST", f"deleted/{deleted}")
    assert kept.items() <= box.files().items()


def test_a_name_has_one_recording_in_every_language_and_on_both_screens(box, parent):
    sound = parent.ask("POST", "uploads/sound", recording())["medium"]
    who = parent.ask("POST", "people", {"name": "Zoë", "recording": sound})

    def is_recorded_once_in(language):
        parent.change(["language"], language)
        (found,) = parent.ask("GET", "voices?search=zoe")["phrases"]
        files = [name for name in box.files() if name.startswith("recordings/")]
        assert bool(parent.person(who)["recording"]) == found["recorded"] == (len(files) == 1)
        return found["recorded"]

    parent.ask("DELETE", f"voice/name.{who}")
    assert not is_recorded_once_in("de")
    sound = parent.ask("POST", "uploads/sound", recording())["medium"]
    parent.ask("PUT", f"voice/name.{who}", sound)
    assert is_recorded_once_in("fr")


def test_a_wheel_comes_back_the_same_from_its_export_and_prints(box, parent):
    picture = parent.ask("POST", "uploads/picture", photo())
    sound = parent.ask("POST", "uploads/sound", recording())["medium"]
    hands = [
        [
            {"label": "left\\right", "weight": "3", "picture": picture, "sound": sound},
            {"label": "Off", "weight": "0"},
            {"label": "B", "again": True},
        ],
        [{"label": "Red", "say": 'Say "red"'}, {"label": "שלום", "colour": "#123456"}],
    ]
    saved = parent.ask(
        "POST", "wheels", {"name": "Ours", "takes": "card", "throws": 2, "parts": hands}
    )
    exported = parent.send("GET", f"/api/wheel/{saved['id']}/export").body
    again = parent.ask(
        "POST", "wheels", parent.ask("POST", "wheels/import?name=a.zip", exported)["draft"]
    )
    first, second = (
        tomllib.loads((box.data / "wheels" / each["id"]).read_text()) for each in (saved, again)
    )
    assert first.pop("id") != second.pop("id")
    assert first | {"history": "Ours 2.toml"} == second
    assert [sector["label"] for sector in first["hand"][0]["sector"]] == ["left\\right", "Off", "B"]
    preview = parent.ask("POST", "wheels/preview", parent.ask("GET", "wheel/Ours.toml"))
    assert preview["weights"] == [[3, 0, 1], [1, 1]]
    printed = PdfReader(BytesIO(parent.send("GET", "/api/wheel/Ours.toml/print").body))
    assert "Ours" in printed.pages[0].extract_text()


def test_a_class_list_is_read_into_the_form_and_a_bad_one_names_its_reason(box, parent):
    before = box.files()
    table = "Class 2b;\nNo.;Name\n1;Owl\n2;Fox".encode("utf-16")
    found = parent.ask("POST", "wheels/import?name=Year+2.B.csv", table)["draft"]
    assert found["name"] == "Year 2.B"
    assert [row["label"] for row in found["parts"][0]] == ["Owl", "Fox"]
    assert parent.refusal("POST", "wheels/import?name=a.xlsx", b"PK\3\4") == (422, "file.damaged")
    assert box.files() == before


def test_a_wheel_that_was_changed_meanwhile_is_not_overwritten_and_no_version_is_lost(box, parent):
    first = parent.ask("POST", "wheels", draft("A", "B"))
    parent.ask("POST", "wheels", draft("A", "B", "C", **first))
    assert parent.refusal("POST", "wheels", draft("X", "Y", **first)) == (409, "conflict")
    parent.ask("POST", "wheel/Ours.toml/play")
    deleted = parent.ask("DELETE", "wheel/Ours.toml")
    assert (parent.ask("GET", "wheels")["own"], box.settings()["game"]) == ([], "lotti")
    for number, file, labels in ((deleted, "Ours", 3), (deleted - 1, "Ours%202", 2)):
        parent.ask("POST", f"deleted/{number}")
        assert len(parent.ask("GET", f"wheel/{file}.toml")["parts"][0]) == labels
    assert box.settings()["game"] == "Ours.toml"
