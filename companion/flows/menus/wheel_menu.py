"""What the menu offers for the wheel that is being spun: its round, and calling by itself."""

from collections import Counter
from functools import partial

from msgspec.structs import replace

from companion.core.phrases import say
from companion.core.settings import wheel_key
from companion.core.wheel import Face, Wheel
from companion.flows.menus.setting_lists import seconds, setting
from companion.flows.spinner import Spinner
from companion.flows.way_to_play import MenuItem
from companion.protocol.dialogue import Beat, Choice, Dialogue, ask, option
from companion.protocol.scene import Cards

CALLS = [option("answer.off", "no", 0.0), *seconds((30, 50, 70, 100, 150, 200))]
DONE, ALL_BACK = -1, -2


def wheel_items(spinner: Spinner) -> list[MenuItem]:
    context, now, items = spinner.context, spinner.round.now, list[MenuItem]()
    wheel, locked = context.wheel(), context.settings.lock
    if now.gone:
        items.append(option("round.drawn", "deck", partial(_show_drawn, spinner)))
        if not locked and wheel.throws == 1:  # It would buy a new spin.
            items.append(option("round.take_back", "undo", spinner.take_back))
        items.append(option("menu.new_game", "new", partial(_new_game, spinner)))
    if locked or context.game:
        return items
    if now.odds.takes or not wheel.name.key:
        items.append(option("round.leave_out", "left-out", partial(_leave_out, spinner)))
    path = "wheels", wheel_key(wheel.id), "call_seconds"
    return [*items, setting(context, "call.by_itself", "timer", path, CALLS)]


def _new_game(spinner: Spinner) -> Dialogue[None]:
    spinner.players_changed()
    yield from spinner.start_afresh()
    yield Beat(say("round.all_back"), "chime")


def _face(wheel: Wheel, sector: int) -> Face:
    """Of a result with two hands, the first stands for both."""
    return wheel.coloured(wheel.sectors[sector].faces[0])


def _sector_choice(wheel: Wheel, sector: int, remark: str = "") -> Choice[int]:
    words = tuple(face.name for face in wheel.shown(wheel.sectors[sector]))
    picture = _face(wheel, sector).picture or wheel.picture
    return Choice(f"sector-{sector}", words + say(remark) * bool(remark), picture, sector)


def _show_drawn(spinner: Spinner) -> Dialogue[None]:
    """In the wheel's order, which is how a bingo card is checked."""
    wheel, now = spinner.context.wheel(), spinner.round.now
    times = Counter(sorted(now.gone))
    faces = tuple(_face(wheel, sector) for sector in times)
    marks = tuple(f"number:{count}" * (count > 1) for count in times.values())
    choices = [_sector_choice(wheel, sector) for sector in times]
    choices = [
        replace(c, words=c.words + say("round.times") + say("number", n)) if n > 1 else c
        for c, n in zip(choices, times.values(), strict=True)
    ]
    cards = Cards(faces, marks, (), 0, tuple(choice.id for choice in choices))
    yield Beat(say("round.left") + say("number", now.left))
    yield from ask((), choices, view=partial(_focused, cards, list(times)))


def _leave_out(spinner: Spinner) -> Dialogue[None]:
    wheel = spinner.context.wheel()
    sectors = [index for index, sector in enumerate(wheel.sectors) if sector.weight]
    faces, focus = tuple(_face(wheel, sector) for sector in sectors), sectors[0]
    yield Beat(say("round.which_to_leave_out"))
    while True:
        now = spinner.round.now
        actions = [option("round.done", "yes", DONE)]
        actions += [option("round.bring_all_back", "undo", ALL_BACK)] * bool(now.left_out)
        listed = [_sector_choice(wheel, s, "round.is_out" * (s in now.left_out)) for s in sectors]
        values = [choice.value for choice in (*listed, *actions)]
        marks = tuple("no" * (sector in now.left_out) for sector in sectors)
        cards = Cards(
            faces,
            marks,
            tuple(action.picture for action in actions),
            0,
            tuple(c.id for c in (*listed, *actions)),
        )
        view = partial(_focused, cards, values)
        focus = yield from ask((), [*listed, *actions], focus, view, can_go_back=False)
        if focus == DONE:
            return
        left_out = set() if focus == ALL_BACK else set(now.left_out) ^ {focus}
        changed = replace(now, left_out=tuple(sorted(left_out)))
        if not changed.has_a_choice:
            yield Beat(say("match.too_few"), "no")
            continue
        yield from spinner.change_round(changed)
        if focus == ALL_BACK:
            return


def _focused(cards: Cards, values: list[int], value: int) -> Cards:
    return replace(cards, focus=values.index(value))
