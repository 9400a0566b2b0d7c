"""What a game and the referee say to each other: a few pure functions over a frozen position."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from companion.core.maps import Lead, Map, Piece
from companion.core.marking import Marking
from companion.core.moves import NO_MARK, Document, Mark, Move, Objection, P, Position
from companion.core.phrases import Words, say
from companion.core.wheel import Wheel
from companion.protocol.dialogue import Choice, Dialogue
from companion.protocol.looks import Looks, TileLooks
from companion.protocol.tally import Tally, has_only_the_turn


class Start(Struct, frozen=True):
    """What a game's set-up begins with."""

    colours: tuple[str, ...]
    turn: int
    rules: Mapping[str, bool]
    layout: Document
    """The board or table; empty for a game that has none."""
    offer_teaching: Callable[[Callable[[], Dialogue[Document]]], Dialogue[Document]]
    """Offers this lesson while the layout is a stand-in. Returns the layout that then holds."""
    seed: int
    wants_a_map: bool = True
    """False if nobody needs a map, and the family has not asked for one."""
    mid_game: bool = False
    """Whether the map is for a game under way, whose pieces are entered next."""


class Slide(Struct, frozen=True):
    """Some pictures and their words, as one step of the rules read aloud or of a look back."""

    pictures: tuple[str, ...]
    words: Words


class Layout(Struct, Generic[P], frozen=True):
    """What a game offers if its board differs from copy to copy.

    It needs the phrases `GAME.teach.title` and `GAME.teach.stand_in`.
    """

    key: str
    """What questions, events and settings call it: `board` or `table`."""
    stand_in: Document
    check: Callable[[Any], Document]
    """Returns a layout file's content with its gaps filled in, or raises BadInput."""
    teach: Callable[[Document], Dialogue[Document]]
    """Asks about the family's own copy, and returns the keys that it has learned."""
    taught_key: str
    """A file that lacks this key still leaves the box guessing."""
    picture: str
    """The picture of the choice that starts the teaching."""
    fit: Callable[[P, Document], P | None]
    """Returns the same position on a corrected layout, or None if it does not fit."""
    marking: Marking | None = None
    move_onto: Callable[[P, Document], P | None] | None = None
    """Is as `fit`, but takes the layout whole. A game needs it if `fit` takes only a part."""


class Corrections(Struct, Generic[P], frozen=True):
    """What a game offers so that the table can show the box what really happened."""

    title: Words
    """The title of its item in the menu."""
    pieces: Callable[[P], Sequence[Choice[Piece]]]
    """Lists all that can be moved, beginning with the pieces of the player whose turn it is."""
    places: Callable[[P, Piece], Sequence[Choice[int]]]
    """Lists where a piece could be put."""
    put: Callable[[P, Piece, int], P]
    """Moves one piece and nothing else, whether or not the result is possible."""
    arrive: Callable[[P, int, bool], Dialogue[P | None]]
    """Works out what follows from a piece having been put at a place, as its turn if the flag is
    set and else as a correction. It gives None if the table takes that back."""
    afresh: Callable[[P], Dialogue[P]]
    """Asks for the whole position, piece by piece. Each question starts at the one given."""
    impossible: Callable[[P], tuple[Words, str] | None]
    """Says why no real table could look like this: for a child, and for someone who typed it."""
    why_not: Callable[[P, str, P], Objection]
    kinds: Sequence[Choice[Callable[[P], Dialogue[P]] | None]] = ()
    """What can be wrong, if that is more than where a piece is, for which None stands."""
    doubts: Callable[[P], Words] = lambda position: ()
    """Says what is unlikely about a whole position, though a real table could look like it."""


class QuickPace(Struct, Generic[P], frozen=True):
    """What a game offers if its usual words are too many for a family that knows it."""

    result: Callable[[str], Words]
    """Says a spin's result in a few words."""
    moves: Callable[[P, str], Sequence[Move[P]]]
    """Lists the same moves as `Game.moves`, in a few words, with one choice for the player. Their
    steps are silent unless something is worth a remark, and they may leave details unknown."""


class Commentary(Struct, Generic[P], frozen=True):
    """What a game offers so that the box can say who leads, remark on a turn and look back."""

    scores: Callable[[P], Sequence[int] | None]
    """Each player's score, in a measure that can be seen on the table; None if it is not known."""
    remark: Callable[[P, P], Words]
    """A remark on what a turn has changed, if that matters more than a new leader."""
    look_back: Callable[[P, Sequence[tuple[P, str, P]]], Sequence[Slide]]
    """Looks back on a game, given its end and each turn's position before, spin and position after.
    Unless the box knows every turn, it is given none."""
    standing: Callable[[P], Words]
    """How the player whose turn it is stands, after the box has said who leads."""
    clear_lead: int = 1
    """The least lead that counts. A smaller one changes hands too often to be worth a remark."""


class Opponent(Struct, Generic[P], frozen=True):
    """What a game offers so that the box can play it at every strength."""

    features: Callable[[P, int, int], Sequence[float]]
    """Measures how one player stands against another, after the first has moved."""
    weights: Sequence[float]
    """They make the features into the log odds of winning. `tools/make/opponent.py` finds them."""
    ease_off_above: float
    """The log odds that a gentle box tries not to rise above."""
    is_foolish: Callable[[P, Move[P]], bool]
    """Whether the move is one that even a gentle box does not make on purpose."""
    request: Callable[[P, Move[P]], Words]
    """Asks the table to make the box's move."""
    delay: Callable[[P, int], float] = lambda after, player: 0.0
    """What a gentle box keeps low besides, so that it eases off by helping and not by dawdling."""


class Game(Struct, Generic[P], frozen=True, kw_only=True):
    # What every game needs.
    wheel: Wheel
    """It may be a deck, or have several hands, but has one throw a turn."""
    set_up: Callable[[Start], Dialogue[P]]
    """Asks for the opening position."""
    moves: Callable[[P, str], Sequence[Move[P]]]
    """Lists each distinct outcome of a spin, the most sensible first, and at least one until the
    game is finished. The spin is a sector's label, or those of several hands apart by tabs. An
    outcome may leave the turn with the same player; with no map, a sector's `again` does that."""
    winners: Callable[[P], tuple[str, ...]]
    """Names nobody until the game is finished. Where the table has the last word, it estimates."""
    view: Callable[[P, Mark, Sequence[Mark]], Map]
    """Draws the map, given the mark of the focused move and those of the others on offer."""
    describe: Callable[[P], Sequence[Words]]
    write: Callable[[P], Document]
    """Writes the position under `position`, with any `rules` and layout beside it."""
    read: Callable[[Mapping[str, Any]], P]
    """Reads what `write` gives or a question holds, possible or not. Raises BadInput."""

    # What it may offer.
    rules: Mapping[str, bool] = {}
    """The house rules, with their defaults. Each needs the phrase `rule.NAME`."""
    how_to_play: Sequence[Slide] = ()
    layout: Layout[P] | None = None
    corrections: Corrections[P] | None = None
    put_back: Callable[[P], Words] | None = None
    """Says how to lay this opening out again for a rematch, if there is more than one way."""
    score: Callable[[P], Dialogue[tuple[str, ...]]] | None = None
    """Asks the table who has won. Such a game can also be ended early."""
    quick: QuickPace[P] | None = None
    commentary: Commentary[P] | None = None
    opponent: Opponent[P] | None = None
    """Without it, the box plays the suggested move at every strength."""
    by_ear: Callable[[P, str], Sequence[Move[P]]] | None = None
    """Lists the same moves, with each option saying the one thing that matters most about it."""
    landing: Callable[[Move[P]], Words] | None = None
    """Where a move has ended, for a listener, in a game whose steps do not say so."""
    looks: Looks[P] | TileLooks[P] | None = None
    """With it, a camera can follow the game. That needs `corrections` and `GAME.lay_out` too."""
    has_it_won: Words = say("ask.has_it_won")
    """What the box asks before it believes a win that nobody has reported as a move."""
    tally: type[Tally] = Tally
    """What the box keeps while it has no map."""

    @property
    def id(self) -> str:
        return self.wheel.id

    @property
    def layout_keys(self) -> tuple[str, ...]:
        return (self.layout.key,) if self.layout else ()

    def commentary_on(self, position: Position) -> Commentary[Any] | None:
        """The commentary, unless the box knows nothing that it could be about."""
        return None if has_only_the_turn(position) else self.commentary

    def winners_at(self, position: Any) -> tuple[str, ...]:
        """Who has won, as far as a position or a tally shows."""
        return () if has_only_the_turn(position) else self.winners(position)

    def scores(self, position: Position) -> Sequence[int] | None:
        commentary = self.commentary_on(position)
        return commentary.scores(position) if commentary else None

    def lead(self, position: Position) -> Lead | None:
        """Who leads, and by how much; None at a tie, or if the box cannot tell."""
        scores = self.scores(position)
        if not scores:
            return None
        second, best = sorted(scores)[-2:]
        return Lead(position.colours[scores.index(best)], best - second) if best > second else None

    def map(self, position: P, focus: Mark = NO_MARK, others: Sequence[Mark] = ()) -> Map:
        return replace(self.view(position, focus, others), lead=self.lead(position))

    def impossible(self, position: P) -> tuple[Words, str] | None:
        return self.corrections.impossible(position) if self.corrections else None

    def amended(
        self, position: P, rules: Mapping[str, bool], layout: Document | None = None
    ) -> P | None:
        """The position under other house rules or on another layout; None if it does not fit."""
        if isinstance(position, Tally):
            return position
        if rules:
            written = self.write(position)
            position = self.read({**written, "rules": {**written["rules"], **rules}})
        return self.layout.fit(position, layout) if self.layout and layout else position

    def moved_onto(self, position: P, layout: Document) -> P | None:
        """The position on the whole of this layout; None if it does not fit."""
        if self.layout and self.layout.move_onto and not isinstance(position, Tally):
            return self.layout.move_onto(position, layout)
        return self.amended(position, {}, layout)

    def move_to(self, position: P, spin: str, shown: P) -> Move[P] | None:
        """The legal move that leaves the pieces like this, whoever is next."""
        moves = self.moves(position, spin)
        return next((m for m in moves if m.after == replace(shown, turn=m.after.turn)), None)

    def judge(self, position: P, spin: str, proposed: P) -> Move[P] | Objection:
        """The legal move that leads to the proposed position, or why there is none."""
        if move := self.move_to(position, spin, proposed):
            if move.after.turn == proposed.turn or self.winners(proposed):
                return move
            return Objection(say("why.again" if move.after.turn == position.turn else "why.turn"))
        if self.winners(position):
            return Objection(say("why.over"))
        if self.corrections:
            return self.corrections.why_not(position, spin, proposed)
        return Objection(say("why.not_allowed"))
