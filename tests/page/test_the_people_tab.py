"""People, Settings and Voices agree about each person."""

import json

from tests.page.served import Served, until
from tests.process.running import QUICK, history

SETTINGS = f"""game = "die"
play = "turns"
players = ["red", "yellow"]
{QUICK}
[input.red]
scan_seconds = 3
[people.person]
name = "Сова"
colour = "red"
[people.fox]
name = "Fox"
colour = "yellow"
"""


def form_of(parent, who):
    person = parent.person(who)
    return {key: person[key] for key in ("id", "revision", "name", "colour", "input")}


def test_timings_and_phrases_are_those_of_the_person_and_a_name_cannot_be_cleared(tmp_path):
    with Served(tmp_path, settings=SETTINGS) as box:
        parent = box.client("parent")
        owl = form_of(parent, "person")
        assert owl["input"] == {"scan_seconds": 3}
        assert parent.refusal("POST", "people", owl | {"name": " "}) == (422, "no_name")
        parent.ask("POST", "people", owl | {"input": {"hold_seconds": 1}})
        assert parent.person("person")["input"] == {"hold_seconds": 1}
        groups = parent.ask("GET", "settings")
        assert not [
            f for group in groups for f in group["fields"] if f["key"][:2] == ["input", "red"]
        ]
        assert "#person/person" in [group["address"] for group in groups]

        phrases = [each["id"] for each in parent.ask("GET", "voices")["phrases"]]
        assert phrases[:3] == ["name.person", "name.fox", "turns.turn.after_name"]
        found = parent.ask("GET", "voices?search=Red,+it%E2%80%99s+your+turn")["phrases"]
        assert found[0]["id"] == "turns.turn.after_name"


def test_in_mid_game_a_change_of_players_is_asked_about_and_can_wait(tmp_path):
    with Served(tmp_path, settings=SETTINGS) as box:
        parent = box.client("parent")
        box.play(box.press, until="spin")
        before, hare = box.files(), {"name": "Hare", "colour": "blue"}
        for request in (("POST", "people", hare), ("DELETE", "people/fox")):
            assert parent.refusal(*request) == (409, "mid_game")
        assert box.files() == before
        who = parent.ask("POST", "people?when=next", hare)
        deleted = parent.ask("DELETE", "people/fox?when=next")
        shown = parent.ask("GET", "people")
        assert shown["seats"] == [["red", "person"], ["blue", who]]
        assert shown["this_game"] == [["red", "person"], ["yellow", ""]]
        parent.ask("POST", f"deleted/{deleted}?when=now")
        until(
            lambda: (
                len(box.all("reloaded", "t")) >= 1
                and "Fox" in json.dumps(box.all("say", "text")[-3:])
            )
        )
        for _ in range(2):
            box.press()
            box.next("spin")
    assert [event["person"] for event in history(tmp_path)] == ["person", "fox", who]
