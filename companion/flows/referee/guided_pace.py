"""The guided pace: the player chooses the move on the box, and the box counts it out."""

from msgspec.structs import replace

from companion.core.moves import Move, Option, P
from companion.core.phrases import Words
from companion.flows.referee.choose_move import MoveChooser
from companion.flows.referee.match_in_play import MatchInPlay
from companion.flows.way_to_play import told
from companion.protocol.dialogue import Beat, Dialogue, Pause, reversible
from companion.protocol.scene import Scene

STEP_SECONDS = 0.65
"""A step lasts long enough for a child to hop the real piece along."""
SILENT_SECONDS = 0.35
TIMES_IN_FULL, TURNS_IN_FULL = 2, 16
RESULT_SHARE = 0.6
"""A result stays on the screen for at least this share of a spin's time."""


def guided_turn(play: MatchInPlay[P], result: Scene | None) -> Dialogue[None]:
    """Plays one turn. `result` shows a spin that has yet to be told."""
    if result:
        yield from tell_result(play, result)
    chooser = MoveChooser(play)
    forced = len(chooser.moves) == 1 and not play.match.corrected
    move = chooser.moves[0] if forced else (yield from reversible(chooser.choose))
    yield from count_out(play, move, chooser.heard)


def tell_result(play: MatchInPlay[P], result: Scene) -> Dialogue[None]:
    words = _result_words(play) + play.reminder
    seconds = play.context.settings.spin.seconds * RESULT_SHARE
    yield replace(told(play.sector, replace(result, caption=words)), words=words, seconds=seconds)
    yield Pause(1)


def _result_words(play: MatchInPlay[P]) -> Words:
    """The result, with its ruling the first few times that it comes up early in the game."""
    match, quick = play.match, play.game.quick
    spins = [spin for _, spin, _ in match.turns()]
    known = spins.count(match.spin) >= TIMES_IN_FULL or len(spins) >= TURNS_IN_FULL
    return play.varied(quick.result(match.spin)) if quick and known else play.sector.words


def count_out(play: MatchInPlay[P], move: Move[P], heard: set[Option]) -> Dialogue[None]:
    """Plays the move and tells it, but for what the player has just heard."""
    before, beside = play.match.position, play.spin_pictures
    remark = yield from play.play(move)
    said = {clause for choice in heard for clause in choice.words}
    story, origin = [], play.game.map(before, move.mark)
    for step in move.steps:
        # Who leads is not settled in the middle of a hop.
        picture = replace(play.game.view(step.position, move.mark, ()), lead=origin.lead)
        words = play.varied(step.words)
        scene = Scene(picture, caption=words, player=before.player, beside=beside)
        story.append(Beat(words, step.tune, scene, STEP_SECONDS, origin))
        news = tuple(c for c in words if c not in said and step.restates not in heard)
        if news or picture != origin:
            yield replace(story[-1], words=news, seconds=STEP_SECONDS if news else SILENT_SECONDS)
        origin = picture
    if remark:
        story.append(Beat(remark, scene=play.scene(remark)))
        yield story[-1]
    play.story = story
    yield Pause(5 if play.match.finished else 2)
