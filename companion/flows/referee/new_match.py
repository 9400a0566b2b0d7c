"""Setting up a refereed game."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from companion.core.moves import NO_MARK, PLAYER_COUNTS, Document, Position
from companion.core.people import name_of, picture_of
from companion.core.phrases import say
from companion.flows.context import Context
from companion.flows.menus.choose_players import (
    LineUp,
    ask_players,
    nobody_plays,
    take_seats,
    take_waiting_seats,
)
from companion.flows.menus.setting_lists import PACES
from companion.flows.way_to_play import podium
from companion.games.match import Match
from companion.protocol.dialogue import (
    UNTIL_TOLD,
    WITH_NO_MAP,
    Beat,
    Choice,
    Dialogue,
    HideScores,
    NoMap,
    about_the_pieces,
    ask,
    colours,
    option,
    reversible,
)
from companion.protocol.game import Game, Start
from companion.protocol.looks import TileLooks
from companion.protocol.scene import Poster, Scene
from companion.protocol.tally import Tally

if TYPE_CHECKING:
    from companion.flows.referee.watching.spreading import Spreading


class WhoPlays(Struct):
    """The answers of a set-up that has yet to end, since a photo from the page begins it anew."""

    answers: tuple[LineUp, str] | None = None


def new_match(
    context: Context, game: Game[Any], last: Match | None, who: WhoPlays
) -> Dialogue[Match]:
    yield from take_waiting_seats(context)
    match, line_up, pace = yield from reversible(_SetUp(context, game, last, who).ask)
    who.answers = None
    yield from take_seats(context, line_up)
    if pace != context.settings.referee.pace:
        yield from context.change(("referee", "pace"), pace)
        if pace == "quick":
            yield _how_to_be_quick(context, match)
    kind = "mapped" if match.has_map else "free"
    if kind != context.settings.of_game(game.id).layout:
        yield from context.change((game.id, "layout"), kind)
    return match


def _how_to_be_quick(context: Context, match: Match) -> Beat:
    how, pictures = say("map.how_to_tell"), ("press", "knob")
    if not context.has_a_knob:
        how, pictures = say("map.how_to_tap"), ("wheel", "tablet")
    words = say("referee.quick_how") + (how if match.has_map else ())
    return Beat(words, scene=Scene(Poster(pictures), caption=words))


class _SetUp:
    """The questions before a match.

    What they depend on is fixed at the start, so that Back replays the same ones although teaching
    is saved, or a knob is first turned, on the way.
    """

    def __init__(
        self, context: Context, game: Game[Any], last: Match | None, who: WhoPlays
    ) -> None:
        self._context, self._game, self._last, self._who = context, game, last, who
        self._answered, who.answers = who.answers if context.eyesight.photo else None, None
        settings = context.settings
        self._settings = settings
        own, layout = context.snapshot.layouts.get(game.id, {}), context.layout(game)
        self._guessing = bool(game.layout and game.layout.taught_key not in own)
        seed = context.given.whim(2**32)
        rules, kind = context.rules(game), settings.of_game(game.id).layout
        self._start = Start((), 0, rules, layout, self._offer_teaching, seed, kind == "mapped")
        self._is_watched = bool(context.watched)
        self._spreading = _spreading(context, game, last)
        self._is_free = kind == "free" and not (self._is_watched or self._spreading)
        self._same: Match | None = None
        self._today = LineUp(context.players, settings.people, context.snapshot.retired_ids)
        if last and not settings.players:
            self._today = replace(self._today, colours=last.opening.colours)
        seats = self._today.colours
        fits = len(seats) in PLAYER_COUNTS
        if last and fits and not nobody_plays(settings, seats):
            # Under today's house rules, and on today's layout unless that is only the stand-in.
            opening = game.amended(last.opening, rules, context.own_layout(game))
            fits_the_kind = kind is None or isinstance(opening, Tally) == self._is_free
            if self._spreading:  # Only the players are the same: the tiles are spread anew.
                self._same = Match(game, last.opening, rules)
            elif opening and fits_the_kind:
                self._same = Match(game, opening, rules)
        self._may_be_quick_again = self._may_be_quick

    @property
    def _may_be_quick(self) -> bool:
        """Without a way to browse, nobody could report a move, a pineapple or a winner.

        The pace is the last question, so it can go by how the others were answered.
        """
        if self._is_watched and self._settings.referee.pace is None:
            return False  # It is quick unasked, for as long as the camera sees.
        return self._context.can_browse and not self._settings.lock

    def ask(self) -> Dialogue[tuple[Match, LineUp, str | None]]:
        """Asks them, and returns the match, who plays it, and the pace."""
        pace: str | None = self._settings.referee.pace
        if self._last and self._same and not self._answered:
            answer = yield from self._ask_for_the_same(self._last)
            if answer != "change":
                match = yield from self._with_todays_players(self._same)
                return match, self._today, "quick" if answer == "quick" else pace
        yield HideScores()
        line_up, first = self._who.answers = self._answered or (yield from self._ask_who_plays())
        match = yield from self._lay_out(line_up, first)
        if pace is None and self._may_be_quick and self._gains_by_speed(line_up.colours):
            pace = yield from ask(say("ask.pace"), PACES)
        return match, line_up, pace

    def _with_todays_players(self, same: Match) -> Dialogue[Match]:
        """The same match, unless somebody has joined or left since the last one was laid out."""
        yield HideScores()
        seats, starter = self._today.colours, same.opening.player
        if seats == same.opening.colours and not self._spreading:
            yield from _have_it_put_back(same)
            return same
        return (yield from self._lay_out(self._today, starter if starter in seats else seats[0]))

    def _lay_out(self, line_up: LineUp, first: str) -> Dialogue[Match]:
        game, seats = self._game, line_up.colours
        start = replace(self._start, colours=seats, turn=seats.index(first))
        if line_up.boxes or any(self._settings.timings(player).by_ear for player in seats):
            start = replace(start, wants_a_map=True)
        opening: Position = game.tally.of(Position(seats, start.turn))
        if not self._is_free:
            with suppress(NoMap):
                seen = yield from self._seen_opening(start)
                opening = seen or (yield from about_the_pieces(game.set_up(start), WITH_NO_MAP))
        return Match(game, opening, start.rules)

    def _seen_opening(self, start: Start) -> Dialogue[Position | None]:
        if self._spreading:
            return (yield from self._spreading.opening(start))
        if not self._is_watched:
            return None
        from companion.flows.referee.watching.setting_up import seen_opening

        return (yield from seen_opening(self._context, self._game, start))

    def _gains_by_speed(self, players: tuple[str, ...]) -> bool:
        settings = self._settings
        return not all(settings.timings(p).presses_alone or settings.strength(p) for p in players)

    def _ask_for_the_same(self, last: Match) -> Dialogue[str]:
        prompt = say("ask.new_game")
        choices = [
            option("referee.same_again", "again", "same"),
            option("referee.change", "new", "change"),
        ]
        guided = self._settings.referee.pace != "quick"
        if (
            last.winners
            and guided
            and self._may_be_quick_again
            and self._gains_by_speed(last.opening.colours)
        ):
            prompt += say("referee.can_be_quicker")
            choices.append(option("referee.quicker", "hare-fast", "quick"))
        view = (lambda _: podium(last.winners)) if last.winners else None
        return (yield from ask(prompt, choices, view=view))

    def _ask_who_plays(self) -> Dialogue[tuple[LineUp, str]]:
        """Asks who plays, and which colour starts."""
        settings, most = self._settings, PLAYER_COUNTS[-1]
        seats: tuple[str, ...] = settings.players
        asks = not settings.lock and (bool(self._last) or len(seats) not in PLAYER_COUNTS)
        if len(seats) not in PLAYER_COUNTS:
            seats = self._last.opening.colours if self._last else self._context.players[:most]
        line_up = replace(self._today, colours=seats)
        if nobody_plays(settings, seats):
            asks = True
            yield Beat(say("box.needs_a_person"), "no")
        if asks:
            line_up = yield from ask_players(replace(line_up, colours=self._context.players), most)
        if asks and self._is_free:  # That set-up is kept short: whoever was named first starts.
            return line_up, line_up.colours[0]
        return line_up, (yield from ask(say("ask.who_starts"), _faces(line_up)))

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


def _spreading(context: Context, game: Game[Any], last: Match | None) -> "Spreading | None":
    """Returns the set-up by sight of a game on loose tiles, if a camera or a photo shows them."""
    photo = context.eyesight.photo
    is_shown = context.watched or (photo and photo.sighting.tiles)
    if not (isinstance(game.looks, TileLooks) and is_shown):
        return None
    from companion.flows.referee.watching.spreading import Spreading

    was_played = last and last.can_undo and not isinstance(last.opening, Tally)
    return Spreading(context, game, game.looks, last.opening if last and was_played else None)


def _have_it_put_back(match: Match) -> Dialogue[None]:
    """Tells the table how the match starts, or the map would be wrong from the first turn."""
    game, opening = match.game, match.opening
    if game.put_back and match.has_map:
        words = game.put_back(opening)
        yield Beat(words, scene=Scene(game.view(opening, NO_MARK, ()), caption=words))
        yield UNTIL_TOLD


def _faces(line_up: LineUp) -> list[Choice[str]]:
    """A choice for each player. It cannot go by seat: those are taken when the set-up has ended."""
    choices = {choice.id: choice for choice in colours(line_up.colours)}
    for who, person in line_up.people.items():
        if plain := choices.get(person.colour):
            picture = picture_of(person) or plain.picture
            choices[plain.id] = replace(plain, words=(name_of(who, person),), picture=picture)
    return list(choices.values())
