"""A piece was dragged on the map, or a place was tapped, and that was none of the choices."""

from companion.core.moves import P
from companion.flows.referee import fixing
from companion.flows.referee.match_in_play import MatchInPlay
from companion.flows.referee.quick_pace import tell_in_short
from companion.flows.referee.something_else import judged, taken_on_trust
from companion.protocol.dialogue import Carried, Dialogue, for_grown_ups


def carry(play: MatchInPlay[P], carried: Carried) -> Dialogue[None]:
    """Takes the drag as the turn if this spin moves such a piece, and else as a correction."""
    return for_grown_ups(_carry(play, carried))


def _carry(play: MatchInPlay[P], carried: Carried) -> Dialogue[None]:
    game, position, spin = play.game, play.match.position, play.match.spin
    if not (game.corrections and game.corrections.carry):
        return
    moving = (move.mark.piece for move in (game.moves(position, spin) if spin else ()))
    is_the_turn = any(piece and piece.thing == carried.piece.thing for piece in moving)
    moved = yield from game.corrections.carry(position, carried.piece, carried.to, is_the_turn)
    if moved is position:
        return
    if not is_the_turn:
        yield from fixing.settle(play, moved)
    elif move := (yield from judged(play, taken_on_trust(moved.next_turn()))):
        yield from tell_in_short(play, move)
