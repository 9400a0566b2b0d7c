"""The box's own choice of move: a pure function of what every player can see."""

from collections.abc import Sequence
from math import exp, log

from companion.core.game import Game, Move, P
from companion.core.settings import Strength

CERTAIN = 20.0
"""The log odds of a game that is won."""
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

    def chance(outcomes: Outcomes[P]) -> float:
        weighted = (m.odds * _chance(log_odds(game, m.after, position.turn)) for m in outcomes)
        return sum(weighted) / sum(move.odds for move in outcomes)

    if strength == "sharp":
        return max(decisions[:MOST_WEIGHED], key=chance)
    enough = _chance(opponent.ease_off_above)
    if chance(decisions[0]) <= enough:
        return decisions[0]
    sensible = [each for each in decisions if not opponent.is_foolish(position, each[0])]
    sensible = sensible[:: 1 + len(sensible) // MOST_WEIGHED]
    return min(sensible or decisions, key=lambda outcomes: abs(chance(outcomes) - enough))


def log_odds(game: Game[P], after: P, player: int) -> float:
    """That the player who has just moved wins, with each rival's odds added up."""
    assert game.opponent
    if winners := game.winners(after):
        return (
            (CERTAIN if len(winners) == 1 else 0) if after.colours[player] in winners else -CERTAIN
        )
    against = (
        sum(w * f for w, f in zip(game.opponent.weights, features, strict=True))
        for rival in range(len(after.colours))
        if rival != player
        for features in [game.opponent.features(after, player, rival)]
    )
    return -log(sum(exp(-max(-CERTAIN, min(CERTAIN, each))) for each in against))


def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))
