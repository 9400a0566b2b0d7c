"""What a turn can end in."""

from msgspec.structs import replace

from companion.core.moves import Mark, Move, Option, Step
from companion.core.phrases import Words, say
from companion.core.tunes import Tune
from companion.games.picnic.free_table.tally import TILES, Tally, winners
from companion.games.picnic.landings import pineapple_is_likely
from companion.games.picnic.position import COUNTERS, PINEAPPLES, UNKNOWN
from companion.games.picnic.table import PINEAPPLE

FEW_COUNTERS = 4
"""With no more than these left on the table, a turn seldom ends in food."""


def moves(tally: Tally, spin: str) -> list[Move[Tally]]:
    """Lists what a turn can end in, the likeliest first."""
    if winners(tally):
        return []
    return _counted(tally, spin) if tally.counted else _uncounted(tally, spin)


def quick_moves(tally: Tally, spin: str) -> list[Move[Tally]]:
    """Lists what a turn can end in at the quick pace.

    A guess at each turn would too often be wrong, so the box stops counting.
    """
    return [] if winners(tally) else _uncounted(tally.uncounted(), spin)


def _outcome(
    spin: str, name: str, picture: str, after: Tally, tune: Tune | None, doubt: Words = ()
) -> Move[Tally]:
    """Makes the move for one outcome. Its mark carries the spin, for the map to draw."""
    words, prompt = say(f"picnic.free.{name.replace('-', '_')}"), say("picnic.free.ask")
    choice = Option(name, words, picture, Mark(thing=spin), prompt)
    return Move((choice,), after.next_turn(), (Step(after, (), tune),), doubt=doubt)


def _counted(tally: Tally, spin: str) -> list[Move[Tally]]:
    turned = replace(tally, turned=tally.turned + 1)
    outcomes = [
        _outcome(spin, "no-pineapple", "tile-back", turned, None),
        _outcome(spin, PINEAPPLE, PINEAPPLE, turned.taking(PINEAPPLE), "pineapple"),
    ]
    if pineapple_is_likely(tally.pineapples, tally.turned):
        outcomes.reverse()
    food = _outcome(spin, "food", "apple", tally.taking(UNKNOWN), "food")
    left = COUNTERS - tally.counters
    if left > FEW_COUNTERS:
        outcomes.insert(0, food)
    elif left:
        outcomes.append(food)
    return [*outcomes, _outcome(spin, "nothing", "pass", tally, None)]


def _uncounted(tally: Tally, spin: str) -> list[Move[Tally]]:
    found, all_turned = tally.taking(PINEAPPLE), replace(tally, turned=TILES)
    # Whatever would end the game is asked about before it is believed.
    was_it_the_last = say("picnic.free.was_it_the_last") if found.pineapples == PINEAPPLES else ()
    are_all_turned = say("picnic.free.are_all_turned")
    return [
        _outcome(spin, "no-pineapple-found", "pass", tally, None),
        _outcome(spin, PINEAPPLE, PINEAPPLE, found, "pineapple", was_it_the_last),
        _outcome(spin, "all-turned", "tile-back", all_turned, None, are_all_turned),
    ]
