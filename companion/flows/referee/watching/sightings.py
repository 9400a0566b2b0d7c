"""Small things that every dialogue with a camera needs."""

from collections.abc import Callable

from msgspec import Struct

from companion.core.moves import Position
from companion.core.phrases import Words, say
from companion.core.sighting import Sighting
from companion.flows.referee.match_in_play import MatchInPlay
from companion.protocol.dialogue import Tidings
from companion.protocol.tally import Tally

_HAS_A_FIX = ("dark", "far", "cut_off", "no_camera", "no_photo")


class Until(Struct, frozen=True):
    """A lookout that ends a wait with the first true value that it is given."""

    found: Callable[[], object]

    def news(self, now: float) -> Tidings | None:
        found = self.found()
        return Tidings(answer=found) if found else None

    def deadline(self) -> None:
        return None


def why_blind(sighting: Sighting | None) -> Words:
    hindrance = sighting.hindrance if sighting else "no_camera"
    fix = say(f"camera.why.{hindrance}") if hindrance in _HAS_A_FIX else ()
    return say("camera.cannot_see") + fix


def last_map(play: MatchInPlay) -> Position:
    """Returns the latest map that fits today's layout, or else a board as it is laid out."""
    context, game, match = play.context, play.game, play.match
    assert game.looks
    layout = context.layout(game)
    maps = (p for p in (match.position, *match.earlier_positions()) if not isinstance(p, Tally))
    last = next(maps, None)
    fitting: Position | None = last and game.amended(last, match.rules, layout)
    return fitting or game.looks.any_opening(play.tally, match.rules, layout)
