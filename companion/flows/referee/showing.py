"""The table shows the box that one piece has moved, as a turn or as a correction."""

from typing import Any

from msgspec.structs import replace

from companion.core.maps import Map, Piece
from companion.core.moves import Mark, Position
from companion.core.phrases import say
from companion.flows.referee.match_in_play import MatchInPlay
from companion.protocol.dialogue import Dialogue, about_the_pieces, ask, insisting, yes_or_no


def ask_what_moved(play: MatchInPlay, position: Position, as_turn: bool) -> Dialogue[Any]:
    """Asks which piece has moved and where to, and returns the position after that."""
    game, corrections = play.game, play.game.corrections
    assert corrections
    asked = position.player if as_turn else ""

    def ringed(piece: Piece) -> Map:
        return game.view(position, Mark((piece.place,), piece.thing), ())

    def preview(place: int) -> Map:
        return game.view(corrections.put(position, piece, place), Mark((place,)), ())

    pieces = [replace(choice, piece=choice.value) for choice in corrections.pieces(position)]
    last, way = play.mark.piece, play.mark.places
    likely = Piece(last.thing, way[-1]) if last and way and not as_turn else None
    piece = yield from ask(say("ask.what_moved"), pieces, likely, ringed, asked)
    places = corrections.places(position, piece)
    place = places[0].value
    if len(places) > 1:
        place = yield from ask(say("ask.where_to"), places, piece.place, preview, asked)
    return (yield from put(play, position, piece, place, as_turn))


def put(
    play: MatchInPlay, position: Position, piece: Piece, place: int, as_turn: bool
) -> Dialogue[Any]:
    """The position with a piece at that place; as it was, if that is nonsense or is taken back."""
    game, corrections = play.game, play.game.corrections
    assert corrections
    pieces = [choice.value for choice in corrections.pieces(position)]
    if piece not in pieces or all(
        place not in c.places for c in corrections.places(position, piece)
    ):
        return position
    moved = corrections.put(position, piece, place)
    if as_turn:
        arriving = corrections.arrive(moved, place, True)
        return (yield from insisting(arriving) if play.is_quick else arriving)
    for other in pieces:  # Two pieces that the box has mixed up change places.
        if other.place == place and game.impossible(moved):
            swapped = corrections.put(moved, other, piece.place)
            moved = moved if game.impossible(swapped) else swapped
    arrived = yield from corrections.arrive(moved, place, False)
    return arrived if arrived and (yield from is_believed(play, arrived)) else position


def is_believed(play: MatchInPlay, after: Position) -> Dialogue[bool]:
    """Asks about a position that would win, unless the table will be asked who has won."""
    game = play.game
    if game.score or game.winners_at(after) in ((), game.winners_at(play.match.position)):
        return True
    picture = game.view(after, Mark(), ())
    question = ask(game.has_it_won, yes_or_no(), False, lambda _: picture)
    return (yield from about_the_pieces(question))
