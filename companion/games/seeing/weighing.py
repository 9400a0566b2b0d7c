"""Weighs the positions that the rules allow against what the camera reports."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from companion.core.moves import P
from companion.games.seeing.evidence import Evidence
from companion.protocol.looks import Judgement, Looks, Piles

SURE = 0.45
"""A position is believed if every other that is allowed fits worse by this much."""
_ACCUSING = 1.2
"""What is not allowed is believed only if it fits better than all that is, by this much."""
_PUZZLING = 0.6
"""If it fits better by this much, what is allowed is not believed either."""
_WORTH_ASKING = 1.2
"""A reading of one photo that fits worse than the best by less than this may be the right one."""
_DOUBTFUL = 0.25
"""A place with this misfit may hold something else."""
_UNEXPLAINED = 1.7
"""A place with this misfit shows something that the position does not have."""
_MOST_READINGS = 3
_MOST_STEPS = 14


def weigh(looks: Looks[P], evidence: Evidence, expected: Sequence[P]) -> Judgement[P]:
    """Says which of the expected positions the table shows. "Nothing has moved" is the first."""
    first = looks.piles(expected[0])
    ranked = [
        (evidence.worse_by(looks.piles(each), first), each) for each in _distinct(looks, expected)
    ]
    ranked.sort(key=lambda pair: pair[0])
    least, likeliest = ranked[0]
    read = _best_reading(looks, evidence, likeliest)
    allowed, shown = looks.piles(likeliest), looks.piles(read)
    better_by = evidence.worse_by(allowed, shown)
    # A piece that seems to be gone may only be hard to see, and a new one may have an odd colour.
    # So it takes twice the evidence to object to either, and half the doubt to ask about a fall.
    is_shaky = _has_fewer(shown, than=allowed) or evidence.is_guesswork(shown, allowed)
    accusing = 2 * _ACCUSING if is_shaky else _ACCUSING
    puzzling = _PUZZLING / 2 if _has_fewer(allowed, than=first) else _PUZZLING
    if better_by > accusing and _stands_out(looks, evidence, read):
        return Judgement("other", (read,))
    if better_by > puzzling:
        return Judgement("unclear", (read,))
    close = tuple(position for misfit, position in ranked if misfit < least + SURE)
    return Judgement("this" if len(close) == 1 else "one_of", close)


def read_freely(looks: Looks[P], evidence: Evidence, last_known: P) -> Judgement[P]:
    """Says what the table shows when nothing is expected of it, but to be possible."""
    looks = _only_possible(looks)
    read = _best_reading(looks, evidence, last_known)
    return Judgement("other" if _stands_out(looks, evidence, read) else "unclear", (read,))


def likely_readings(looks: Looks[P], evidence: Evidence, guess: P) -> list[P]:
    """Returns the possible position that fits best, and then any that fit nearly as well."""
    looks = _only_possible(looks)
    read = _best_reading(looks, evidence, guess)
    piles = looks.piles(read)
    near = _distinct(looks, [read, *looks.variations(read, range(len(evidence.misfits(piles))))])
    ranked = [(evidence.worse_by(looks.piles(each), piles), each) for each in near]
    ranked.sort(key=lambda pair: pair[0])
    return [position for worse_by, position in ranked[:_MOST_READINGS] if worse_by < _WORTH_ASKING]


def _has_fewer(piles: Piles, than: Piles) -> bool:
    return sum(map(len, piles.values())) < sum(map(len, than.values()))


def _only_possible(looks: Looks[P]) -> Looks[P]:
    return replace(looks, variations=lambda *of: filter(looks.is_possible, looks.variations(*of)))


def _distinct(looks: Looks[P], positions: Iterable[P]) -> list[P]:
    """Keeps the first of any positions that look the same."""
    distinct: dict[object, P] = {}
    for position in positions:
        distinct.setdefault(frozenset(looks.piles(position).items()), position)
    return list(distinct.values())


def _best_reading(looks: Looks[P], evidence: Evidence, position: P) -> P:
    """Moves one thing after another, with no regard for the rules, while the fit gets better."""
    for _ in range(_MOST_STEPS):
        piles = looks.piles(position)
        misfits = evidence.misfits(piles)
        doubtful = {place for place, misfit in enumerate(misfits) if misfit > _DOUBTFUL}
        near = looks.variations(position, doubtful)
        tried = [(evidence.worse_by(looks.piles(each), piles), each) for each in near]
        least, best = min(tried, key=lambda pair: pair[0], default=(0, position))
        if least > -0.05:
            break
        position = best
    return position


def _stands_out(looks: Looks[P], evidence: Evidence, position: P) -> bool:
    """Whether a position explains every place, and no other that is near it does so too."""
    piles = looks.piles(position)
    misfits = evidence.misfits(piles)
    if max(misfits) > _UNEXPLAINED:
        return False
    rivals = (looks.piles(each) for each in looks.variations(position, range(len(misfits))))
    return all(evidence.worse_by(rival, piles) > SURE / 3 for rival in rivals if rival != piles)
