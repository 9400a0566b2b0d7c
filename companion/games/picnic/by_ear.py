"""An outing for a player who cannot see it: each option says what there is to find."""

from msgspec.structs import replace

from companion.core.moves import Move, by_decision
from companion.core.phrases import Words, say
from companion.games.endings import Wording, told_apart
from companion.games.opponent import judge
from companion.games.picnic import rules, telling
from companion.games.picnic.opponent import OPPONENT
from companion.games.picnic.position import ANIMALS, Outing
from companion.games.picnic.table import FOODS

NEARLY_AS_GOOD = 0.08
"""An option within this of the best, in log odds of winning, leaves the pair as well placed."""


def moves(outing: Outing, spin: str) -> list[Move[Outing]]:
    """The legal moves, in their usual order, with each option saying what matters most about it."""
    decisions = by_decision(rules.moves(outing, spin))
    # Where the pair then stands matters as much as what it finds: the string ties it there.
    worths = [_worth(outcomes, outing.turn) for outcomes in decisions]
    # Each option is compared with the sure ones that, like it, do or do not find food.
    with_food: list[float] = []
    without_food: list[float] = []
    for outcomes, worth in zip(decisions, worths, strict=True):
        if outcomes[0].verdict == "yes":
            alike = with_food if _feeds(outcomes) else without_food
            alike.append(worth)
    wordings = {}
    for outcomes, worth in zip(decisions, worths, strict=True):
        if (mark := outcomes[0].mark).places:
            best = max(with_food if _feeds(outcomes) else without_food, default=worth)
            going = outing.table, ANIMALS.index(mark.thing), mark.places[-1]
            name = telling.going_in_short(*going)
            matters = _what_matters(outing, outcomes, well_placed=worth >= best - NEARLY_AS_GOOD)
            spares = [matters + telling.going(*going)]
            wordings[outcomes[0].choices[0]] = Wording(name, matters, worth, spares)
    words, told = told_apart(wordings, NEARLY_AS_GOOD / 4), []
    for outcomes in decisions:
        go = outcomes[0].choices[0]
        if go in words:
            go = replace(go, words=words[go], parts=())
        told += [replace(move, choices=(go, *move.choices[1:])) for move in outcomes]
    return told


def _worth(outcomes: list[Move[Outing]], player: int) -> float:
    """What a decision is worth at worst, with no pineapple, so that like is compared with like."""
    return min(judge(OPPONENT, move.after, player) for move in outcomes)


def _feeds(outcomes: list[Move[Outing]]) -> bool:
    return any(move.choices[-1].id in FOODS for move in outcomes)


def _what_matters(outing: Outing, outcomes: list[Move[Outing]], well_placed: bool) -> Words:
    mark, feeds = outcomes[0].mark, _feeds(outcomes)
    if mark.verdict == "try":
        return say("picnic.ear.try_food" if feeds else "picnic.ear.try")
    if not well_placed:
        return say("picnic.ear.remote_food" if feeds else "picnic.ear.remote")
    if feeds:
        two = len(outing.counters[mark.places[-1]]) > 1
        return say("picnic.ear.two" if two else "picnic.ear.one")
    return say("picnic.ear.turn" if len(outcomes) > 1 else "picnic.ear.nothing")
