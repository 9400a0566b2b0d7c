"""One photo from the page puts the map right, once somebody has said that it was read rightly."""

from collections.abc import Sequence
from typing import Any

from companion.core.moves import NO_MARK, Position
from companion.core.phrases import say
from companion.flows.referee import fixing
from companion.flows.referee.match_in_play import MatchInPlay
from companion.flows.referee.watching.sightings import last_map
from companion.games.seeing.onlooker import Onlooker
from companion.protocol.device_events import PhotoSighted
from companion.protocol.dialogue import (
    Beat,
    Choice,
    Dialogue,
    HideScores,
    ask,
    insisting,
    yes_or_no,
)
from companion.protocol.looks import TileLooks


def take_photo(play: MatchInPlay, photo: PhotoSighted) -> Dialogue[bool]:
    """Returns whether it is of tiles that are spread for a new game."""
    looks, draft, match = play.game.looks, last_map(play), play.match
    assert looks
    if not isinstance(looks, TileLooks):
        if photo.places == looks.places(play.context.layout(play.game)):
            onlooker = Onlooker(looks, draft)
            onlooker.notice(photo.sighting, afresh=True)
            yield from _put_right(play, onlooker.read_one_photo(draft))
        return False
    if not photo.sighting.tiles:  # It was taken for another game.
        return False
    if match.finished or not (match.can_undo or match.spin):
        return True
    of_tiles = looks.onlooker(draft, {})
    of_tiles.notice(photo.sighting)
    if of_tiles.knows_the_tiles:
        yield from _put_right(play, of_tiles.read(draft).positions[:1])
        return False
    prompt = say("camera.other_tiles") + say("camera.new_game")
    return (yield from insisting(ask(prompt, yes_or_no(), can_go_back=False)))


def _put_right(play: MatchInPlay, readings: Sequence[Position]) -> Dialogue[None]:
    """Offers the likeliest reading and, after each no, the next that the photo may show."""
    yield HideScores()
    for read in readings:
        if (yield from _is_taken(play, play.tally.onto(read))):
            return


def _is_taken(play: MatchInPlay, shown: Position) -> Dialogue[bool]:
    game = play.game
    assert game.corrections
    choices: list[Choice[Any]] = [*yes_or_no(), Choice("fix", game.corrections.title, "fix", "fix")]
    picture = game.view(shown, NO_MARK, ())
    question = ask(say("map.is_it_right"), choices, view=lambda _: picture, can_go_back=False)
    answer = yield from insisting(question)
    if answer and shown != play.match.position:
        yield from play.commit(play.match.fixed(shown))
    if answer and play.is_unchecked:
        yield play.match.checked()
    if answer == "fix":
        yield from fixing.fix(play)
    elif answer:
        words = say("camera.caught_up")
        yield Beat(words, "chime", play.scene(words))
    return bool(answer)
