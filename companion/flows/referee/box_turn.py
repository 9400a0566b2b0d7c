"""The box's own turn: it says what it has chosen, and asks the table to move its piece."""

from companion.core.moves import Move, P, by_decision
from companion.core.phrases import say
from companion.core.settings import Strength
from companion.flows.referee.fixing import as_it_stands
from companion.flows.referee.guided_pace import count_out
from companion.flows.referee.match_in_play import MatchInPlay
from companion.flows.referee.observing import observe
from companion.flows.referee.quick_pace import tell_in_short
from companion.games import opponent
from companion.protocol.dialogue import UNTIL_TOLD, Beat, Dialogue, ask, yes_or_no
from companion.protocol.scene import Scene


def box_turn(play: MatchInPlay[P], strength: Strength, result: Scene | None) -> Dialogue[None]:
    """Plays one turn for the box. `result` shows a spin that has yet to be told."""
    game, position, spin = play.game, play.match.position, play.match.spin
    if result:
        # The ruling would be addressed to the box itself.
        words = game.quick.result(spin) if game.quick else play.sector.words
        yield Beat(words, play.sector.tune, result)
    decisions = by_decision(game.moves(position, spin))
    while True:
        outcomes = opponent.choose(game, position, decisions, strength)
        move = outcomes[0]
        words = game.opponent.request(position, move) if game.opponent else say("box.move_for_me")
        picture = game.map(position, move.mark)
        yield Beat(words, scene=Scene(picture, (), words, position.player, play.spin_pictures))
        yield UNTIL_TOLD
        if move.verdict == "yes" or (yield from _reaches(play, move)):
            break
        decisions.remove(list(outcomes))
    quick = game.quick if play.context.settings.referee.pace == "quick" else None
    if quick:
        outcomes = [each for each in quick.moves(position, spin) if each.mark == move.mark]
    found = yield from observe(play, outcomes, say("box.look_for_me"))
    made = found or (yield from as_it_stands(play))
    if quick or not found:
        yield from tell_in_short(play, made)
        yield UNTIL_TOLD
    else:
        heard = made.choices if len(outcomes) > 1 else made.decision
        yield from count_out(play, made, set(heard))


def _reaches(play: MatchInPlay[P], move: Move[P]) -> Dialogue[bool]:
    position = play.match.position
    picture = play.game.map(position, move.mark)
    question = say("box.does_it_work")
    return (
        yield from ask(
            question, yes_or_no(), True, lambda _: picture, position.player, can_go_back=False
        )
    )
