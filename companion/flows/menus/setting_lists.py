"""The pieces that the menus of settings are built from."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

from companion.core.phrases import Words, say
from companion.flows.context import Context
from companion.flows.way_to_play import MenuItem
from companion.protocol.dialogue import Back, Choice, Dialogue, ask, option

ON_OR_OFF = [option("answer.on", "yes", True), option("answer.off", "no", False)]
PACES = [option("pace.guided", "snail", "guided"), option("pace.quick", "hare-fast", "quick")]


def seconds(tenths: Iterable[int]) -> list[Choice[float]]:
    return [Choice(f"{n / 10:g}", say("seconds", n), f"number:{n / 10:g}", n / 10) for n in tenths]


def setting(
    context: Context, key: str, picture: str, path: tuple[str, ...], choices: Sequence[Choice[Any]]
) -> MenuItem:
    """An item that changes one key of the settings."""

    def change() -> Dialogue[None]:
        now = context.settings.value(path)
        if isinstance(now, float):  # The file may hold a number that the menu does not offer.
            now = min((choice.value for choice in choices), key=lambda value: abs(value - now))
        yield from context.change(path, (yield from ask(say(key), choices, now)))

    return option(key, picture, change)


def submenu(
    prompt: Words, items: Sequence[MenuItem], closed: Callable[[], bool] = lambda: False
) -> Dialogue[None]:
    """Stays open until Back, which it passes on."""
    action: Callable[[], Dialogue[None]] | None = None
    while not closed():
        action = yield from ask(prompt, items, action)
        with suppress(Back):
            yield from action()


def group(key: str, picture: str, items: Sequence[MenuItem]) -> MenuItem:
    return option(key, picture, lambda: submenu(say(key), items))
