"""What is worth saying about a picnic, on any kind of table."""

from collections.abc import Sequence

from companion.core.moves import the_best
from companion.core.phrases import Words, say
from companion.games.picnic.position import PINEAPPLES, Gathering
from companion.games.picnic.table import PINEAPPLE
from companion.protocol.game import Slide


def scores(picnic: Gathering) -> list[int] | None:
    return [len(line) for line in picnic.food] if picnic.counted else None


def standing(picnic: Gathering) -> Words:
    return say("picnic.pineapples_found", picnic.pineapples)


def remark(before: Gathering, after: Gathering) -> Words:
    left = PINEAPPLES - after.pineapples
    if after.pineapples <= before.pineapples or left > 1:
        return ()
    return say("picnic.remark.one_left" if left else "picnic.remark.the_last")


def look_back(turns: Sequence[tuple[Gathering, str, Gathering]]) -> list[Slide]:
    if not turns:
        return []
    end, slides = turns[-1][-1], []
    lines = dict(zip(end.colours, end.food, strict=True))
    if finder := the_best({colour: line.count(PINEAPPLE) for colour, line in lines.items()}):
        pictures = f"seat:{finder}", PINEAPPLE, f"number:{lines[finder].count(PINEAPPLE)}"
        slides.append(Slide(pictures, say("picnic.remark.most_pineapples", finder)))
    runs, longest = dict.fromkeys(lines, 0), dict.fromkeys(lines, 0)
    for before, _, after in turns if end.counted else ():
        found = len(after.food[before.turn]) > len(before.food[before.turn])
        runs[before.player] = run = (runs[before.player] + 1) * found
        longest[before.player] = max(longest[before.player], run)
    if lucky := the_best(longest):
        pictures = f"seat:{lucky}", "apple", f"number:{longest[lucky]}"
        slides.append(Slide(pictures, say("picnic.remark.longest_run", lucky)))
    return slides
