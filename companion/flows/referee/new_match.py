"""Setting up a refereed game."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from companion.core.dialogue import Beat, Dialogue, ask, colours, option, reversible
from companion.core.game import PLAYER_COUNTS, Document, Game, Start
from companion.core.match import Match
from companion.core.phrases import say
from companion.core.scene import Poster, Scene
from companion.flows.context import Context
from companion.flows.menus.choose_players import ask_players
from companion.flows.menus.setting_lists import PACES
from companion.flows.way_to_play import podium


def new_match(context: Context, game: Game[Any], last: Match[Any] | None) -> Dialogue[Match[Any]]:
    match, pace = yield from reversible(_SetUp(context, game, last).ask)
    if match.opening.colours != context.settings.players:
        yield from context.change(("players",), match.opening.colours)
    if pace != context.settings.referee.pace:
        yield from context.change(("referee", "pace"), pace)
        if pace == "quick":
            words = say("referee.quick_how")
            yield Beat(words, scene=Scene(Poster(("press", "knob")), caption=words))
    kind = "mapped" if match.game is game else "free"
    if game.unmapped and kind != context.settings.of_game(game.id).layout:
        yield from context.change((game.id, "layout"), kind)
    return match


class _SetUp:
    """What the questions depend on is fixed here, so that Back replays the same ones although
    teaching is saved, or a knob is first turned, on the way."""

    def __init__(self, context: Context, game: Game[Any], last: Match[Any] | None) -> None:
        self._context, self._game, self._last = context, game, last
        self._settings = settings = context.settings
        own, layout = context.snapshot.layouts.get(game.id, {}), context.layout(game)
        self._guessing = bool(game.layout and game.layout.taught_key not in own)
        seed = context.given.whim(2**32)
        self._start = Start((), 0, context.rules(game), layout, self._offer_teaching, seed)
        kind = settings.of_game(game.id).layout
        self._free = game.unmapped if kind == "free" else None
        self._same: Match[Any] | None = None
        if last and (kind is None or last.game is (self._free or game)):
            # Under today's house rules, and on today's layout unless that is only the stand-in.
            opening = last.game.amended(last.opening, self._start.rules, layout if own else None)
            self._same = opening and Match(last.game, opening)
        # Without a way to browse, nobody could report a move that the box did not expect.
        self._may_be_quick = context.can_browse and not settings.lock

    def ask(self) -> Dialogue[tuple[Match[Any], str | None]]:
        """The match, and the pace."""
        pace: str | None = self._settings.referee.pace
        if self._last and self._same:
            answer = yield from self._ask_for_the_same(self._last)
            if answer != "change":
                return self._same, "quick" if answer == "quick" else pace
        start = yield from self._ask_who_plays()
        match = yield from self._lay_out(start)
        if pace is None and self._may_be_quick and self._gains_by_speed(start.colours):
            pace = yield from ask(say("ask.pace"), PACES)
        return match, pace

    def _lay_out(self, start: Start) -> Dialogue[Match[Any]]:
        if not self._free and (opening := (yield from self._game.set_up(start))):
            return Match(self._game, opening)
        assert self._game.unmapped
        return Match(self._game.unmapped, (yield from self._game.unmapped.set_up(start)))

    def _gains_by_speed(self, players: tuple[str, ...]) -> bool:
        return not all(self._settings.timings(player).presses_alone for player in players)

    def _ask_for_the_same(self, last: Match[Any]) -> Dialogue[str]:
        prompt = say("ask.new_game")
        choices = [
            option("referee.same_again", "again", "same"),
            option("referee.change", "new", "change"),
        ]
        guided = self._settings.referee.pace != "quick"
        if (
            last.winners
            and guided
            and self._may_be_quick
            and self._gains_by_speed(last.opening.colours)
        ):
            prompt += say("referee.can_be_quicker")
            choices.append(option("referee.quicker", "hare-fast", "quick"))
        view = (lambda _: podium(last.winners)) if last.winners else None
        return (yield from ask(prompt, choices, view=view))

    def _ask_who_plays(self) -> Dialogue[Start]:
        settings, most = self._settings, PLAYER_COUNTS[-1]
        players: tuple[str, ...] = settings.players
        asks = not settings.lock and (bool(self._last) or len(players) not in PLAYER_COUNTS)
        if asks:
            players = yield from ask_players(self._context.players, most)
        elif len(players) not in PLAYER_COUNTS:
            players = self._last.opening.colours if self._last else self._context.players[:most]
        # A free table's set-up is kept short: whoever was just named first, starts.
        named = asks and self._free
        first = players[0] if named else (yield from ask(say("ask.who_starts"), colours(players)))
        return replace(self._start, colours=players, turn=players.index(first))

    def _offer_teaching(self, lesson: Callable[[], Dialogue[Document]]) -> Dialogue[Document]:
        context, game = self._context, self._game
        if game.layout and self._guessing and not self._settings.lock:
            choices = [
                option(f"{game.id}.teach.title", game.layout.picture, True),
                option("answer.later", "pass", False),
            ]
            if (yield from ask(say(f"{game.id}.teach.stand_in"), choices)):
                yield from context.learn_layout(game, (yield from lesson()))
        # Also after "Not now": the family may have taught it, and come back to this question.
        return context.layout(game)
