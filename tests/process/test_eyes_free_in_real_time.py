"""The listener of tests/flows on the real process, at the pace of real speech."""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest

from tests.flows.listener import REACTION_SECONDS, Listener
from tests.process.running import Running, history
from tools.simulation.listener import liking

SETTINGS = '[spin]\nseconds = 1\n[input]\nmode = "auto-scan"\nscan_seconds = 1\n'


def listen_and_play(data, language, game):
    player, heard = Listener(language, game), 0
    with Running(data, "--seed", 3, settings=SETTINGS) as box:
        while not player.winner:
            said = box.all("say", "text")
            if len(said) == heard:
                box.next()
                continue
            heard += 1
            if player.hears(said[heard - 1]):
                time.sleep(REACTION_SECONDS)
                said = box.all("say", "text")
                for missed in said[heard:] if not player.wishes else ():
                    player.hears(missed)
                heard = len(said)
                box.press("jack1")
                player.pressed()
    recorded = history(data)
    assert player.undid
    assert player.winner in next(e["winners"] for e in recorded if e["event"] == "over")
    return player.presses


@pytest.mark.real_time
@pytest.mark.timeout(3600)
def test_one_switch_and_no_sight_win_each_game_in_each_language(tmp_path):
    cases = list(product(("en", "de", "fr"), ("lotti", "picnic")))
    with ThreadPoolExecutor(len(cases)) as pool:
        presses = pool.map(lambda case: listen_and_play(tmp_path / "-".join(case), *case), cases)
        print(dict(zip(cases, presses, strict=True)))


CHILD_AND_BOX = """
play = "referee"
language = "en"
players = ["red", "blue"]
[spin]
seconds = 1
[people.kid]
name = "Mia"
colour = "red"
mode = "auto-scan"
scan_seconds = 1
by_ear = true
jack = 1
[people.robot]
colour = "blue"
strength = "gentle"
"""


def play_by_ear(data, game):
    """Presses for the first option that sounds good; after a whole round, for the best heard."""
    with Running(data, "--seed", 3, "--game", game, settings=CHILD_AND_BOX) as box:
        heard, options = [], []
        while (event := box.next("say", "choices", "over"))["event"] != "over":
            if event["event"] == "choices":
                heard, options = [], [item["label"] for item in event["items"]]
                continue
            said = event["text"]
            a_move = "How am I doing?" in options and said in options
            best = said in heard and liking(said) == max(map(liking, heard))
            if a_move and said not in ASIDES:
                heard.append(said)
            wanted = (liking(said) >= 3 or best) if a_move else said in options or "Mia" in said
            if wanted:
                time.sleep(REACTION_SECONDS)
                box.press("jack1")
    return box


ASIDES = "How am I doing?", "Something else.", "Go back."


@pytest.mark.real_time
@pytest.mark.timeout(3600)
def test_one_child_with_one_switch_plays_both_games_by_ear_against_the_box(tmp_path):
    with ThreadPoolExecutor(2) as pool:
        for box in pool.map(lambda game: play_by_ear(tmp_path / game, game), ("lotti", "picnic")):
            said = box.all("say", "text")
            assert {"Mia, it's your turn.", "My turn!"} <= set(said)
            print(*said, sep=" | ")
