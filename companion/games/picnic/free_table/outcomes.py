"""What a turn can end in."""

from collections.abc import Iterator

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
    """The likeliest first."""
    if winners(tally):
        return []
    return list(_counted(tally, spin) if tally.counted else _uncounted(tally, spin))


def quick_moves(tally: Tally, spin: str) -> list[Move[Tally]]:
    """A guess at each turn would too often be wrong, so the box stops counting."""
    return [] if winners(tally) else list(_uncounted(tally.uncounted(), spin))


def _outcome(
    spin: str, name: str, picture: str, after: Tally, tune: Tune | None, doubt: Words = ()
) -> Move[Tally]:
    words, prompt = say(f"picnic.free.{name.replace('-', '_')}"), say("picnic.free.ask")
    choice = Option(name, words, picture, Mark(thing=spin), prompt)
    return Move((choice,), after.next_turn(), (Step(after, (), tune),), doubt=doubt)


def _counted(tally: Tally, spin: str) -> Iterator[Move[Tally]]:
    turned = replace(tally, turned=tally.turned + 1)
    food = [_outcome(spin, "food", "apple", tally.taking(UNKNOWN), "food")]
    backs = [
        _outcome(spin, "no-pineapple", "tile-back", turned, None),
        _outcome(spin, PINEAPPLE, PINEAPPLE, turned.taking(PINEAPPLE), "pineapple"),
    ]
    if pineapple_is_likely(tally.pineapples, tally.turned):
        backs.reverse()
    left = COUNTERS - tally.counters
    yield from food + backs if left > FEW_COUNTERS else backs + food * bool(left)
    yield _outcome(spin, "nothing", "pass", tally, None)


def _uncounted(tally: Tally, spin: str) -> Iterator[Move[Tally]]:
    found = tally.taking(PINEAPPLE)
    last = say("picnic.free.was_it_the_last") * (found.pineapples == PINEAPPLES)
    yield _outcome(spin, "no-pineapple-found", "pass", tally, None)
    yield _outcome(spin, PINEAPPLE, PINEAPPLE, found, "pineapple", last)
    all_turned, sure = replace(tally, turned=TILES), say("picnic.free.are_all_turned")
    yield _outcome(spin, "all-turned", "tile-back", all_turned, None, sure)
