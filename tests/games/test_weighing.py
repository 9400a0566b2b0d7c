"""The weighing of positions, on sightings that are made up with no picture."""

import pytest
from msgspec.structs import replace

from companion.core.sighting import Sighting
from companion.games.lotti import documents
from companion.games.lotti.looks import LOOKS, piles, places
from companion.games.lotti.position import Race, Rules
from companion.games.lotti.rules import moves
from companion.games.seeing.onlooker import Onlooker
from companion.games.seeing.weighing import Judgement
from tools.simulation.camera import MARKED_BOARD, PretendCamera

OPENING = Race(
    ("red", "blue"), 0, documents.read_board(MARKED_BOARD), Rules(), ((0, 0), (0, 0)), (4, 13), 0
)
UNDER_WAY = replace(OPENING, rabbits=((0, 5), (2, 10)))


class Table:
    def __init__(self, race, **paints):
        self.camera, self.onlooker = (
            PretendCamera(LOOKS, MARKED_BOARD, paints),
            Onlooker(LOOKS, race),
        )
        assert self.judged(race, [race]).kind == "this"

    def judged(self, real, expected):
        self.onlooker.notice(self.camera.sighting(real))
        return self.onlooker.judge(expected)


def allowed(race, spin):
    return [race, *(move.after for move in moves(race, spin))]


@pytest.mark.parametrize("spin", ["2", "3", "plank", "bridge", "mole"])
def test_each_legal_move_is_told_from_all_others_and_from_none(spin):
    table, expected = Table(UNDER_WAY), allowed(UNDER_WAY, spin)
    assert len(expected) > 1
    for real in reversed(expected):  # Each is put back, and another made.
        judgement = table.judged(real, expected)
        assert (judgement.kind, piles(judgement.positions[0])) == ("this", piles(real))


@pytest.mark.parametrize(
    "real",
    [
        UNDER_WAY.with_rabbit(0, 5, 8),
        UNDER_WAY.with_rabbit(1, 2, 3),
        UNDER_WAY.with_rabbit(0, 5, 9),
        UNDER_WAY.with_plank(4, 22),
        replace(UNDER_WAY, bridge=1),
        replace(UNDER_WAY, rabbits=((2, 10), (0, 5))),
        replace(UNDER_WAY, rabbits=((13, 20), (5, 18)), planks=(13, 18), bridge=1),
    ],
    ids=["miscount", "not yours", "on a hole", "plank", "bridge", "swapped", "many turns on"],
)
def test_what_no_move_gives_is_read_from_the_table(real):
    judgement = Table(UNDER_WAY).judged(real, allowed(UNDER_WAY, "2"))
    assert (judgement.kind, piles(judgement.positions[0])) == ("other", piles(real))


def test_pieces_of_other_colours_than_the_players_chose_are_learned_and_never_accused():
    table, race = Table(OPENING, red=(30, 170, 170), blue=(40, 40, 40)), OPENING
    for spin in "23":
        after = moves(race, spin)[0].after
        assert after in table.judged(after, allowed(race, spin)).positions
        table.onlooker.believe(race := after)
    after = moves(race, "3")[0].after
    assert table.judged(after, allowed(race, "3")) == Judgement("this", (after,))
    swapped = replace(race, rabbits=race.rabbits[::-1])
    assert table.judged(swapped, [race]) == Judgement("other", (swapped,))


@pytest.mark.parametrize("colour", [(60, 70, 62), (20, 20, 20)], ids=["shadow", "crumb"])
def test_what_is_no_piece_on_the_space_that_a_hop_would_reach_is_no_move(colour):
    table = Table(UNDER_WAY)
    looks = list(table.camera.sighting(UNDER_WAY).places)
    looks[2] = replace(looks[2], change=0.8, colours=(colour,) * 15)
    table.onlooker.notice(Sighting("clear", tuple(looks)))
    assert table.onlooker.judge(allowed(UNDER_WAY, "2")) == Judgement("this", (UNDER_WAY,))


def redrawn(table, real, space, **look):
    """Shows the onlooker a race, in which one space looks otherwise."""
    looks = list(table.camera.sighting(real).places)
    looks[space - 1] = replace(looks[space - 1], **look)
    table.onlooker.notice(Sighting("clear", tuple(looks)))
    return table.onlooker.judge(allowed(UNDER_WAY, "2"))


def test_a_rabbit_of_the_colour_of_its_space_is_followed_by_its_outline(monkeypatch):
    monkeypatch.setattr(PretendCamera, "GROUND", (170, 38, 34))
    table, after = Table(UNDER_WAY), UNDER_WAY.with_rabbit(0, 0, 3)
    assert piles(after) in map(piles, allowed(UNDER_WAY, "2"))
    judgement = redrawn(table, after, 3, change=0.05, colours=(), outline=0.5, redrawn=0.5)
    assert (judgement.kind, piles(judgement.positions[0])) == ("this", piles(after))


def test_a_rabbit_that_is_hard_to_make_out_is_not_said_to_be_missing():
    table, after = Table(UNDER_WAY), UNDER_WAY.with_rabbit(0, 5, 7)
    look = {"change": 0.2, "colours": (), "outline": 0.3, "redrawn": 0.3}
    assert redrawn(table, after, 7, **look).kind == "unclear"


@pytest.mark.parametrize(("space", "rabbits"), [(3, (3, 5)), (20, (0, 5))], ids=["near", "far"])
def test_a_faint_outline_is_a_rabbit_only_where_one_may_well_have_got(monkeypatch, space, rabbits):
    monkeypatch.setattr(PretendCamera, "GROUND", (170, 38, 34))
    table = Table(UNDER_WAY)
    looks = list(table.camera.sighting(UNDER_WAY).places)
    looks[space - 1] = replace(looks[space - 1], change=0.1, outline=0.4, redrawn=0.4)
    table.onlooker.notice(Sighting("clear", tuple(looks)))
    judgement = table.onlooker.read(UNDER_WAY)
    assert (judgement.kind, judgement.positions[0].rabbits[0]) == ("other", rabbits)


def test_a_first_rabbit_that_looks_like_anothers_unseen_one_is_not_objected_to():
    table, after = Table(OPENING, red=(40, 80, 160)), moves(OPENING, "2")[0].after
    assert table.judged(after, allowed(OPENING, "2")).kind != "other"


def test_a_bridge_lies_over_the_spaces_that_it_rests_on():
    board, overhung = OPENING.board, LOOKS.terrain(OPENING).overhung
    for site, ends in enumerate(board.bridges):
        assert all(board.finish + site in overhung[end - 1] for end in ends)
    assert overhung[0] == ()


def test_a_site_of_the_bridge_is_watched_where_no_space_lies():
    spots = [[0.05 * space, 0.5] for space in range(25)]
    straight = MARKED_BOARD | {"spots": spots, "bridges": [[2, 6], [9, 12]]}
    assert all(abs(x - spot[0]) > 0.015 for x, _ in places(straight)[-2:] for spot in spots)
