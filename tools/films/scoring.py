"""Counts how well an onlooker follows filmed turns."""

from collections.abc import Iterable, Iterator, Sequence

from companion.games.lotti.looks import LOOKS, piles
from companion.games.lotti.position import Race
from companion.games.lotti.rules import moves
from companion.games.seeing.onlooker import Onlooker
from companion.protocol.looks import Judgement
from tools.films.games import FilmedTurn


def outcomes(turns: Iterable[FilmedTurn]) -> Iterator[tuple[FilmedTurn, str, str]]:
    """Yields each turn with its kind and what came of it, and the same for any hand in it.

    Where the onlooker asks or errs, the family tells it the truth, and the game goes on.
    """
    onlooker = None
    for turn in turns:
        onlooker = onlooker or Onlooker(LOOKS, turn.before)
        legal = [move.after for move in moves(turn.before, turn.spin)] if turn.spin else []
        expected = [turn.before, *legal]
        if hand := turn.with_a_hand:
            outcome = "waited"
            if hand.state == "clear":
                onlooker.notice(hand)
                outcome = _outcome(onlooker.judge(expected), turn.before, turn.before)
            yield turn, "hand", outcome
        if turn.sighting.state != "clear":
            yield turn, turn.kind, "blind"
            continue
        onlooker.notice(turn.sighting)
        judgement = onlooker.judge(expected) if turn.spin else onlooker.read(turn.before)
        yield turn, turn.kind, _outcome(judgement, turn.before, turn.after)
        onlooker.believe(turn.after)


def photo_outcomes(turns: Sequence[FilmedTurn]) -> Iterator[str]:
    """Reads every fifth picture as one photo: with no colours learned, and the opening's map."""
    for turn in turns[5::5]:
        if not LOOKS.is_possible(turn.after):
            continue
        readings = []
        if turn.sighting.state == "clear":
            onlooker = Onlooker(LOOKS, turn.after)
            onlooker.notice(turn.sighting, afresh=True)
            readings = [piles(each) for each in onlooker.read_one_photo(turns[0].after)]
        truth = piles(turn.after)
        yield "first" if truth in readings[:1] else "later" if truth in readings else "misread"


def _outcome(judgement: Judgement[Race], before: Race, truth: Race) -> str:
    is_right = piles(judgement.positions[0]) == piles(truth)
    if judgement.kind == "other":
        return "read" if is_right else "misread"
    if judgement.kind != "this":
        return "asked"
    if is_right:
        return "followed"
    return "missed" if judgement.positions[0] is before else "wrong"
