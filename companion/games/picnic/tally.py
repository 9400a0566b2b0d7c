"""A picnic that the box has no map of. The players judge tiles and strings, and the box counts."""

from collections.abc import Mapping
from typing import Any, Self

from msgspec.structs import replace

from companion.core import checks
from companion.core.maps import Map, Sprite
from companion.core.moves import Document, Move, Option, Position, Step
from companion.core.phrases import Words, say
from companion.core.tunes import Tune
from companion.games.picnic import commentary, edit, telling
from companion.games.picnic.food_lines import legend
from companion.games.picnic.position import ANIMALS, COUNTERS, PINEAPPLES, UNKNOWN, Gathering
from companion.games.picnic.table import DESTINATIONS, PINEAPPLE
from companion.games.picnic.view import CLOTH
from companion.protocol.dialogue import Dialogue, ask, numbers, option
from companion.protocol.tally import Tally

TILES = len(DESTINATIONS)
FEW_COUNTERS = 4
"""With no more than these left on the table, a turn seldom ends in food."""


class Finds(Gathering, Tally, frozen=True):
    tiles_turned: int = 0
    counted: bool = True
    """False once a turn has gone by unreported. The box then knows only of the pineapples that it
    was told of, and of the last tile being turned."""

    @classmethod
    def of(cls, position: Position) -> Self:
        if not isinstance(position, Gathering):
            return cls(position.colours, position.turn, ((),) * len(position.colours))
        food = tuple(_line(line.count(PINEAPPLE), _counters(line)) for line in position.food)
        return cls(position.colours, position.turn, food, position.tiles_turned)

    def onto(self, position: Any) -> Any:
        food = self.food
        if not self.counted:  # Nobody has fewer counters than when the map was put away.
            pairs = zip(self.food, position.food, strict=True)
            food = tuple(_line(told.count(PINEAPPLE), _counters(seen)) for told, seen in pairs)
        return replace(position, turn=self.turn, food=food)

    def uncounted(self) -> Self:
        food = tuple(_line(line.count(PINEAPPLE), 0) for line in self.food)
        return replace(self, food=food, tiles_turned=0, counted=False)

    def endings(self) -> list[Move[Any]]:
        if not self.counted:
            return [
                _ending("no-pineapple-found", "pass", self),
                _ending(PINEAPPLE, PINEAPPLE, self.taking(PINEAPPLE), "pineapple"),
                _ending("all-turned", "tile-back", replace(self, tiles_turned=TILES)),
            ]
        turned = replace(self, tiles_turned=self.tiles_turned + 1)
        endings = [
            _ending("no-pineapple", "tile-back", turned),
            _ending(PINEAPPLE, PINEAPPLE, turned.taking(PINEAPPLE), "pineapple"),
        ]
        if left := COUNTERS - sum(map(_counters, self.food)):
            food = _ending("food", "apple", self.taking(UNKNOWN), "food")
            endings.insert(0 if left > FEW_COUNTERS else len(endings), food)
        return [*endings, _ending("nothing", "pass", self)]

    def reminder(self, rules: Mapping[str, bool], spin: str, times_before: int) -> Words:
        return say("picnic.free.who_takes_what") if rules["advanced"] else ()

    @property
    def has_counts(self) -> bool:
        return True

    def view(self, spin: str) -> Map:
        """Draws where each animal may go while a turn is played, and the picnic between turns."""
        shapes = [] if spin else [Sprite("picnic", (0.51, 0.5), 0.6)]
        for animal, kind, y in zip(ANIMALS, spin.split(), (0.26, 0.74), strict=False):
            shapes += Sprite(animal, (0.23, y), 0.4), Sprite(kind, (0.78, y), 0.43)
            shapes.append(Sprite("play", (0.49, y), 0.12))
        return Map((), tuple(shapes), legend=tuple(legend(self)), colour=CLOTH)

    def describe(self) -> list[Words]:
        if not self.counted:
            return [commentary.standing(self)]
        turned = say("picnic.free.tiles_turned") + say("number", self.tiles_turned)
        lines = map(telling.line_of_food, self.colours, self.food)
        return [*lines, turned, commentary.standing(self)]

    def edit(self) -> Dialogue[Self]:
        """Puts one count right. Once the box has stopped counting, that is of the pineapples."""
        counts = [
            option("picnic.fix.any_food", "apple", UNKNOWN),
            option("picnic.free.pineapples", PINEAPPLE, PINEAPPLE),
            option("picnic.free.turned", "tile-back", ""),
        ]
        wrong = (yield from ask(say("ask.what_is_wrong"), counts)) if self.counted else PINEAPPLE
        if wrong:
            whose = "free.whose_pineapples" if wrong == PINEAPPLE else "fix.whose_food"
            owner = yield from edit.ask_whose(self, f"picnic.{whose}")
            return (yield from edit.ask_how_many(self, owner, wrong))
        choices = numbers(range(TILES + 1))
        turned = yield from ask(say("picnic.fix.how_many"), choices, self.tiles_turned)
        return replace(self, tiles_turned=turned)

    def write(self) -> Document:
        written = Tally.write(self)
        for player, line in zip(written["players"], self.food, strict=True):
            player["food"] = _counters(line) if self.counted else None
            player["pineapples"] = line.count(PINEAPPLE)
        if self.counted or self.tiles_turned == TILES:
            written["turned"] = self.tiles_turned
        return written

    @classmethod
    def read(cls, written: Any) -> Self:
        turns, players = Tally.read(written), written["players"]
        food = tuple(
            _line(
                checks.whole(player.get("pineapples"), "pineapples", 0, PINEAPPLES),
                checks.whole(player.get("food") or 0, "food", 0, COUNTERS),
            )
            for player in players
        )
        turned = checks.whole(written.get("turned") or 0, "turned", 0, TILES)
        return cls(turns.colours, turns.turn, food, turned, players[0].get("food") is not None)


def _line(pineapples: int, counters: int) -> tuple[str, ...]:
    return (PINEAPPLE,) * pineapples + (UNKNOWN,) * counters


def _counters(line: tuple[str, ...]) -> int:
    return len(line) - line.count(PINEAPPLE)


def _ending(name: str, picture: str, after: Finds, tune: Tune | None = None) -> Move[Finds]:
    words = say(f"picnic.free.{name.replace('-', '_')}")
    choice = Option(name, words, picture, prompt=say("picnic.free.ask"))
    return Move((choice,), after.next_turn(), (Step(after, (), tune),))
