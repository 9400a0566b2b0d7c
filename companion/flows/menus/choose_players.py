"""Who is playing, by pictures."""

from companion.core.dialogue import Choice, Dialogue, ask, colours, reversible
from companion.core.phrases import say
from companion.core.settings import COLOURS
from companion.flows.context import Context


def choose_players(context: Context, most: int = len(COLOURS)) -> Dialogue[tuple[str, ...]]:
    return (yield from reversible(lambda: ask_players(context.players, most)))


def ask_players(usual: tuple[str, ...], most: int) -> Dialogue[tuple[str, ...]]:
    counts = [Choice(str(n), say("number", n), f"dots:{n}", n) for n in range(2, most + 1)]
    count = yield from ask(say("ask.how_many_players"), counts, min(len(usual), most))
    chosen: list[str] = []
    while len(chosen) < count:
        free = [colour for colour in COLOURS if colour not in chosen]
        likely = next((colour for colour in usual if colour in free), None)
        prompt = say("ask.next_colour" if chosen else "ask.first_colour")
        chosen.append((yield from ask(prompt, colours(free), likely)))
    return tuple(chosen)
