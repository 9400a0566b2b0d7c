"""Between two throws: which hands stay where they are. Keeping them all ends the turn."""

from functools import partial

from companion.core.chance import Spin
from companion.core.phrases import say
from companion.core.wheel import Face, Sector, Wheel
from companion.protocol.dialogue import UNTIL_TOLD, Beat, Choice, Dialogue, OpenMenu, ask, option
from companion.protocol.scene import Cards

HandOrAction = int | str


def table_keeps(wheel: Wheel, result: Sector, last: Spin, player: str) -> Dialogue[set[int]]:
    """Asks which hands to keep."""
    faces, kept = wheel.shown(result), set(last.kept)
    is_last = last.throw + 1 == wheel.throws
    actions: list[Choice[HandOrAction]] = [
        Choice("throw", say("keep.last_throw" if is_last else "keep.throw"), "again", "throw"),
        option("keep.all", "yes", "all"),
        Choice("menu", say("menu.title"), "menu", "menu"),
    ]
    if len(faces) > 1:
        yield Beat(say("keep.which"))
    focus: HandOrAction = "throw"
    while True:
        dice = [_die(hand, face, hand in kept) for hand, face in enumerate(faces)]
        view = partial(_view, faces, kept, actions)
        choices = [actions[0], *(dice if len(dice) > 1 else ()), *actions[1:]]
        answer = yield from ask((), choices, focus, view, player, can_go_back=False)
        if answer == "menu":
            raise OpenMenu
        if isinstance(answer, str):
            return kept if answer == "throw" else set(range(len(faces)))
        kept ^= {answer}
        yield Beat(say("keep.kept" if answer in kept else "keep.let_go"))
        following = answer + 1 if answer + 1 < len(faces) else "throw"
        focus = "all" if len(kept) == len(faces) else following


def _die(hand: int, face: Face, is_kept: bool) -> Choice[HandOrAction]:
    words = (face.name, *say("keep.release" if is_kept else "keep.one"))
    return Choice(f"hand-{hand + 1}", words, face.picture or "lock", hand)


def _view(
    faces: tuple[Face, ...],
    kept: set[int],
    actions: list[Choice[HandOrAction]],
    focus: HandOrAction,
) -> Cards:
    marks = tuple("lock" if hand in kept else "" for hand in range(len(faces)))
    values = [*range(len(faces)), *(action.value for action in actions)]
    ids = *(f"hand-{hand + 1}" for hand in range(len(faces))), *(action.id for action in actions)
    return Cards(faces, marks, tuple(each.picture for each in actions), values.index(focus), ids)


def box_keeps(result: Sector) -> Dialogue[set[int]]:
    """The hands that the box keeps. It does not know the game, so it keeps its commonest face."""
    labels = result.label.split("\t")
    commonest = max(reversed(labels), key=labels.count)
    kept = {hand for hand, label in enumerate(labels) if label == commonest}
    if len(kept) < len(labels):
        yield Beat(say("box.throws_again"))
    yield UNTIL_TOLD
    return kept
