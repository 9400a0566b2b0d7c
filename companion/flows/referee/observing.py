"""Asks the table what only it can see, before a move that nobody chose on the box is believed."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.core.moves import Move, P
from companion.core.phrases import Words
from companion.flows.referee.match_in_play import MatchInPlay
from companion.protocol.dialogue import Ask, Choice, Dialogue, ask, option, yes_or_no


def observe(
    play: MatchInPlay[P], outcomes: Sequence[Move[P]], opening: Words = ()
) -> Dialogue[Move[P] | None]:
    """Asks which of one decision's outcomes came about. Returns None if the table says none."""
    move, player = outcomes[0], play.match.position.player
    if len(outcomes) > 1:
        choices: list[Choice[Move[P] | None]] = []
        for outcome in outcomes:
            found = outcome.choices[-1]
            choices.append(Choice(found.id, found.words, found.picture, outcome))
        if play.game.corrections:
            choices.append(replace(option("quick.not_there", "fix", None), id="no"))
        answer: Move[P] | None = yield Ask(
            opening + move.choices[-1].prompt, choices, player=player
        )
        return answer
    if not move.doubt:
        return move
    picture = play.game.map(move.steps[0].position, move.mark)
    sure = yield from ask(move.doubt, yes_or_no(), True, lambda _: picture, player)
    return move if sure else None
