"""The referee spins any game's wheel by the one model of chance: hands, decks and all."""

import json
from random import Random

import pytest

from companion import games
from companion.commands.moves import reply
from companion.core.chance import Round, Spin, draws_of
from tools.simulation.simulator import Table
from tools.simulation.spin_account import label_of

every_game = pytest.mark.parametrize("name", games.GAME_IDS)


def refereed(name, pace="guided"):
    settings = {"players": ["red", "blue"], "referee": {"pace": pace}, "spin": {"seconds": 0}}
    return Table(game=name, play="referee", **settings)


def spins_of_each_match(table):
    matches = []
    for record in table.journal:
        if record.kind == "match":
            matches.append([])
        elif record.kind == "spin":
            matches[-1].append(record)
    return matches


@every_game
def test_a_turn_is_one_throw(name):
    assert games.game(name).wheel.throws == 1


@every_game
@pytest.mark.parametrize("pace", ["guided", "quick"])
def test_each_spin_is_drawn_from_what_the_last_one_left_through_undos_and_power_cuts(name, pace):
    table, whim, odds = refereed(name, pace), Random(1), games.game(name).wheel.odds
    for _ in range(150):
        table.press()
        if whim.random() < 0.1:
            table.restart()
        elif whim.random() < 0.1 and table.journal[-1].kind in ("move", "spin"):
            table.press("back")
            table.choose("undo" if "undo" in table.offered else table.focused)
    assert sum(map(len, spins_of_each_match(table))) > 15
    assert "undo" in [record.kind for record in table.journal]
    for records in spins_of_each_match(table):
        left = Round(odds)
        for record in records:
            spin = Spin.of(record)
            assert (spin.before, len(spin.sectors)) == (left, len(odds.draws))
            assert label_of(record.fields["result"]) == spin.label
            assert all(draw.odds.weights[draw.sector] for draw in draws_of(record))
            left = spin.after


@every_game
def test_the_end_of_a_round_is_said_and_what_is_left_shows(name):
    table, wheel, heard = refereed(name), games.game(name).wheel, ""
    for _ in range(60):
        table.press()
        heard += table.heard()
        if table.box.upcoming() and table.journal[-1].kind == "move":
            left = Spin.of(spins_of_each_match(table)[-1][-1]).after
            counts = [count.number for count in table.box.upcoming().counts]
            assert counts == ([left.left] if wheel.takes else [])
    ends = sum(Spin.of(r).before.has_ended for m in spins_of_each_match(table) for r in m)
    assert bool(ends) == bool(wheel.takes)
    assert ("shuffle" in heard) == (wheel.takes == "card")


@pytest.mark.parametrize("name", [n for n in games.GAME_IDS if not all(games.game(n).wheel.hands)])
def test_a_spin_as_the_events_spell_it_can_be_asked_about(name):
    """Hands that have names, as Picnic's do, are asked about in the game's own tests."""
    table = refereed(name)
    while "spin" not in table.last:
        table.press()
    state = table.last["position"]
    question = {key: value for key, value in state.items() if key not in ("event", "t")}
    question |= {"game": name, "spin": table.last["spin"]["result"]}
    assert reply(json.dumps(question).encode())["moves"]
