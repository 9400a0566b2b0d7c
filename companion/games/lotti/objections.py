"""Names the rule that a turn has broken."""

from collections import Counter

from companion.core.moves import Objection
from companion.core.phrases import Words, say
from companion.games.lotti.documents import impossible
from companion.games.lotti.position import START, Race
from companion.games.lotti.routes import BACKWARDS, FORWARDS, routes
from companion.games.lotti.rules import HOPS

MOST_COUNTED = 6


def why_not(race: Race, spin: str, proposed: Race) -> Objection:
    return Objection(_broken_rule(race, spin, proposed))


def kindly(race: Race, spin: str, shown: Race) -> Words:
    """Gives the rule to a child who has just made the move, and says how far a miscount went."""
    rule = _broken_rule(race, spin, shown)
    if spin not in HOPS or rule != say("lotti.why.count", HOPS[spin]):
        return rule
    [(_, origin, target)] = _rabbits_moved(race, shown)
    for count in range(1, MOST_COUNTED + 1):
        ways = routes(race, origin, count, FORWARDS, race.occupied)
        if any(route[-1].to == target for route in ways):
            return say("lotti.why.that_was", count) + say("lotti.why.ends_here", HOPS[spin])
    return say("lotti.why.ends_here", HOPS[spin])


def _broken_rule(race: Race, spin: str, proposed: Race) -> Words:
    lifted = set(race.planks) - set(proposed.planks)
    if lifted & race.occupied:
        return say("lotti.why.plank_in_use")
    if fault := impossible(proposed):
        return fault[0]
    hopped = _rabbits_moved(race, proposed)
    changes = len(hopped) + len(lifted)
    if race.bridge != proposed.bridge:
        changes += 1
    if changes != 1:
        return say("why.one_move" if changes else "why.must_move")
    if not hopped:
        return say("lotti.why.not_spun")
    owner, origin, target = hopped[0]
    if spin == "mole":
        return _about_a_push(race, owner, origin, target)
    if owner != race.turn:
        return say("lotti.why.not_yours")
    return _about_a_hop(race, HOPS[spin], origin, target)


def _rabbits_moved(race: Race, proposed: Race) -> list[tuple[int, int, int]]:
    """The owner, the origin and the target of each rabbit that stands somewhere else."""
    moved = []
    for owner, (old, new) in enumerate(zip(race.rabbits, proposed.rabbits, strict=True)):
        for origin, target in zip(_without(old, new), _without(new, old), strict=True):
            moved.append((owner, origin, target))
    return moved


def _about_a_hop(race: Race, count: int, origin: int, target: int) -> Words:
    counted = routes(race, origin, count, FORWARDS, race.occupied)
    if target == race.board.finish and any(route[-1].to == target for route in counted):
        return say("lotti.why.past_finish")
    careless = routes(race, origin, count, FORWARDS, uncounted=())
    if any(_ends_on(race, route[-1].to) == target for route in careless):
        return say("lotti.why.occupied_counted")
    return say("lotti.why.count", count)


def _about_a_push(race: Race, owner: int, origin: int, target: int) -> Words:
    if owner == race.turn:
        return say("lotti.why.mole_own")
    if origin != START and target == START:
        ways = routes(race, origin, 1, BACKWARDS, race.occupied)
        if any(route[-1].to in race.open_holes for route in ways):
            return say("lotti.why.mole_hole")
    return say("lotti.why.mole_count")


def _ends_on(race: Race, space: int) -> int:
    """Where a rabbit that lands on this space ends up."""
    return START if space in race.open_holes else space


def _without(spaces: tuple[int, ...], others: tuple[int, ...]) -> list[int]:
    return sorted((Counter(spaces) - Counter(others)).elements())
