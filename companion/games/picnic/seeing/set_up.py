"""One look sets up an outing: the box asks only what it cannot know, and shows what it found."""

from collections.abc import Callable, Sequence
from math import dist, hypot

from msgspec.structs import replace

from companion.core.maps import Disc, Map, Point
from companion.core.moves import NO_MARK
from companion.core.phrases import say
from companion.core.sighting import THUMBNAIL, Palette, TileLook
from companion.games.picnic import edit, telling, view
from companion.games.picnic.documents import read_layout, read_looks, write_looks
from companion.games.picnic.measure import measure_at_once
from companion.games.picnic.position import UNKNOWN, Outing, Rules
from companion.games.picnic.seeing.counting import counters_on
from companion.games.picnic.seeing.sorting import USUAL_LOOKS, Sorted, named, sort_tiles
from companion.games.picnic.set_up import opening
from companion.games.picnic.table import DESTINATIONS, KINDS, Table
from companion.games.seeing.overlay import AS_LAID, overlays
from companion.protocol.dialogue import Beat, Choice, Dialogue, ask, option
from companion.protocol.looks import SeenStart

_CLOSE_UP_AT, _CLOSE_UP_WIDTH = (1.16, 0.19), 0.33


class Finding:
    """The tiles that were seen, in the order of a table: the picnic, then from the nearest."""

    def __init__(self, start: SeenStart, tiles: Sequence[TileLook], picnic: int | None) -> None:
        self._start, self._tiles = start, tiles
        self.sorted: Sorted = sort_tiles(tiles, picnic)
        home = tiles[self.sorted.picnic].at
        self.order = sorted(range(len(tiles)), key=lambda seen: dist(tiles[seen].at, home))
        spots = [(tiles[seen].at[0] - home[0], tiles[seen].at[1] - home[1]) for seen in self.order]
        self.unnamed = replace(
            read_layout(start.layout),
            spots=tuple((round(x, 2), round(y, 2)) for x, y in spots),
            kinds=("picnic", *[""] * len(DESTINATIONS)),
            seen=True,
        )
        self.looks = [tiles[group[0]].palette for group in self.sorted.groups]

    def table(self, kinds: Sequence[str]) -> Table:
        """Returns the table on which the first groups have these kinds."""
        of = {
            t: kind for kind, group in zip(kinds, self.sorted.groups, strict=False) for t in group
        }
        return replace(self.unnamed, kinds=("picnic", *(of.get(t, "") for t in self.order[1:])))

    def outing(self, table: Table, order: Sequence[int]) -> Outing:
        players = self._start.players
        outing = opening(players.colours, players.turn, Rules(**self._start.rules), table)
        picnic, *others = (self._tiles[seen] for seen in order)
        for tile, count in zip(DESTINATIONS, counters_on(others, picnic.at), strict=True):
            outing = outing.with_counters(tile, [UNKNOWN] * count)
        return outing

    def as_filed(self) -> Outing | None:
        """Returns the outing on the table of the family's file, if the tiles lie like that."""
        filed = read_layout(self._start.layout)
        ways = (
            overlays(filed.spots, [t.at for t in self._tiles], AS_LAID) if all(filed.kinds) else []
        )
        groups = {frozenset(group) for group in self.sorted.groups}
        for way in ways:
            kinds = {
                frozenset(s for s, own in zip(way, filed.kinds, strict=True) if own == kind)
                for kind in KINDS
            }
            if kinds == groups:  # Other kinds may have been dealt onto the same places.
                return self.outing(filed, way)
        return None


def set_up(start: SeenStart, tiles: Sequence[TileLook]) -> Dialogue[Outing | None]:
    """Returns None if the box is to look again."""
    found, remembered = Finding(start, tiles, None), read_looks(start.layout)
    if filed := found.as_filed():
        yield Beat(say("camera.can_see"), "chime")
        return filed
    knows_them = all(kind in remembered for kind in KINDS)
    kinds, is_sure = named(found.looks, remembered if knows_them else USUAL_LOOKS)
    is_asked = not (knows_them and is_sure)
    if is_asked:
        kinds = yield from _ask_kinds(found, tiles, kinds)
    outing = found.outing(found.table(kinds), found.order)
    while (wrong := (yield from _what_is_wrong(outing))) != "nothing":
        match wrong:
            case "all":
                return None
            case "swap":
                outing, is_asked = (yield from edit.swap_two_tiles(outing)), True
            case "food":
                outing = yield from edit.what_is_on_a_tile(outing)
            case "side":
                outing = replace(outing, table=_a_quarter_round(outing.table))
            case _:
                if wrong == "picnic":
                    tile = yield from edit.ask_tile(outing, say("picnic.see.which_picnic"))
                    found = Finding(start, tiles, found.order[tile])
                kinds = yield from _ask_kinds(found, tiles, named(found.looks, USUAL_LOOKS)[0])
                outing, is_asked = found.outing(found.table(kinds), found.order), True
    if is_asked:
        looks: dict[str, Palette] = {}
        for seen in (seen for rank in zip(*found.sorted.groups, strict=True) for seen in rank):
            looks.setdefault(outing.table.kinds[found.order.index(seen)], tiles[seen].palette)
        # Other tiles may well have another pineapple, so that is learned anew.
        yield from start.learn(write_looks(looks))
    return (yield from _with_its_string(start, outing))


def _ask_kinds(
    found: Finding, tiles: Sequence[TileLook], likely: Sequence[str]
) -> Dialogue[tuple[str, ...]]:
    kinds: list[str] = []
    for group, guess in zip(found.sorted.groups[:-1], likely, strict=False):
        table, shown = found.table(kinds), found.order.index(group[0])
        picture = _pointing_at(table, shown, [tiles[seen] for seen in found.order])
        choices = [Choice(k, say("picnic.kind", k), k, k) for k in KINDS if k not in kinds]
        prompt = say("picnic.see.which_kind") + telling.place(table, shown)
        kinds.append((yield from ask(prompt, choices, guess, _always(picture))))
    return (*kinds, *(kind for kind in KINDS if kind not in kinds))


def _always(picture: Map) -> Callable[[object], Map]:
    return lambda _: picture


def _pointing_at(table: Table, tile: int, looks: Sequence[TileLook]) -> Map:
    """Draws the tiles in their real colours, with a ring round one, and that one close up."""
    paints = [f"#{bytes(look.palette[0][:3]).hex()}" for look in looks]
    dots, step = looks[tile].thumbnail, _CLOSE_UP_WIDTH / THUMBNAIL
    close_up = [Disc(_CLOSE_UP_AT, 0.54 * _CLOSE_UP_WIDTH, "gold", "ink", 0.008)]
    for index in range(len(dots) // 3):
        down, across = (step * (n + 0.5 - THUMBNAIL / 2) for n in divmod(index, THUMBNAIL))
        if hypot(across, down) < 0.46 * _CLOSE_UP_WIDTH:
            at: Point = _CLOSE_UP_AT[0] + across, _CLOSE_UP_AT[1] + down
            close_up.append(Disc(at, 0.75 * step, f"#{dots[3 * index : 3 * index + 3].hex()}"))
    return replace(view.painted_tiles(table, paints, tile), legend=tuple(close_up))


def _what_is_wrong(outing: Outing) -> Dialogue[str]:
    choices = [
        option("answer.yes", "yes", "nothing"),
        option("picnic.fix.swap", "deal", "swap"),
        option("picnic.see.kinds", "forest", "kinds"),
        option("picnic.see.picnic", "picnic", "picnic"),
        option("picnic.fix.tile", "counter", "food"),
        option("picnic.see.side", "turn-map", "side"),
        option("picnic.see.look_again", "camera", "all"),
    ]
    picture = view.view(outing, NO_MARK)
    return ask(say("picnic.see.is_it_right"), choices, view=lambda _: picture)


def _a_quarter_round(table: Table) -> Table:
    return replace(table, spots=tuple((y, 0.0 - x) for x, y in table.spots))


def _with_its_string(start: SeenStart, outing: Outing) -> Dialogue[Outing]:
    if start.may_measure and (measured := (yield from measure_at_once(outing.table))):
        yield from start.learn(measured)
        return replace(outing, table=replace(outing.table, **measured))
    return outing
