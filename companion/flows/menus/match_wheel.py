"""Makes a shipped wheel like the family's own edition, by counting its sectors."""

from companion.core.chance import Round
from companion.core.phrases import say
from companion.core.wheel import Sector, Wheel
from companion.flows.context import Context
from companion.protocol.dialogue import Beat, Dialogue, ask, numbers, reversible
from companion.protocol.scene import Poster

MOST_SECTORS = 12
BINGO_BAGS = (20, 25, 30, 40, 50, 60, 75, 80, 90)


def match_wheel(context: Context) -> Dialogue[None]:
    wheel = context.wheel()
    count = _highest_number if wheel.id == "bingo" else _count_sectors
    counts = yield from reversible(lambda: count(wheel))
    if not Round(wheel.counted(counts).odds).has_a_choice:
        yield Beat(say("match.too_few"), "no")
        return
    key = (wheel.id, "wheel") if context.game else ("wheels", wheel.id, "counts")
    yield from context.change(key, counts)
    yield Beat(say("match.done"), "yes")


def _highest_number(wheel: Wheel) -> Dialogue[dict[str, int]]:
    """Asks how far a bingo bag goes, and returns the count of each number that not all bags
    have."""
    now = sum(sector.weight for sector in wheel.sectors)
    highest = yield from ask(say("match.highest"), numbers(BINGO_BAGS), now)
    optional = wheel.sectors[BINGO_BAGS[0] :]
    return {sector.key: 1 if int(sector.label) <= highest else 0 for sector in optional}


def _count_sectors(wheel: Wheel) -> Dialogue[dict[str, int]]:
    yield Beat(say("match.how"))
    counts = {}
    for sector in wheel.sectors:
        counts[sector.key] = yield from _count(wheel, sector)
    return counts


def _count(wheel: Wheel, sector: Sector) -> Dialogue[int]:
    faces = wheel.shown(sector)
    pictures = tuple(face.picture for face in faces)
    prompt = tuple(face.name for face in faces) + say("match.how_many")
    choices = numbers(sorted({*range(MOST_SECTORS + 1), sector.weight}))
    return (yield from ask(prompt, choices, sector.weight, lambda _: Poster(pictures)))
