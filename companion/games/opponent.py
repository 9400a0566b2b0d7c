"""The box's own choice of move: a pure function of what every player can see."""

from collections.abc import Sequence
from functools import partial
from math import exp, log

from companion.core.moves import Move, P
from companion.core.settings import Strength
from companion.protocol.game import Game, Opponent

CERTAIN = 20.0
"""The log odds of a game that is won."""
FAR_AHEAD = 4.0
"""To a gentle box, all log odds above these are equally far ahead."""
MOST_WEIGHED = 8
"""How many of the many places for a plank are weighed, so that thinking never holds up a press."""
Outcomes = Sequence[Move[P]]
"""The moves that one decision can end in, depending on what the table finds."""


def choose(
    game: Game[P], position: P, decisions: Sequence[Outcomes[P]], strength: Strength
) -> Outcomes[P]:
    """Returns the decision that the box takes. `decisions` has the suggested one first.

    A steady box takes that one, a sharp box the likeliest to win, and a gentle box eases off.
    """
    if strength == "steady" or game.opponent is None or len(decisions) == 1:
        return decisions[0]
    if strength == "sharp":
        return max(decisions[:MOST_WEIGHED], key=partial(_value, game, position))
    return _choose_gently(game, game.opponent, position, decisions)


def _choose_gently(
    game: Game[P], opponent: Opponent[P], position: P, decisions: Sequence[Outcomes[P]]
) -> Outcomes[P]:
    """Takes the first sensible decision, unless that goes too far ahead without winning."""

    def harshness(outcomes: Outcomes[P]) -> float:
        lead = min(_value(game, position, outcomes), FAR_AHEAD)
        delay = opponent.delay(outcomes[0].after, position.turn)
        return abs(lead - opponent.ease_off_above) + delay

    sensible = [each for each in decisions if not opponent.is_foolish(position, each[0])]
    first = (sensible or decisions)[0]
    if _value(game, position, first) <= opponent.ease_off_above or game.winners(first[0].after):
        return first
    stride = 1 + len(sensible) // MOST_WEIGHED
    return min(sensible[::stride] or decisions, key=harshness)


def _value(game: Game[P], position: P, outcomes: Outcomes[P]) -> float:
    """The log odds of winning after a decision, over all that the table may find."""
    weighted = (move.odds * _chance(log_odds(game, move.after, position.turn)) for move in outcomes)
    chance = sum(weighted) / sum(move.odds for move in outcomes)
    return log(chance / (1 - chance))


def log_odds(game: Game[P], after: P, player: int) -> float:
    """The log odds that the player who has just moved wins. A shared win counts as even odds."""
    assert game.opponent
    winners = game.winners(after)
    if not winners:
        return judge(game.opponent, after, player)
    if after.colours[player] not in winners:
        return -CERTAIN
    return CERTAIN if len(winners) == 1 else 0


def judge(opponent: Opponent[P], after: P, player: int) -> float:
    """Estimates the log odds that the player who has just moved wins a game that is not over.

    The player is weighed against each rival in turn, and the rivals' odds are added up.
    """
    odds_against = []
    for rival in range(len(after.colours)):
        if rival != player:
            features = opponent.features(after, player, rival)
            lead = sum(w * feature for w, feature in zip(opponent.weights, features, strict=True))
            odds_against.append(exp(-max(-CERTAIN, min(CERTAIN, lead))))
    return -log(sum(odds_against))


def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))
