"""One photo from the page puts the map right, once somebody has said that it was read rightly."""

from typing import Any

from companion.core.moves import NO_MARK
from companion.core.phrases import say
from companion.flows.referee import fixing
from companion.flows.referee.match_in_play import MatchInPlay
from companion.flows.referee.watching.sightings import last_map
from companion.games.seeing.onlooker import Onlooker
from companion.protocol.device_events import PhotoSighted
from companion.protocol.dialogue import Choice, Dialogue, ask, insisting, yes_or_no


def put_right(play: MatchInPlay, photo: PhotoSighted) -> Dialogue[None]:
    game, draft = play.game, last_map(play)
    assert game.looks and game.corrections
    if photo.places != game.looks.places(play.context.layout(game)):
        return
    onlooker = Onlooker(game.looks, draft)
    onlooker.notice(photo.sighting, afresh=True)
    shown = play.tally.onto(onlooker.read_one_photo(draft))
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
