"""The free table as the referee sees it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import asdict, replace

from companion.core.maps import Map, Sprite
from companion.core.moves import Mark, Move, Objection
from companion.core.phrases import Words, say
from companion.games.picnic import commentary, quick, score, telling
from companion.games.picnic.food_lines import legend
from companion.games.picnic.free_table import outcomes
from companion.games.picnic.free_table import tally as tallies
from companion.games.picnic.free_table.tally import TILES, Tally
from companion.games.picnic.position import ANIMALS, COUNTERS, PINEAPPLES, UNKNOWN, Rules
from companion.games.picnic.table import PINEAPPLE
from companion.games.picnic.view import CLOTH, PAWNS
from companion.games.picnic.wheel import WHEEL
from companion.protocol.dialogue import Dialogue, ask, numbers, option, players
from companion.protocol.game import Commentary, Corrections, Game, QuickPace, Start


def _set_up(start: Start) -> Dialogue[Tally]:
    yield from ()  # There is nothing to ask, but the referee expects a dialogue.
    return Tally(start.colours, start.turn, Rules(**start.rules), ((),) * len(start.colours), 0)


def _view(tally: Tally, focus: Mark, others: Sequence[Mark]) -> Map:
    """Draws where each animal may go while a turn is being played; between turns, the picnic."""
    picture = Map((), legend=tuple(legend(tally)), colour=CLOTH)
    spin = others[0].thing if others else ""
    if spin:
        return replace(picture, shapes=tuple(_where_to_go(spin)))
    return replace(picture, pieces=tuple(_at_the_picnic(tally.player)))


def _where_to_go(spin: str) -> Iterator[Sprite]:
    for row, kind in enumerate(spin.split()):
        y = 0.26 + 0.48 * row
        yield Sprite(ANIMALS[row], (0.23, y), 0.4)
        yield Sprite("play", (0.49, y), 0.12)
        yield Sprite(kind, (0.78, y), 0.43)


def _at_the_picnic(player: str) -> Iterator[Sprite]:
    yield Sprite("picnic", (0.51, 0.5), 0.44)
    for pawn, x in zip(PAWNS, (0.17, 0.85), strict=True):
        yield Sprite(f"{pawn}:{player}", (x, 0.56), 0.36)


def _describe(tally: Tally) -> list[Words]:
    lines = zip(tally.colours, tally.food, strict=True)
    told = [telling.line_of_food(colour, line) for colour, line in lines if line or tally.counted]
    if tally.counted:
        told.append(say("picnic.free.tiles_turned") + say("number", tally.turned))
    return [*told, say("picnic.pineapples_found", tally.pineapples)]


def _edit(tally: Tally) -> Dialogue[Tally]:
    """Puts one count right. Once the box has stopped counting, that can only be the pineapples."""
    if not tally.counted:
        return (yield from _edit_line(tally, PINEAPPLE))
    counts = [
        option("picnic.fix.any_food", "apple", UNKNOWN),
        option("picnic.free.pineapples", PINEAPPLE, PINEAPPLE),
        option("picnic.free.turned", "tile-back", "turned"),
    ]
    wrong = yield from ask(say("ask.what_is_wrong"), counts)
    if wrong != "turned":
        return (yield from _edit_line(tally, wrong))
    turned = yield from ask(say("picnic.fix.how_many"), numbers(range(TILES + 1)), tally.turned)
    return replace(tally, turned=turned)


def _edit_line(tally: Tally, counter: str) -> Dialogue[Tally]:
    if counter == PINEAPPLE:
        whose, spare = "picnic.free.whose_pineapples", PINEAPPLES - tally.pineapples
    else:
        whose, spare = "picnic.fix.whose_food", COUNTERS - tally.counters
    colour = yield from ask(say(whose), players(tally.colours))
    owner = tally.colours.index(colour)
    held = tally.food[owner].count(counter)
    count = yield from ask(say("picnic.fix.how_many"), numbers(range(held + spare + 1)), held)
    return tally.with_count(owner, counter, count)


def _announce(tally: Tally, spin: str, expected: Move[Tally]) -> Words:
    """Says the spin alone: with no map, the box has no move to suggest."""
    return quick.result(spin)


def _reminder(tally: Tally) -> Words:
    return say("picnic.free.who_takes_what") if tally.rules.advanced else ()


FREE_TABLE = Game[Tally](
    wheel=WHEEL,
    set_up=_set_up,
    moves=outcomes.moves,
    winners=tallies.winners,
    view=_view,
    describe=_describe,
    write=tallies.write,
    read=tallies.read,
    rules=asdict(Rules()),
    corrections=Corrections(
        title=say("menu.fix_table"),
        edit=_edit,
        move_a_piece=None,
        show_turn=None,
        impossible=tallies.impossible,
        why_not=lambda *_: Objection(say("why.not_allowed"), on_trust=True),
    ),
    score=score.score,
    quick=QuickPace(quick.result, outcomes.quick_moves, _announce),
    commentary=Commentary(
        commentary.scores, commentary.remark, commentary.look_back, commentary.standing
    ),
    reminder=_reminder,
    state_key="tally",
)
