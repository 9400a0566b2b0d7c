"""The list of games: the recent ones first, and the rest in groups."""

from collections.abc import Sequence
from contextlib import suppress
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from companion import games
from companion.core.notices import Notice, OwnWheels
from companion.core.phrases import Words, say
from companion.core.wheel import Wheel
from companion.flows.context import Context
from companion.games.plain_wheels import DICE, PLAIN_WHEELS
from companion.protocol.dialogue import Adopt, Back, Beat, Choice, Dialogue, Restart, ask, option
from companion.protocol.effects import ListWheels
from companion.protocol.scene import Poster, Scene

MOST_RECENT = 3
MOST_UNGROUPED = 4
GROUP_SIZE = 8


class GameGroup(Struct, frozen=True):
    choices: Sequence["GameEntry"]


GameEntry = Choice[str | Notice | GameGroup]


def choose_game(context: Context, can_go_back: bool = True) -> Dialogue[None]:
    found: OwnWheels | None = yield ListWheels(context.snapshot)
    if found:
        yield Adopt(replace(context.snapshot, wheels=found.wheels))
    own = _own_entries(context, found.notices if found else ())
    yield context.prepare(tuple(clause for entry in own for clause in entry.words))
    chosen = yield from _choose(say("ask.game"), _entries(context, own), can_go_back)
    if chosen not in (*games.shipped_ids(), *context.snapshot.wheels):
        raise Restart  # A reload has taken it away while the list was open.
    if chosen != context.settings.game:
        yield from context.change(("game",), chosen)


def _choose(prompt: Words, entries: Sequence[GameEntry], can_go_back: bool = True) -> Dialogue[str]:
    answer = None
    while True:
        answer = yield from ask(prompt, entries, answer, can_go_back=can_go_back)
        if isinstance(answer, str):
            return answer
        if isinstance(answer, Notice):
            yield Beat(
                say("file.unusable"), "no", Scene(Poster(("warning",)), caption=answer.words)
            )
            continue
        with suppress(Back):
            return (yield from _choose(prompt, answer.choices))


def _entries(context: Context, own: list[GameEntry]) -> list[GameEntry]:
    shipped = {name: _entry(context.wheel(name)) for name in games.shipped_ids()}
    playable = shipped | {entry.value: entry for entry in own if isinstance(entry.value, str)}
    latest = dict.fromkeys([context.settings.game, *reversed(context.played)])
    recent = [playable[name] for name in latest if name in playable][:MOST_RECENT]
    others = [shipped[name] for name in PLAIN_WHEELS if name not in DICE]
    ours: list[GameEntry] = [option("games.own", "house", _in_groups(own))]
    entries: list[GameEntry] = [
        *recent,
        *(shipped[name] for name in games.GAME_IDS),
        *(ours if len(own) > MOST_UNGROUPED else own),
        option("games.all_dice", "five-dice", GameGroup([shipped[name] for name in DICE])),
        option("games.wheels_and_cards", "deck", GameGroup(others)),
    ]
    return list({entry.id: entry for entry in entries}.values())


def _in_groups(entries: Sequence[GameEntry]) -> GameGroup:
    """The entries as one group. Many are split as a dictionary is, from one name up to another."""
    if len(entries) <= GROUP_SIZE * 3 // 2:
        return GameGroup(entries)
    group_count = min(GROUP_SIZE, ceil(len(entries) / GROUP_SIZE))
    size = ceil(len(entries) / group_count)
    groups: list[GameEntry] = []
    for first in range(0, len(entries), size):
        part = entries[first : first + size]
        words = part[0].words[:1] + say("games.up_to") + part[-1].words[:1]
        groups.append(Choice(f"from-{part[0].id}", words, part[0].picture, _in_groups(part)))
    return GameGroup(groups)


def _own_entries(context: Context, notices: Sequence[Notice]) -> list[GameEntry]:
    """The family's files by name. One that needs attention says why, even if it can be played."""
    wheels = context.snapshot.wheels
    names = sorted({*wheels, *(notice.file for notice in notices)}, key=lambda n: (n.casefold(), n))
    return [
        _own_entry(wheels.get(name), [notice for notice in notices if notice.file == name])
        for name in names
    ]


def _own_entry(wheel: Wheel | None, notices: Sequence[Notice]) -> GameEntry:
    """A file's entry: its first fault, or else its name and each kind of thing that was noticed."""
    faults = [notice for notice in notices if notice.is_fault]
    if wheel and not faults:
        first_of_each_kind = {notice.reason: notice for notice in reversed(notices)}.values()
        advice = (clause for notice in reversed(first_of_each_kind) for clause in notice.advice)
        return replace(_entry(wheel), words=(wheel.name, *advice))
    notice = (faults or notices)[0]
    return Choice(notice.file, notice.words, "warning", notice.file if wheel else notice)


def _entry(wheel: Wheel) -> GameEntry:
    return Choice(wheel.id, (wheel.name,), wheel.cover, wheel.id)
