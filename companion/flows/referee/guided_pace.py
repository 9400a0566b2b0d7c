"""The guided pace: the player chooses the move on the box, and the box counts it out."""

from typing import Any

from msgspec.structs import replace

from companion.core.maps import Map
from companion.core.moves import Move, Option, Source
from companion.flows.referee.choose_move import MoveChooser
from companion.flows.referee.match_in_play import MatchInPlay
from companion.flows.way_to_play import told
from companion.protocol.dialogue import Beat, Dialogue, Pause
from companion.protocol.scene import Scene

STEP_SECONDS = 0.65
"""A step lasts long enough for a child to hop the real piece along."""
SILENT_SECONDS = 0.35
RESULT_SHARE = 0.6
"""A result stays on the screen for at least this share of a spin's time."""


def guided_turn(play: MatchInPlay, result: Scene | None) -> Dialogue[None]:
    """Plays one turn. `result` shows a spin that has yet to be told."""
    if result:
        words = play.result_words(in_short=False)
        seconds = play.context.settings.spin.seconds * RESULT_SHARE
        beat = told(play.sector, replace(result, caption=words))
        yield replace(beat, words=words, seconds=seconds)
        yield Pause(1)
    moves = play.moves(in_short=False)
    if len(moves) == 1 and not play.match.corrected:
        yield from count_out(play, moves[0], "only", set())
    else:
        chooser = MoveChooser(play, moves)
        yield from count_out(play, (yield from chooser.choose()), "told", chooser.heard)


def count_out(
    play: MatchInPlay, move: Move[Any], source: Source, heard: set[Option]
) -> Dialogue[None]:
    """Plays the move and tells it, but for what the player has just heard."""
    before, beside = play.match.position, play.spin_pictures
    remark = yield from play.play(move, source)
    said = {clause for choice in heard for clause in choice.words}
    story, origin = [], play.picture(before, move.mark)
    for step in move.steps:
        picture = play.picture(step.position, move.mark)
        assert isinstance(picture, Map) and isinstance(origin, Map)
        picture = replace(picture, lead=origin.lead)  # It is not settled in the middle of a hop.
        words = play.varied(step.words)
        scene = Scene(picture, caption=words, player=before.player, beside=beside)
        story.append(Beat(words, step.tune, scene, STEP_SECONDS, origin))
        news = tuple(c for c in words if c not in said and step.restates not in heard)
        if news or picture != origin:
            yield replace(story[-1], words=news, seconds=STEP_SECONDS if news else SILENT_SECONDS)
        origin = picture
    if play.someone_listens and play.game.landing and (landing := play.game.landing(move)):
        story.append(Beat(landing, scene=play.scene(landing)))
        yield story[-1]
    if remark:
        story.append(Beat(remark, scene=play.scene(remark)))
        yield story[-1]
    play.story = story
    yield Pause(5 if play.match.finished else 2)
