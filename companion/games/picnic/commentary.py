"""What is worth saying about a picnic, on any kind of table."""

from collections import Counter
from collections.abc import Sequence

from companion.core.moves import the_best
from companion.core.phrases import Words, say
from companion.games.picnic.position import PINEAPPLES, Gathering
from companion.games.picnic.table import PINEAPPLE
from companion.protocol.game import Slide


def scores(picnic: Gathering) -> list[int] | None:
    """How many counters each player has, or None if the box has stopped counting."""
    return [len(line) for line in picnic.food] if picnic.counted else None


def standing(picnic: Gathering) -> Words:
    if picnic.counted:
        return say("picnic.pineapples_found", picnic.pineapples)
    return say("picnic.free.pineapples_told") + say("number", picnic.pineapples)


def remark(before: Gathering, after: Gathering) -> Words:
    """Remarks on a pineapple that is the last, or the last but one."""
    if after.pineapples <= before.pineapples:
        return ()
    if after.pineapples == PINEAPPLES:
        return say("picnic.remark.the_last")
    # Where turns go unreported, so may a pineapple.
    is_one_left = after.counted and after.pineapples == PINEAPPLES - 1
    return say("picnic.remark.one_left") if is_one_left else ()


def look_back(end: Gathering, turns: Sequence[tuple[Gathering, str, Gathering]]) -> list[Slide]:
    """Shows who found the most pineapples, and who found something most turns running."""
    slides = []
    pineapples = {
        colour: line.count(PINEAPPLE) for colour, line in zip(end.colours, end.food, strict=True)
    }
    if (finder := the_best(pineapples)) and (end.counted or end.pineapples == PINEAPPLES):
        pictures = f"seat:{finder}", PINEAPPLE, f"number:{pineapples[finder]}"
        slides.append(Slide(pictures, say("picnic.remark.most_pineapples", finder)))
    longest = _longest_runs(turns) if end.counted else {}
    if lucky := the_best(longest):
        pictures = f"seat:{lucky}", "apple", f"number:{longest[lucky]}"
        slides.append(Slide(pictures, say("picnic.remark.longest_run", lucky)))
    return slides


def _longest_runs(turns: Sequence[tuple[Gathering, str, Gathering]]) -> dict[str, int]:
    """For each player, the most turns running in which they found something."""
    runs, longest = Counter[str](), Counter[str]()
    for before, _, after in turns:
        player = before.player
        if len(after.food[before.turn]) > len(before.food[before.turn]):
            runs[player] += 1
            longest[player] = max(longest[player], runs[player])
        else:
            runs[player] = 0
    return longest
