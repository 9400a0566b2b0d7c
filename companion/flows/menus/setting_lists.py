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
    """Makes choices of times. They are given in tenths of a second, and chosen in seconds."""
    return [Choice(f"{n / 10:g}", say("seconds", n), f"number:{n / 10:g}", n / 10) for n in tenths]


def setting(
    context: Context, key: str, picture: str, path: tuple[str, ...], choices: Sequence[Choice[Any]]
) -> MenuItem:
    """Makes the item that changes one value of the settings. `key` is that of its phrase."""

    def change() -> Dialogue[None]:
        now = context.settings.value(path)
        if isinstance(now, float):  # The file may hold a number that the menu does not offer.
            now = min((choice.value for choice in choices), key=lambda value: abs(value - now))
        chosen = yield from ask(say(key), choices, now)
        yield from context.change(path, chosen)

    return option(key, picture, change)


def submenu(
    prompt: Words, items: Sequence[MenuItem], closed: Callable[[], bool] = lambda: False
) -> Dialogue[None]:
    """Offers items again and again, until `closed` says so or until Back, which it passes on."""
    action: Callable[[], Dialogue[None]] | None = None
    while not closed():
        action = yield from ask(prompt, items, action)
        with suppress(Back):
            yield from action()


def group(key: str, picture: str, items: Sequence[MenuItem]) -> MenuItem:
    """Makes the item that opens a submenu."""
    return option(key, picture, lambda: submenu(say(key), items))
