"""The box's own choice of move: a pure function of what every player can see."""

from collections.abc import Sequence
from math import exp, log

from companion.core.moves import Move, P
from companion.core.settings import Strength
from companion.protocol.game import Game, Opponent

CERTAIN = 20.0
"""The log odds of a game that is won."""
FAR_AHEAD = 4.0
MOST_WEIGHED = 8
"""Of the many places for a plank, so that thinking never holds up a press."""
Outcomes = Sequence[Move[P]]


def choose(
    game: Game[P], position: P, decisions: Sequence[Outcomes[P]], strength: Strength
) -> Outcomes[P]:
    """`decisions` has the suggested one first."""
    opponent = game.opponent
    if strength == "steady" or opponent is None or len(decisions) == 1:
        return decisions[0]

    def value(outcomes: Outcomes[P]) -> float:
        weighted = (m.odds * _chance(log_odds(game, m.after, position.turn)) for m in outcomes)
        chance = sum(weighted) / sum(move.odds for move in outcomes)
        return log(chance / (1 - chance))

    def harshness(outcomes: Outcomes[P]) -> float:
        off = abs(min(value(outcomes), FAR_AHEAD) - opponent.ease_off_above)
        return off + opponent.delay(outcomes[0].after, position.turn)

    if strength == "sharp":
        return max(decisions[:MOST_WEIGHED], key=value)
    sensible = [each for each in decisions if not opponent.is_foolish(position, each[0])]
    best = (sensible or decisions)[0]
    if value(best) <= opponent.ease_off_above or game.winners(best[0].after):
        return best
    return min(sensible[:: 1 + len(sensible) // MOST_WEIGHED] or decisions, key=harshness)


def log_odds(game: Game[P], after: P, player: int) -> float:
    """That the player who has just moved wins, with each rival's odds added up."""
    assert game.opponent
    if winners := game.winners(after):
        return (
            (CERTAIN if len(winners) == 1 else 0) if after.colours[player] in winners else -CERTAIN
        )
    return judge(game.opponent, after, player)


def judge(opponent: Opponent[P], after: P, player: int) -> float:
    """The same, for a game that is not over."""
    against = (
        sum(w * f for w, f in zip(opponent.weights, features, strict=True))
        for rival in range(len(after.colours))
        if rival != player
        for features in [opponent.features(after, player, rival)]
    )
    return -log(sum(exp(-max(-CERTAIN, min(CERTAIN, each))) for each in against))


def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))
