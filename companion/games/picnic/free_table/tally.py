"""What the box keeps of a table that it has no map of, and how the journal spells it."""

from collections.abc import Mapping
from typing import Any, Self

from msgspec.structs import asdict, replace

from companion.core import checks
from companion.core.moves import Document
from companion.core.phrases import Words, say
from companion.games.picnic.position import COUNTERS, PINEAPPLES, UNKNOWN, Gathering, Rules, leaders
from companion.games.picnic.table import DESTINATIONS, PINEAPPLE

TILES = len(DESTINATIONS)


class Tally(Gathering, frozen=True):
    turned: int
    """How many tiles have been turned over."""
    is_counted: bool = True
    """False once a turn has gone by at the quick pace. The box then knows only of pineapples, and
    of the last tile being turned."""

    @property
    def counted(self) -> bool:
        return self.is_counted

    @property
    def counters(self) -> int:
        """How many counters of food have been taken in all."""
        return sum(line.count(UNKNOWN) for line in self.food)

    def uncounted(self) -> Self:
        """Returns the tally with all but its pineapples forgotten."""
        food = tuple((PINEAPPLE,) * line.count(PINEAPPLE) for line in self.food)
        return replace(self, food=food, turned=0, is_counted=False)


def winners(tally: Tally) -> tuple[str, ...]:
    return leaders(tally) if tally.pineapples >= PINEAPPLES or tally.turned >= TILES else ()


def impossible(tally: Tally) -> tuple[Words, str] | None:
    if tally.counters > COUNTERS or tally.pineapples > PINEAPPLES:
        return say("picnic.why.too_much"), "The game has 24 counters and three pineapples."
    return None


def write(tally: Tally) -> Document:
    """Writes a tally, with None for each count that the box has stopped keeping."""
    players = [
        {
            "colour": colour,
            "food": line.count(UNKNOWN) if tally.counted else None,
            "pineapples": line.count(PINEAPPLE),
        }
        for colour, line in zip(tally.colours, tally.food, strict=True)
    ]
    turned = tally.turned if tally.counted or tally.turned == TILES else None
    return {
        "rules": asdict(tally.rules),
        "tally": {"players": players, "turn": tally.turn, "turned": turned},
    }


def read(document: Mapping[str, Any]) -> Tally:
    rules = Rules(**checks.house_rules(document.get("rules"), asdict(Rules())))
    given = checks.table(document.get("tally"), "tally", ("players", "turn", "turned"))
    players, colours, turn = checks.players(given, ("food", "pineapples"))
    food = tuple(map(_read_line, players))
    turned = checks.whole(given.get("turned") or 0, "turned", 0, TILES)
    return Tally(colours, turn, rules, food, turned, is_counted=players[0].get("food") is not None)


def _read_line(player: Mapping[str, Any]) -> tuple[str, ...]:
    pineapples = checks.whole(player.get("pineapples"), "pineapples", 0, PINEAPPLES)
    counters = checks.whole(player.get("food") or 0, "food", 0, COUNTERS)
    return (PINEAPPLE,) * pineapples + (UNKNOWN,) * counters
