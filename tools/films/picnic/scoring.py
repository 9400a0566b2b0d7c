"""A family that answers truly, and counts how well the box sets up and follows its filmed games."""

from collections.abc import Iterable, Iterator, Sequence
from math import dist
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from companion.core.moves import Document, Move, Position
from companion.core.sighting import Sighting
from companion.games.picnic.looks import LOOKS, piles
from companion.games.picnic.position import UNKNOWN, Outing
from companion.games.picnic.table import DESTINATIONS, PICNIC, PINEAPPLE, Table
from companion.protocol.dialogue import Ask, Dialogue
from companion.protocol.looks import SeenStart, WatchesTiles
from companion.sight.hands import AT_REST
from companion.sight.loose.eye import LooseEye
from companion.sight.pictures import decode
from tools.films.picnic.games import Shot


class Seen(NamedTuple):
    shot: Shot
    sighting: Sighting
    true_tiles: tuple[int, ...]
    """Which tile each of the sighting's truly is; -1 for what is none."""


def seen(shots: Iterable[Shot]) -> Iterator[Seen]:
    eye = LooseEye(LOOKS.count)
    for shot in shots:
        sighting = eye.look(picture := decode(shot.jpeg))
        if sighting.state == "covered" and shot.kind != "hand":  # It looks again after a while.
            sighting = eye.look(picture, AT_REST)
        apart = np.linalg.norm(eye.spots[:, None] - shot.tiles[None], axis=2)
        true = (int(row.argmin()) if row.min() < 0.4 * eye.pitch else -1 for row in apart)
        yield Seen(shot._replace(jpeg=b""), sighting, tuple(true))


class SetUp(NamedTuple):
    outing: Outing | None
    """What the box made of it, with the tiles numbered as they truly are; None if it was wrong."""
    inputs: int


class Family:
    def __init__(self) -> None:
        self.file: Document = {}

    def _learn(self, keys: Document) -> Dialogue[None]:
        self.file = self.file | keys
        yield from ()

    def set_up(self, opening: Seen) -> SetUp:
        """The inputs include one for who starts."""
        truth, tiles = opening.shot.after, opening.sighting.tiles
        if sorted(opening.true_tiles) != list(range(LOOKS.count)) or not tiles:
            return SetUp(None, 0)
        home = tiles[opening.true_tiles.index(PICNIC)].at
        # The box numbers them from the picnic outwards.
        order = sorted(range(len(tiles)), key=lambda each: dist(tiles[each].at, home))
        true = [opening.true_tiles[each] for each in order]
        players, before = Position(truth.colours, 0), self.file
        start = SeenStart(players, {}, before, self._learn, "string" not in before)
        dialogue, answer, inputs = LOOKS.set_up(start, opening.sighting), None, 1
        try:
            while True:
                request = dialogue.send(answer)
                if isinstance(request, Ask):
                    answer, inputs = _answer(request, truth.table, true), inputs + 1
        except StopIteration as end:
            found = _renumbered(end.value, [true.index(tile) for tile in range(len(true))])
        if found.table.kinds != truth.table.kinds:
            self.file = before
            return SetUp(None, inputs)
        return SetUp(found, inputs)

    def follow(self, film: Sequence[Seen]) -> Iterator[tuple[Seen, str]]:
        """Yields each picture after the first, with what came of it.

        Where the box asks or errs, the family tells it the truth, and the game goes on. One
        that the box could not set up is played with no map, and yields nothing.
        """
        outing = self.set_up(film[0]).outing
        if outing is None:
            return
        onlooker = LOOKS.onlooker(outing, self.file)
        onlooker.notice(film[0].sighting)
        onlooker.believe(outing)
        for each in film[1:]:
            shot, moves = each.shot, LOOKS.moves(outing, each.shot.spin)
            if each.sighting.state == "clear":
                onlooker.notice(each.sighting)
            is_seen = each.sighting.state == "clear" and onlooker.knows_the_tiles
            how = _outcome(onlooker, outing, moves, shot) if is_seen else "blind"
            is_learning = how == "asked about the back" and PINEAPPLE not in self.file["looks"]
            yield each, "asked, to learn" if is_learning else how
            if is_seen:
                onlooker.believe(shot.after)
            if shot.kind == "legal":
                told = (move.after for move in moves if _is_right(move.after, shot.after))
                outing = next(told, as_the_box_has_it(outing, shot.after))
                onlooker.follow(outing)
                self.file = self.file | onlooker.learned()


def _answer(question: Ask, truth: Table, true: list[int]) -> Any:
    assert question.view
    key, values = question.prompt[0].key, [choice.value for choice in question.choices]
    if key == "picnic.see.which_kind":
        picture = question.view(None)
        ringed = next(spot for spot in picture.spots if spot.at == picture.shapes[-1].at)  # type: ignore[union-attr]
        kind = truth.kinds[true[ringed.place]]
        return kind if kind in values else values[0]
    if key == "picnic.measure.rabbit":
        away = {t: dist(truth.spots[true[values[0]]], truth.spots[true[t]]) for t in values[1:]}
        return max((tile for tile in away if away[tile] <= truth.string), key=away.__getitem__)
    return values[0]


def _renumbered(outing: Outing, order: list[int]) -> Outing:
    def ordered(each: tuple[Any, ...]) -> tuple[Any, ...]:
        return tuple(each[tile] for tile in order)

    table = outing.table
    table = replace(table, spots=ordered(table.spots), kinds=ordered(table.kinds))
    return replace(outing, table=table, counters=ordered(outing.counters))


def as_the_box_has_it(outing: Outing, truth: Outing) -> Outing:
    def unnamed(lines: tuple[tuple[str, ...], ...]) -> tuple[tuple[str, ...], ...]:
        return tuple(tuple(sorted(c if c == PINEAPPLE else UNKNOWN for c in e)) for e in lines)

    table = outing.table
    return replace(truth, table=table, food=unnamed(truth.food), counters=unnamed(truth.counters))


def _is_right(read: Outing, truth: Outing) -> bool:
    def facts(outing: Outing) -> object:
        return outing.pairs, outing.turned, outing.pineapples, list(map(len, outing.food))

    return facts(read) == facts(truth)


def _outcome(
    onlooker: WatchesTiles[Outing], outing: Outing, moves: Sequence[Move[Outing]], shot: Shot
) -> str:
    judgement = onlooker.judge([outing, *(move.after for move in moves)])
    shown = judgement.positions[0]
    if judgement.kind != "this":
        return "objected" if judgement.kind == "other" else "asked"
    if shown is outing:
        return "followed" if piles(shown) == piles(shot.after) else "missed"
    told = onlooker.tell_apart(outing, [m for m in moves if piles(m.after) == piles(shown)])
    if not any(_is_right(move.after, shot.after) for move in told):
        return "wrong"
    if len(told) == 1:
        return "followed"
    if len({move.after.pairs for move in told}) > 1:
        return "asked which animal"
    is_about_the_back = all(move.after.turned != outing.turned for move in told)
    return "asked about the back" if is_about_the_back else "asked"


def miscounted_tiles(found: Outing, truth: Outing) -> int:
    return sum(len(found.counters[t]) != len(truth.counters[t]) for t in DESTINATIONS)
