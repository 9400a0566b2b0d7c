"""The end of a match: who has won, and a look back."""

from functools import partial

from companion.flows.referee.match_in_play import MatchInPlay
from companion.flows.way_to_play import ask_who_won, celebrate, naming_the_winners
from companion.protocol.dialogue import AwaitSaved, Beat, Dialogue, insisting, reversible
from companion.protocol.scene import Poster, Scene


def finish(play: MatchInPlay) -> Dialogue[None]:
    """Ends a match whose last move has been made, or that is to be scored now."""
    game, position = play.game, play.match.position
    winners = game.winners_at(position)
    if game.score:
        scoring = reversible(partial(game.score, position))
        would_guess = play.is_quick or game.scores(position) is None
        winners = yield from insisting(scoring) if would_guess else scoring
    yield from _celebrate(play, winners or ((yield from ask_who_won(position.colours)),))
    commentary = game.commentary_on(position)
    for slide in commentary.look_back(position, play.match.known_turns()) if commentary else ():
        yield Beat(slide.words, "chime", Scene(Poster(slide.pictures), caption=slide.words))


def name_the_winner(play: MatchInPlay) -> Dialogue[None]:
    """Ends a match on the table's word. The box has missed its end, and so does not look back."""
    winner = yield from ask_who_won(play.match.position.colours)
    yield play.match.ended()
    yield from _celebrate(play, (winner,))


def _celebrate(play: MatchInPlay, winners: tuple[str, ...]) -> Dialogue[None]:
    yield naming_the_winners(play.match.won(winners), play.context)
    yield AwaitSaved()
    yield from celebrate(winners, play.boxes)
