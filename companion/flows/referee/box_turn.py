"""The box's own turn: it says what it has chosen, and asks the table to move its piece."""

from typing import Any

from msgspec.structs import replace

from companion.core.moves import Move, Source, by_decision
from companion.core.phrases import say
from companion.core.settings import Strength
from companion.flows.referee.choose_move import MoveChooser
from companion.flows.referee.guided_pace import count_out
from companion.flows.referee.match_in_play import MatchInPlay
from companion.flows.referee.quick_pace import lose_track, tell_in_short
from companion.flows.referee.showing import is_believed
from companion.games import opponent
from companion.protocol.dialogue import UNTIL_TOLD, Beat, Dialogue, ask, insisting, yes_or_no
from companion.protocol.scene import Scene


def box_turn(play: MatchInPlay, strength: Strength, result: Scene | None) -> Dialogue[None]:
    """Plays one turn for the box, on its map. `result` shows a spin that has yet to be told."""
    game, position = play.game, play.match.position
    if result:  # In short, since the ruling would be addressed to the box itself.
        yield Beat(play.result_words(in_short=True), play.sector.tune, result)
    moves = game.moves(position, play.match.spin)
    source: Source = "only" if len(moves) == 1 else "told"
    decisions = by_decision(moves)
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
    heard = set(move.decision)
    if play.is_quick:
        outcomes = [each for each in play.moves(in_short=True) if each.mark == move.mark]
        move = outcomes[0]
    if len(outcomes) > 1:
        yield Beat(say("box.look_for_me"))
        finds = [replace(each, choices=each.choices[-1:]) for each in outcomes]
        chooser = MoveChooser(play, finds, finds[0].choices[0].prompt if play.is_quick else ())
        move = yield from chooser.choose()
        heard |= chooser.heard
    if not play.is_quick:
        return (yield from count_out(play, move, source, heard))
    if (yield from is_believed(play, move.after)):
        yield from tell_in_short(play, move, source)
    else:  # The move is the box's own, so it is the map that is wrong.
        yield from lose_track(play, move.after.turn)
    yield UNTIL_TOLD


def _reaches(play: MatchInPlay, move: Move[Any]) -> Dialogue[bool]:
    position = play.match.position
    picture, player = play.game.map(position, move.mark), position.player
    question = ask(say("box.does_it_work"), yes_or_no(), True, lambda _: picture, player, False)
    return insisting(question) if play.is_quick else question
