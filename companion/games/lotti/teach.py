"""The family hops a real rabbit along their board, and the box learns it."""

from collections.abc import Callable, Sequence

from companion.core.maps import Map
from companion.core.moves import Document
from companion.core.phrases import Words, phrase, say
from companion.games.lotti.documents import read_board, write_board
from companion.games.lotti.position import Board
from companion.games.lotti.view import empty_board
from companion.protocol.dialogue import Beat, Choice, Dialogue, as_places, ask, numbers, option
from companion.protocol.scene import Scene

SHORTEST, LONGEST = 10, 60
"""The lengths of track that are offered, unless the present board lies outside them."""
ROOM_FOR_BRIDGES = 4
"""The shortest track on which the bridge can have two different sites."""
NO_MORE = -1


def teach(layout: Document) -> Dialogue[Document]:
    """Asks for the holes, the carrot and the bridges, until the family says that they are right."""
    board = before = read_board(layout)
    yield Beat(say("lotti.teach.how"))
    while True:
        holes = yield from _holes(board)
        finish = yield from _finish(board, holes)
        board = yield from _bridges(board, Board(finish, holes, ()))
        if (yield from _is_right(board)):
            break
    taught = write_board(board)
    if before.spots and board.finish != before.finish:
        taught["spots"] = []  # The places that were marked on a photo no longer fit the track.
    return taught


def _space(
    prompt: Words, choices: Sequence[Choice[int]], default: int, view: Callable[[int], Map]
) -> Dialogue[int]:
    """Asks for a space, starting on the choice that is nearest to the default."""
    nearest = min((choice.value for choice in choices), key=lambda space: abs(space - default))
    return (yield from ask(prompt, as_places(choices), nearest, view))


def _holes(old: Board) -> Dialogue[tuple[int, ...]]:
    holes: tuple[int, ...] = ()
    longest = max(LONGEST, old.finish)

    def view(space: int) -> Map:
        so_far = Board(max(old.finish, space + 1, *(hole + 1 for hole in holes)), holes, ())
        return empty_board(so_far, None if space == NO_MORE else space)

    while True:
        last = holes[-1] if holes else 0
        # The first hole has to leave room for a second.
        choices = numbers(range(last + 1, longest if holes else longest - 1))
        if len(holes) >= 2:
            # First, so that it is a click or two back from wherever the rabbit has hopped to.
            choices.insert(0, option("lotti.teach.no_more_holes", "carrot", NO_MORE))
        old_ones_left = old.holes[len(holes) :]
        default = max(old_ones_left[0], last + 1) if old_ones_left else NO_MORE
        prompt = say("lotti.teach.next_hole" if holes else "lotti.teach.first_hole")
        hole = yield from _space(prompt, choices, default, view)
        if hole == NO_MORE:
            return holes
        holes += (hole,)


def _finish(old: Board, holes: tuple[int, ...]) -> Dialogue[int]:
    nearest = max(min(SHORTEST, old.finish), holes[-1] + 1, ROOM_FOR_BRIDGES)
    spaces = range(nearest, max(LONGEST, old.finish) + 1)

    def view(space: int) -> Map:
        return empty_board(Board(space, holes, ()), space)

    return (yield from _space(say("lotti.teach.carrot"), numbers(spaces), old.finish, view))


def _bridges(old: Board, board: Board) -> Dialogue[Board]:
    def view(space: int) -> Map:
        return empty_board(board, space)

    def far_ends(near: int) -> list[int]:
        return [far for far in range(near + 1, board.finish) if (near, far) not in board.bridges]

    for which, (old_near, old_far) in zip(("first", "second"), old.bridges, strict=True):
        nears = numbers(near for near in range(1, board.finish) if far_ends(near))
        near = yield from _space(say(f"lotti.teach.{which}_bridge"), nears, old_near, view)
        far = yield from _space(say("lotti.teach.far_end"), numbers(far_ends(near)), old_far, view)
        board = Board(board.finish, board.holes, (*board.bridges, (near, far)))
    return board


def _is_right(board: Board) -> Dialogue[bool]:
    """Reads the board back, and asks whether it is right."""
    picture = empty_board(board)
    read_back = {
        "holes_on": board.holes,
        "first_bridge_joins": board.bridges[0],
        "second_bridge_joins": board.bridges[1],
        "carrot_on": (board.finish,),
    }
    for key, spaces in read_back.items():
        counted = tuple(phrase("number", space) for space in spaces)
        yield Beat(say(f"lotti.teach.{key}") + counted, scene=Scene(picture))
    choices = [option("answer.right", "yes", True), option("answer.change", "fix", False)]
    return (yield from ask(say("lotti.teach.is_right"), choices, view=lambda _: picture))
