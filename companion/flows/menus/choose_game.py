"""The list of games: the recent ones first, and the rest in groups."""

from collections.abc import Sequence
from contextlib import suppress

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
FIRST_RELEASED = ("die", "dice", "colours", "yes-no", "who-starts")
"""Programs look for these in the first list. At its end, they hold up no scan."""


class Group(Struct, frozen=True):
    choices: Sequence["Entry"]


Entry = Choice[str | Notice | Group]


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


def _choose(prompt: Words, entries: Sequence[Entry], can_go_back: bool = True) -> Dialogue[str]:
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


def _entries(context: Context, own: list[Entry]) -> list[Entry]:
    shipped = {name: _entry(context.wheel(name)) for name in games.shipped_ids()}
    playable = shipped | {entry.value: entry for entry in own if isinstance(entry.value, str)}
    latest = dict.fromkeys([context.settings.game, *reversed(context.played)])
    recent = [playable[name] for name in latest if name in playable][:MOST_RECENT]
    others = [shipped[name] for name in PLAIN_WHEELS if name not in DICE]
    others.sort(key=lambda entry: entry.id in FIRST_RELEASED)
    ours: list[Entry] = [option("games.own", "house", _in_groups(own))]
    entries: list[Entry] = [
        *recent,
        *(shipped[name] for name in games.GAME_IDS),
        *(ours if len(own) > MOST_UNGROUPED else own),
        option("games.all_dice", "five-dice", Group([shipped[name] for name in DICE])),
        option("games.wheels_and_cards", "deck", Group(others)),
        *(shipped[name] for name in FIRST_RELEASED),
    ]
    return list({entry.id: entry for entry in entries}.values())


def _in_groups(entries: Sequence[Entry]) -> Group:
    """A long list is split as a dictionary is, by each part's first and last name."""
    if len(entries) <= GROUP_SIZE * 3 // 2:
        return Group(entries)
    size = -(-len(entries) // min(GROUP_SIZE, -(-len(entries) // GROUP_SIZE)))
    groups: list[Entry] = []
    for first in range(0, len(entries), size):
        part = entries[first : first + size]
        words = part[0].words[:1] + say("games.up_to") + part[-1].words[:1]
        groups.append(Choice(f"from-{part[0].id}", words, part[0].picture, _in_groups(part)))
    return Group(groups)


def _own_entries(context: Context, notices: Sequence[Notice]) -> list[Entry]:
    """A file with a fault is listed with its reason, whether or not it can still be played."""
    entries = {name: _entry(wheel) for name, wheel in context.snapshot.wheels.items()}
    for notice in notices:
        value = notice.file if notice.file in context.snapshot.wheels else notice
        entries[notice.file] = Choice(notice.file, notice.words, "warning", value)
    return [entries[name] for name in sorted(entries, key=str.casefold)]


def _entry(wheel: Wheel) -> Entry:
    return Choice(wheel.id, (wheel.name,), wheel.cover, wheel.id)
