"""Setting up a game of loose tiles is spreading them: the camera or a photo shows how they lie."""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any, TypeVar

from companion.core.moves import Position
from companion.core.phrases import Words, say
from companion.core.sighting import Sighting
from companion.engine.eyesight import Eyesight
from companion.flows.context import Context
from companion.flows.referee.watching.setting_up import FIRST_LOOK_SECONDS
from companion.flows.referee.watching.sightings import Until, why_blind
from companion.protocol.dialogue import (
    WITH_NO_MAP,
    Ask,
    AwaitSight,
    Beat,
    Choice,
    Dialogue,
    NoMap,
    Tidings,
    about_the_pieces,
    option,
)
from companion.protocol.game import Game, Start
from companion.protocol.looks import SeenStart, TileLooks

T = TypeVar("T")
STEADY_SECONDS = 2.0
"""While tiles are being laid, their number is not worth a word until it has stayed this long."""
LOOK_SECONDS = 4.0
"""How long it looks again, deaf to presses, before it says what is still the matter."""
LOOKS_IN_VAIN = 3
"""After so many, a bare press goes on with no map, so that one switch can always start a game."""


class Spreading:
    """One set-up. It keeps what it saw, so that Back replays the same questions."""

    def __init__(
        self, context: Context, game: Game[Any], looks: TileLooks[Any], played: Position | None
    ) -> None:
        """`played` is the last game's map, whose tiles may still be lying as it left them."""
        self._context, self._game, self._looks, self._played = context, game, looks, played
        self._own = dict(context.snapshot.layouts.get(game.id, {}))
        self._kept: dict[object, Any] = {}
        photo = context.eyesight.photo
        self._photo = photo.sighting if photo and photo.sighting.tiles else None

    def opening(self, start: Start) -> Dialogue[Position | None]:
        """Returns None if the players would rather be asked. It may raise `NoMap`."""
        context, game, sight = self._context, self._game, self._context.eyesight
        assert game.layout
        may_measure = game.layout.taught_key not in self._own and not context.settings.lock
        players = Position(start.colours, start.turn)
        learn = partial(context.learn_layout, game, seen=True)
        seen_start = SeenStart(players, start.rules, self._own, learn, may_measure)

        def set_up(sighting: Sighting) -> Dialogue[Position | None]:
            return about_the_pieces(self._looks.set_up(seen_start, sighting), WITH_NO_MAP)

        if self._photo and (opening := (yield from set_up(self._photo))):
            return opening
        if not context.watched:
            yield Beat(say("camera.another_photo"))
            return None
        if sight.state is None:
            yield AwaitSight(FIRST_LOOK_SECONDS, Until(lambda: sight.state))
        unwanted: Sighting | None = None
        for attempt in count():
            news = partial(self._a_new_spread, unwanted)
            sighting = self._once(("seen", attempt), news) or (
                yield from self._wait_for(attempt, news)
            )
            if sighting is None:
                break
            opening = yield from set_up(sighting)
            if opening and self._once(("fits", attempt), partial(self._still_lies_so, opening)):
                return opening
            unwanted = sighting
        return None

    def _once(self, key: object, find: Callable[[], T]) -> T:
        if key not in self._kept:
            self._kept[key] = find()
        kept: T = self._kept[key]
        return kept

    def _in_sight(self) -> Sighting | None:
        latest = self._context.eyesight.latest
        return latest if latest and latest.tiles else None

    def _lies_as(self, position: Position, sighting: Sighting) -> bool:
        onlooker = self._looks.onlooker(position, {})
        onlooker.notice(sighting)
        return onlooker.knows_the_tiles

    def _still_lies_so(self, opening: Position) -> bool:
        sighting = self._in_sight()
        return sighting is None or self._lies_as(opening, sighting)

    def _a_new_spread(self, unwanted: Sighting | None) -> Sighting | None:
        sighting = self._in_sight()
        if sighting is None or sighting is unwanted:
            return None
        return None if self._played and self._lies_as(self._played, sighting) else sighting

    def _wait_for(
        self, attempt: int, news: Callable[[], Sighting | None]
    ) -> Dialogue[Sighting | None]:
        sight, lay_out = self._context.eyesight, say(f"{self._game.id}.lay_out")
        again: Choice[Any] = option(f"{self._game.id}.see.look_again", "camera", "again")
        others = [option("camera.no_map", "no-map", "no_map"), option("camera.ask_us", "knob", "")]
        looks = 0
        while True:
            trouble, lying = _trouble(sight, self._looks.count), self._in_sight()
            choices = [option("camera.ready", "yes", lying) if lying else again, *others]
            focus = 1 if looks >= LOOKS_IN_VAIN and not lying else 0
            lookout = _Laying(sight, self._looks.count, news, trouble)
            answer = yield Ask(
                trouble or lay_out, choices, focus, can_go_back=True, lookout=lookout
            )
            if answer == "no_map":
                raise NoMap
            if answer == "again":
                looks += 1
                yield AwaitSight(LOOK_SECONDS, Until(news))
                if spread := self._once(("looked", attempt, looks), news):
                    return spread
            elif answer != "changed":
                return answer if isinstance(answer, Sighting) else None


class _Laying:
    """Ends the wait with the tiles once they are all there, or to say what is now the matter."""

    def __init__(
        self, sight: Eyesight, wanted: int, news: Callable[[], Sighting | None], said: Words
    ) -> None:
        self._sight, self._wanted, self._news, self._said = sight, wanted, news, said
        self._judged = sight.latest
        self._had_tiles = bool(sight.latest and sight.latest.tiles)
        self._due: float | None = None

    def deadline(self) -> float | None:
        return self._due

    def news(self, now: float) -> Tidings | None:
        if self._sight.latest is not self._judged:
            self._judged, self._due = self._sight.latest, now + STEADY_SECONDS
            if spread := self._news():
                return Tidings(answer=spread)
        if self._due is None or now < self._due:
            return None
        self._due = None
        is_news = _trouble(self._sight, self._wanted) not in ((), self._said)
        has_tiles = bool(self._judged and self._judged.tiles)
        is_outdated = self._sight.state != "covered" and has_tiles != self._had_tiles
        return Tidings(answer="changed") if is_news or is_outdated else None


def _trouble(sight: Eyesight, wanted: int) -> Words:
    """Says what the camera sees in place of the tiles. An empty table needs no word."""
    latest = sight.latest
    if latest is None or latest.hindrance in (None, "no_tiles"):
        return ()
    if latest.hindrance != "miscount":
        return why_blind(latest)
    why = "camera.touching" if latest.counted >= wanted - 2 else "camera.too_few"
    return say("camera.i_count", latest.counted) + say(
        "camera.too_many" if latest.counted > wanted else why
    )
