"""The legal moves of an outing, and why others are not."""

from collections.abc import Iterator
from math import dist

from msgspec.structs import replace

from companion.core.moves import Mark, Move, Objection, Option, Step, passing
from companion.core.phrases import Words, say
from companion.games.picnic import telling
from companion.games.picnic.documents import impossible
from companion.games.picnic.landings import FORBIDDEN, landings
from companion.games.picnic.position import ANIMALS, Outing, winners
from companion.games.picnic.strings import Reach, ways_for
from companion.games.picnic.table import DESTINATIONS, PICNIC


def moves(outing: Outing, spin: str) -> list[Move[Outing]]:
    """Lists each legal move for a spin, the most sensible first.

    A pass is among them if no move is sure to reach, or if the house rules allow one.
    """
    if winners(outing):
        return []
    targets = sorted(_targets(outing, spin), key=lambda target: _preference(outing, *target))
    found = [move for animal, reach in targets for move in _moves_to(outing, animal, reach)]
    if outing.rules.may_pass or all(move.verdict == "try" for move in found):
        found.append(passing(outing))
    return found


def _targets(outing: Outing, spin: str) -> Iterator[tuple[int, Reach]]:
    """Yields each animal, with its way to each free tile of its kind that the string may reach."""
    occupied = outing.occupied
    for animal, kind in enumerate(spin.split()):
        ways = ways_for(outing, animal)
        for tile in DESTINATIONS:
            if outing.table.kinds[tile] == kind and tile not in occupied:
                reach = ways.reach(tile)
                if reach.verdict != "no":
                    yield animal, reach


def _preference(outing: Outing, animal: int, reach: Reach) -> tuple[bool, bool, float]:
    """A key for sorting: sure before unsure, food before none, and then towards what is left."""
    tile, spots = reach.way[-1], outing.table.spots
    forbidden = _forbidden(outing, animal)

    def has_food(tile: int) -> bool:
        return any(counter != forbidden for counter in outing.counters[tile])

    def worth_a_visit(tile: int) -> bool:
        return has_food(tile) or not (outing.counters[tile] or tile in outing.turned)

    distances = (dist(spots[tile], spots[t]) for t in DESTINATIONS if worth_a_visit(t))
    nearest = 0 if worth_a_visit(tile) else min(distances, default=0)
    return reach.verdict == "try", not has_food(tile), round(nearest, 6)


def _forbidden(outing: Outing, animal: int) -> str:
    return FORBIDDEN[animal] if outing.rules.advanced else ""


def _moves_to(outing: Outing, animal: int, reach: Reach) -> Iterator[Move[Outing]]:
    """Yields a move for each thing that the animal can find at the end of its way."""
    assert reach.verdict != "no"
    tile, name = reach.way[-1], ANIMALS[animal]
    arrived = outing.with_animal(outing.turn, animal, tile)
    where, caution = telling.going(outing.table, animal, tile), telling.caution(reach)
    piece = outing.piece(outing.turn, animal)
    mark = Mark(reach.way, name, reach.verdict, piece=piece)
    picture = name if reach.verdict == "yes" else "try"
    go = Option(f"{name}-{tile}", where + caution, picture, mark)
    spun = say(f"picnic.spun.{name}", outing.table.kinds[tile])
    which = Option(name, spun, name, Mark(piece=piece))
    go = replace(go, parts=(which, replace(go, words=telling.which(outing.table, tile) + caution)))
    for landing in landings(arrived, tile, _forbidden(outing, animal)):
        find = Option(
            landing.id, landing.words, landing.picture, mark, landing.prompt, observed=True
        )
        steps = (
            Step(arrived, where, "hop", go),
            Step(landing.after, landing.words, landing.tune, find),
        )
        yield Move((go, find), landing.after.next_turn(), steps, reach.verdict, odds=landing.odds)


def why_not(outing: Outing, spin: str, proposed: Outing) -> Objection:
    """Names the rule that a turn has broken.

    A pass is taken on trust, since the players can see that a string does not reach.
    """
    if fault := impossible(proposed):
        return Objection(fault[0])
    moved = [
        (owner, animal, proposed.pairs[owner][animal])
        for owner, pair in enumerate(outing.pairs)
        for animal, tile in enumerate(pair)
        if tile != proposed.pairs[owner][animal]
    ]
    if len(moved) == 1:
        return Objection(_broken_rule(outing, spin, proposed, *moved[0]))
    if moved:
        return Objection(say("why.one_move"))
    passed = proposed == outing.next_turn()
    return Objection(say("why.must_move"), on_trust=passed)


def _broken_rule(
    outing: Outing, spin: str, proposed: Outing, owner: int, animal: int, tile: int
) -> Words:
    if owner != outing.turn:
        return say("picnic.why.not_yours")
    if tile == PICNIC:
        return say("picnic.why.picnic")
    if outing.table.kinds[tile] != (kind := spin.split()[animal]):
        return say("picnic.why.kind") + say(f"picnic.spun.{ANIMALS[animal]}", kind)
    reach = ways_for(outing, animal).reach(tile)
    if reach.verdict == "no":
        blocked = reach.in_the_way
        return say("picnic.why.string", blocked) if blocked else say("picnic.why.too_far")
    forbidden = _forbidden(outing, animal)
    if proposed.food[owner].count(forbidden) > outing.food[owner].count(forbidden):
        return say("picnic.why.forbidden")
    return say("picnic.why.landing")
