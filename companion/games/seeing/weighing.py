"""Weighs the positions that the rules allow against what the camera reports."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.core.moves import P
from companion.games.seeing.evidence import Evidence
from companion.protocol.looks import Judgement, Looks

SURE = 0.45
"""A position is believed if every other that is allowed fits worse by this much."""
_ACCUSING = 1.0
"""What is not allowed is believed only if it fits better than all that is, by this much."""
_PUZZLING = 0.7
"""If it fits better by this much, what is allowed is not believed either."""
_DOUBTFUL = 0.25
"""A place with this misfit may hold something else."""
_MOST_STEPS = 14


def weigh(looks: Looks[P], evidence: Evidence, expected: Sequence[P]) -> Judgement[P]:
    """Says which of the expected positions the table shows. "Nothing has moved" is one of them."""
    distinct: dict[object, P] = {}
    for position in expected:
        distinct.setdefault(frozenset(looks.piles(position).items()), position)
    ranked = [(evidence.misfit(looks.piles(each)), each) for each in distinct.values()]
    ranked.sort(key=lambda pair: pair[0])
    least, likeliest = ranked[0]
    read = _best_reading(looks, evidence, likeliest)
    better_by = least - evidence.misfit(looks.piles(read))
    if better_by > _ACCUSING and _stands_out(looks, evidence, read):
        return Judgement("other", (read,))
    if better_by > _PUZZLING:
        return Judgement("unclear", (read,))
    close = tuple(position for misfit, position in ranked if misfit < least + SURE)
    return Judgement("this" if len(close) == 1 else "one_of", close)


def read_freely(looks: Looks[P], evidence: Evidence, last_known: P) -> Judgement[P]:
    """Says what the table shows when nothing is expected of it, but to be possible."""
    variations = looks.variations
    looks = replace(looks, variations=lambda *of: filter(looks.is_possible, variations(*of)))
    read = _best_reading(looks, evidence, last_known)
    return Judgement("other" if _stands_out(looks, evidence, read) else "unclear", (read,))


def _best_reading(looks: Looks[P], evidence: Evidence, position: P) -> P:
    """Moves one thing after another, with no regard for the rules, while the fit gets better."""
    for _ in range(_MOST_STEPS):
        misfits = list(evidence.misfits(looks.piles(position)))
        doubtful = {place for place, misfit in enumerate(misfits) if misfit > _DOUBTFUL}
        tried = [(evidence.misfit(looks.piles(p)), p) for p in looks.variations(position, doubtful)]
        least, best = min(tried, key=lambda pair: pair[0], default=(sum(misfits), position))
        if least > sum(misfits) - 0.05:
            break
        position = best
    return position


def _stands_out(looks: Looks[P], evidence: Evidence, position: P) -> bool:
    """Whether a position explains every place, and no other that is near it does so too."""
    piles = looks.piles(position)
    misfits = list(evidence.misfits(piles))
    if max(misfits) > 1.25:
        return False
    rivals = (looks.piles(each) for each in looks.variations(position, range(len(misfits))))
    bound = sum(misfits) + SURE / 3
    return all(evidence.misfit(rival) > bound for rival in rivals if rival != piles)
