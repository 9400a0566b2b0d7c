"""Gives each option of a list its own last words, which are what a listener remembers."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from companion.core.moves import Option
from companion.core.phrases import Words, say


class Wording(Struct, frozen=True):
    """What there is to say about an option."""

    name: Words
    matters: Words
    worth: float
    spares: Sequence[Words] = ()
    """Other ways to say it all, which end in where it leads."""


def told_apart(wordings: Mapping[Option, Wording], noticeably: float) -> dict[Option, Words]:
    """The words of each option: its name and what matters, unless another option would end so too.

    The best option then says that it is better, if it is so `noticeably`. The others end in their
    names, or in where they lead.
    """
    told: dict[Option, Words] = {}
    for option, own in sorted(wordings.items(), key=lambda item: -item[1].worth):
        alike = [w.worth for o, w in wordings.items() if o != option and w.matters == own.matters]
        plain = own.name + own.matters
        ways = [own.matters + own.name, plain, *own.spares] if alike else [plain]
        is_best_and_short = not told and len(own.name) == 1
        if alike and is_best_and_short and own.worth >= max(alike) + noticeably:
            ways.insert(0, plain + say("ear.better"))
        taken = {words[-1] for words in told.values()}
        told[option] = next((words for words in ways if words[-1] not in taken), ways[-1])
    return told
