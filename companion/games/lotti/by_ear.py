"""A race for a player who cannot see it: each option says what it gains or risks."""

from msgspec.structs import replace

from companion.core.moves import Move, Option
from companion.core.phrases import Words, say
from companion.games.endings import Wording, told_apart
from companion.games.lotti import quick, rules, telling
from companion.games.lotti.commentary import can_win, scores
from companion.games.lotti.outlook import outlook
from companion.games.lotti.position import START, Race, winners

A_LOT, A_LITTLE = 2.0, 0.6
"""How many turns a move has to gain on the others in order to help a lot, or a little."""
NOTICEABLY = 0.05
"""A move that gains this much more than another is the better one."""


def moves(race: Race, spin: str) -> list[Move[Race]]:
    """The legal moves, in their usual order, with each option saying what matters most about it."""
    found = rules.moves(race, spin)
    # The options that are heard together, by the choices that lead to them.
    lists: dict[tuple[Option, ...], dict[Option, Wording]] = {}
    # The best first, so that a plank is offered with the most that moving it can do.
    for move in sorted(found, key=lambda move: -outlook(move.after, race.turn)):
        matters, worth = _what_matters(race, move), outlook(move.after, race.turn)
        for depth, choice in enumerate(move.choices):
            name = choice.words if depth else _piece(race, move)
            wording = Wording(name, matters, worth, [name + matters + landing(move)])
            lists.setdefault(move.choices[:depth], {}).setdefault(choice, wording)
    words = {leading: told_apart(options, NOTICEABLY) for leading, options in lists.items()}
    told = []
    for move in found:
        choices = tuple(
            replace(choice, words=words[move.choices[:depth]][choice])
            for depth, choice in enumerate(move.choices)
        )
        told.append(replace(move, choices=choices))
    return told


def landing(move: Move[Race]) -> Words:
    """Where a rabbit comes to rest. A fall and a win say that themselves."""
    if move.mark.thing not in move.after.colours or quick.falls(move) or winners(move.after):
        return ()
    return telling.landmark(move.after, move.mark.places[-1])


def _piece(race: Race, move: Move[Race]) -> Words:
    if move.mark.thing not in race.colours:
        return move.choices[0].words
    return quick.piece(race, move.mark) + quick.over_the_bridge(move)


def _what_matters(race: Race, move: Move[Race]) -> Words:
    after, player, mark = move.after, race.turn, move.mark
    if winners(after):
        return say("lotti.ear.wins")
    if quick.falls(move):
        return say("lotti.ear.falls" if mark.thing == race.player else "lotti.ear.they_fall")
    others = [rival for rival in range(len(race.colours)) if rival != player]
    if any(can_win(race, rival) and not can_win(after, rival) for rival in others):
        return say("lotti.ear.stops_them")
    if mark.thing == race.player and _is_exposed(after, mark.places[-1]):
        return say("lotti.ear.exposed")
    if mark.thing == race.player and _is_exposed(race, mark.places[0]):
        return say("lotti.ear.safe")
    if can_win(after, player) and not can_win(race, player):
        return say("lotti.ear.can_win")
    gain = outlook(after, player) - outlook(race, player)
    if gain >= A_LITTLE and _leads(after, player) and not _leads(race, player):
        return say("ear.takes_the_lead")
    if gain < 0:
        return say("ear.loses")
    if gain < A_LITTLE:
        return say("ear.little")
    return say("ear.helps" if gain < A_LOT else "ear.a_lot")


def _is_exposed(race: Race, space: int) -> bool:
    """Whether one push by the mole would drop a rabbit on this space into a hole."""
    if space == START or not race.rules.mole_into_hole:
        return False
    behind = next(free for free in reversed(range(space)) if free not in race.occupied)
    return behind in race.open_holes


def _leads(race: Race, player: int) -> bool:
    fronts = scores(race)
    return fronts.pop(player) > max(fronts)
