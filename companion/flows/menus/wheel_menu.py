"""What the menu offers for the wheel that is being spun: its round, and calling by itself."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from companion.core.chance import Round
from companion.core.phrases import Words, say
from companion.core.settings import wheel_key
from companion.core.wheel import Face, Wheel
from companion.flows.context import Context
from companion.flows.menus.setting_lists import seconds, setting
from companion.flows.rounds import RoundInPlay
from companion.flows.way_to_play import MenuItem
from companion.protocol.dialogue import Beat, Choice, Dialogue, ask, option
from companion.protocol.scene import Cards

CALLS = [option("answer.off", "no", 0.0), *seconds((30, 50, 70, 100, 150, 200))]
DONE, ALL_BACK = -1, -2
"""The values of the two choices that are no sector."""


class RoundActions(Struct, frozen=True):
    """What the menu can have done to a round. Each also concerns the turns and the journal."""

    change: Callable[[Round], Dialogue[None]]
    take_back: Callable[[], Dialogue[None]]
    new_game: Callable[[], Dialogue[None]]


def wheel_items(context: Context, in_play: RoundInPlay, actions: RoundActions) -> list[MenuItem]:
    wheel, now, locked = context.wheel(), in_play.now, context.settings.lock
    items: list[MenuItem] = []
    if now.gone:
        items.append(option("round.drawn", "deck", partial(_show_drawn, wheel, now)))
        if not locked and wheel.throws == 1:  # It would buy a new spin.
            items.append(option("round.take_back", "undo", actions.take_back))
        items.append(option("menu.new_game", "new", actions.new_game))
    if locked or context.has_rules:
        return items
    if can_leave_out(context, now):
        leave_out = partial(_leave_out, wheel, in_play, actions)
        items.append(option("round.leave_out", "left-out", leave_out))
    path = "wheels", wheel_key(wheel.id), "call_seconds"
    return [*items, setting(context, "call.by_itself", "timer", path, CALLS)]


def can_leave_out(context: Context, now: Round) -> bool:
    return not context.has_rules and bool(now.odds.takes or context.wheel().is_own)


def _show_drawn(wheel: Wheel, now: Round) -> Dialogue[None]:
    """Lists what has been drawn in the wheel's order, which is how a bingo card is checked."""
    choices, marks = [], []
    for sector, times in sorted(Counter(now.gone).items()):
        remark = say("round.times") + say("number", times) if times > 1 else ()
        choices.append(_sector_choice(wheel, sector, remark))
        marks.append(f"number:{times}" if times > 1 else "")
    yield Beat(say("round.left") + say("number", now.left))
    yield from ask((), choices, view=partial(_cards, wheel, choices, marks, []))


def _leave_out(wheel: Wheel, in_play: RoundInPlay, actions: RoundActions) -> Dialogue[None]:
    sectors = [index for index, sector in enumerate(wheel.sectors) if sector.weight]
    chosen = sectors[0]
    yield Beat(say("round.which_to_leave_out"))
    while True:
        chosen = yield from _ask_whom(wheel, sectors, in_play.now.left_out, chosen)
        if chosen == DONE:
            return
        now = in_play.now
        left_out = set() if chosen == ALL_BACK else set(now.left_out) ^ {chosen}
        changed = replace(now, left_out=tuple(sorted(left_out)))
        if not changed.has_a_choice:
            yield Beat(say("match.too_few"), "no")
            continue
        yield from actions.change(changed)
        if chosen == ALL_BACK:
            return


def _ask_whom(
    wheel: Wheel, sectors: list[int], left_out: tuple[int, ...], focus: int
) -> Dialogue[int]:
    """Asks for a sector to leave out or to bring back; else for `DONE` or `ALL_BACK`."""
    listed = [
        _sector_choice(wheel, sector, say("round.is_out") if sector in left_out else ())
        for sector in sectors
    ]
    marks = ["no" if sector in left_out else "" for sector in sectors]
    endings = [option("round.done", "yes", DONE)]
    if left_out:
        endings.append(option("round.bring_all_back", "undo", ALL_BACK))
    view = partial(_cards, wheel, listed, marks, endings)
    return (yield from ask((), [*listed, *endings], focus, view, can_go_back=False))


def _face(wheel: Wheel, sector: int) -> Face:
    """The face that stands for a sector. Of a result with two hands, that is the first."""
    return wheel.coloured(wheel.sectors[sector].faces[0])


def _sector_choice(wheel: Wheel, sector: int, remark: Words) -> Choice[int]:
    words = tuple(face.name for face in wheel.shown(wheel.sectors[sector]))
    picture = _face(wheel, sector).picture or wheel.picture
    return Choice(f"sector-{sector}", words + remark, picture, sector)


def _cards(
    wheel: Wheel,
    sectors: Sequence[Choice[int]],
    marks: Sequence[str],
    endings: Sequence[Choice[int]],
    focused: int,
) -> Cards:
    choices = [*sectors, *endings]
    return Cards(
        faces=tuple(_face(wheel, choice.value) for choice in sectors),
        marks=tuple(marks),
        actions=tuple(choice.picture for choice in endings),
        focus=[choice.value for choice in choices].index(focused),
        ids=tuple(choice.id for choice in choices),
    )
