"""The free table as the referee sees it."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from companion.core.maps import Map, Shape, Sprite
from companion.core.moves import Mark, Objection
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
    yield from ()
    return Tally(start.colours, start.turn, Rules(**start.rules), ((),) * len(start.colours), 0)


def _view(tally: Tally, focus: Mark, others: Sequence[Mark]) -> Map:
    """Where each animal may go while a turn is being played; between turns, the picnic."""
    shapes: list[Shape] = []
    for row, kind in enumerate(others[0].thing.split() if others else ()):
        y = 0.26 + 0.48 * row
        shapes.append(Sprite(ANIMALS[row], (0.23, y), 0.4))
        shapes += [Sprite("play", (0.49, y), 0.12), Sprite(kind, (0.78, y), 0.43)]
    pair = tuple(
        Sprite(f"{pawn}:{tally.player}", (x, 0.56), 0.36)
        for pawn, x in zip(PAWNS, (0.17, 0.85), strict=True)
    )
    waiting = () if shapes else (Sprite("picnic", (0.51, 0.5), 0.44), *pair)
    return Map((), tuple(shapes), waiting, legend=tuple(legend(tally)), colour=CLOTH)


def _describe(tally: Tally) -> list[Words]:
    lines = zip(tally.colours, tally.food, strict=True)
    told = [telling.line_of_food(colour, line) for colour, line in lines if line or tally.counted]
    told += [say("picnic.free.tiles_turned") + say("number", tally.turned)] * tally.counted
    return [*told, say("picnic.pineapples_found", tally.pineapples)]


def _edit(tally: Tally) -> Dialogue[Tally]:
    counter = PINEAPPLE
    if tally.counted:
        kinds = [
            option("picnic.fix.any_food", "apple", UNKNOWN),
            option("picnic.free.pineapples", PINEAPPLE, PINEAPPLE),
            option("picnic.free.turned", "tile-back", ""),
        ]
        counter = yield from ask(say("ask.what_is_wrong"), kinds)
    how_many = say("picnic.fix.how_many")
    if not counter:
        turned = yield from ask(how_many, numbers(range(TILES + 1)), tally.turned)
        return replace(tally, turned=turned)
    whose = "picnic.free.whose_pineapples" if counter == PINEAPPLE else "picnic.fix.whose_food"
    owner = tally.colours.index((yield from ask(say(whose), players(tally.colours))))
    line = tally.food[owner]
    spare = PINEAPPLES - tally.pineapples if counter == PINEAPPLE else COUNTERS - tally.counters
    held = line.count(counter)
    count = yield from ask(how_many, numbers(range(held + spare + 1)), held)
    return tally.with_food(owner, [each for each in line if each != counter] + [counter] * count)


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
    quick=QuickPace(quick.result, outcomes.quick_moves, lambda _, spin, __: quick.result(spin)),
    commentary=Commentary(
        commentary.scores, commentary.remark, commentary.look_back, commentary.standing
    ),
    reminder=lambda tally: say("picnic.free.who_takes_what") * tally.rules.advanced,
    state_key="tally",
)
