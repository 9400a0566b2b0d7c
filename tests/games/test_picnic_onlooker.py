"""What the box makes of a move when the signs on the tiles are mixed."""

import pytest
from msgspec.structs import replace

from companion.games.picnic.looks import LOOKS, piles
from companion.games.picnic.position import Rules
from companion.games.picnic.set_up import opening
from tools.simulation.tile_camera import PretendTileCamera, free_spread

BARE_MOUNTAINS = 8, 10


class Watched:
    """Red has a rabbit on tile 1 and a fox on tile 2, and is about to move the rabbit."""

    def __init__(self):
        table = replace(free_spread(1), string=9)
        start = opening(("red", "blue"), 0, Rules(), table)
        for tile in BARE_MOUNTAINS:
            start = start.with_counters(tile, [])
        self.outing = replace(start, pairs=((1, 2), (3, 4)))
        self.camera, self.onlooker = PretendTileCamera(), LOOKS.onlooker(self.outing, {})
        self.onlooker.notice(self.camera.sighting(self.outing))
        self.onlooker.believe(self.outing)
        self.moves = LOOKS.moves(self.outing, "garden forest")
        self.after = next(m.after for m in self.moves if m.after.pairs[0][0] != 1)
        self.landing = self.after.pairs[0][0]

    def judged(self, shown, changed):
        sighting = self.camera.sighting(shown)
        tiles = tuple(changed(index, tile) for index, tile in enumerate(sighting.tiles))
        self.onlooker.notice(replace(sighting, tiles=tiles))
        return self.onlooker.judge([self.outing, *(move.after for move in self.moves)])


@pytest.fixture
def watched():
    return Watched()


@pytest.mark.parametrize("hundredths_gone", [4, 8])
def test_an_animal_that_hides_the_print_as_it_takes_a_counter_has_not_turned_the_tile(
    watched, hundredths_gone
):
    def hidden(index, tile):
        if index != watched.landing:
            return tile
        return replace(tile, change=0.7, print_kept=0, went=tile.went[:1] * hundredths_gone)

    [shown] = watched.judged(watched.after, hidden).positions
    alike = [move for move in watched.moves if piles(move.after) == piles(shown)]
    [told] = watched.onlooker.tell_apart(watched.outing, alike)
    assert (told.after.turned, len(told.after.food[0])) == ((), 1)


def test_a_shadow_over_the_others_animals_does_not_hold_up_a_plain_move(watched):
    one, other = BARE_MOUNTAINS
    seeming = watched.after.with_animal(1, 0, one).with_animal(1, 1, other)

    def shadowy(index, tile):
        """As much of the animal's colour has gone as has come."""
        both = tile.came + tile.went
        if index not in (3, 4, one, other):
            return tile
        return replace(tile, came=both, went=both, change=0.2)

    judgement = watched.judged(seeming, shadowy)
    assert (judgement.kind, piles(judgement.positions[0])) == ("this", piles(watched.after))


@pytest.mark.parametrize(("faint_change", "is_seen"), [(0, False), (0.05, True)])
def test_a_faint_change_makes_a_move_to_that_tile_worth_asking_about(
    watched, faint_change, is_seen
):
    def pale(index, tile):
        if index != watched.landing:
            return tile
        return replace(tile, change=0, came=(), went=(), faint_change=faint_change)

    judgement = watched.judged(watched.after, pale)
    assert (piles(watched.after) in map(piles, judgement.positions)) == is_seen


@pytest.mark.parametrize("owner", [1, 2])
def test_another_players_animal_that_leaves_the_picnic_is_not_taken_for_the_movers(owner):
    outing = opening(("red", "blue", "yellow"), 0, Rules(), replace(free_spread(1), string=9))
    camera, onlooker = PretendTileCamera(), LOOKS.onlooker(outing, {})
    onlooker.notice(camera.sighting(outing))
    onlooker.believe(outing)
    allowed = [move.after for move in LOOKS.moves(outing, "garden forest")]
    shown = outing.with_animal(owner, 0, max(allowed[0].pairs[0]))
    onlooker.notice(camera.sighting(shown))
    judgement = onlooker.judge([outing, *allowed])
    assert judgement.kind in ("other", "unclear")
    assert piles(judgement.positions[0]) == piles(shown)


def test_a_faint_move_is_doubted_if_the_other_animal_may_have_moved_too(watched):
    forest = next(m.after.pairs[0][1] for m in watched.moves if m.after.pairs[0][1] != 2)
    both = watched.outing.with_animal(0, 0, watched.landing).with_animal(0, 1, forest)

    def pale(index, tile):
        kept = 3 if index in (1, watched.landing) else 2
        change = min(tile.change, 0.08)
        return replace(tile, change=change, came=tile.came[:kept], went=tile.went[:kept])

    assert watched.judged(both, pale).kind == "unclear"
