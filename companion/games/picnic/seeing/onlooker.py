"""Follows an outing from one sighting of its tiles to the next."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations

from msgspec.structs import replace

from companion.core.moves import Document, Move
from companion.core.phrases import say
from companion.core.sighting import Palette, Sighting, TileLook
from companion.games.picnic.documents import read_looks, write_looks
from companion.games.picnic.position import UNKNOWN, Outing, put
from companion.games.picnic.seeing import backs
from companion.games.picnic.seeing.animals import (
    AnimalEvidence,
    Pairs,
    keeping_who_is_who,
    pairs_of,
)
from companion.games.picnic.seeing.signs import SHOWN, AnimalColours, Stir
from companion.games.picnic.seeing.sorting import likeness_to_food
from companion.games.picnic.table import DESTINATIONS, PICNIC, PINEAPPLE
from companion.games.seeing.overlay import AS_LAID, AS_SEEN, overlays
from companion.games.seeing.palettes import shares_of, unlikeness
from companion.protocol.looks import Judgement

_SURE = 0.2
"""A position is believed if every other that is allowed fits worse by this much."""
_WORTH_A_STEP = 0.15
"""In a reading with no regard for the rules, an animal is moved if that fits better by this."""
_ACCUSING = 0.9
"""What is not allowed is believed only if it fits better than all that is, by this much."""
_PUZZLING = 0.45
"""If it fits better by this much, what is allowed is not believed either."""
_SUSPICIOUS = 0.9
"""Nor is it if the player's own animals fit better elsewhere by this much, though a shadow or a
nudge may have done it. The others' seldom move out of turn."""
_A_PLAIN_MOVE = 1.45
"""A move that explains less than this is doubted if the player's animals fit better elsewhere."""
_BEWILDERING = 1.15
"""A first picture that is this much unlike the map says nothing."""
_AT_A_GLANCE, _WORTH_ASKING = 1.5, 0.7
"""With no earlier picture, print and food pass for animals. A position then has to fit better
than the map by this much to be believed, and by this much to be asked about."""
_A_CRUMB = 0.15
"""Less food than this, in hundredths of a tile, is as good as none."""
_FAINTLY = 0.65
_MAY_BE_TURNED, _IS_TURNED, _PLAINLY_TURNED = 1.25, 2.2, 3.3
"""How strong the signs of turning must be where the map expects that, where it does not, and where
a counter has been seen to go."""


class TileOnlooker:
    def __init__(self, outing: Outing, layout: Document) -> None:
        """`layout` is the family's file, with what has been learned of their tiles."""
        self._map, self._looks = outing, read_looks(layout)
        self._colours = AnimalColours(outing.colours)
        self._order: tuple[int, ...] = ()
        self._tiles: list[TileLook] = []
        self._stirs: list[Stir] = []
        self._believed: Pairs | None = None
        self._is_supposed = False
        """Whether that is believed only because the map has it so."""
        self._fronts: list[Palette] = []
        self._turning: list[float] = []
        """How strong the signs are that each tile has been turned."""
        self._faintly_turning: dict[int, bool] = {}
        """Whether the last change of each tile was enough for a back that is like its front."""
        self._eaten: dict[int, float] = {}
        """How much food has left each tile since an animal came to it, in hundredths of it."""
        self._told: dict[int, bool] = {}
        """Whether each tile that has been turned has a pineapple."""

    @property
    def knows_the_tiles(self) -> bool:
        return bool(self._order)

    def notice(self, sighting: Sighting, afresh: bool = False) -> None:
        """Takes in a clear sighting. It must be given every one, since each tells of changes."""
        if afresh or sighting.afresh or not self._order:
            self._order, self._believed = self._overlay(sighting.tiles), None
            self._is_supposed = False
            self._tiles = [sighting.tiles[seen] for seen in self._order]
            self._fronts = [tile.palette for tile in self._tiles]
            self._stirs, self._turning = [Stir() for _ in self._tiles], [0.0] * len(self._tiles)
            return
        self._tiles = [sighting.tiles[seen] for seen in self._order]
        for index, tile in enumerate(self._tiles):
            self._stirs[index].add(tile)
            if tile.change:
                self._look_for_turning(index, tile)

    def _overlay(self, tiles: Sequence[TileLook]) -> tuple[int, ...]:
        """Of the ways that the tiles fit the map, takes that in which each kind looks alike."""
        table = self._map.table
        ways = overlays(table.spots, [t.at for t in tiles], AS_SEEN if table.seen else AS_LAID)
        face_up = [tile for tile in DESTINATIONS if tile not in self._map.turned]
        alike = [(a, b) for a, b in combinations(face_up, 2) if table.kinds[a] == table.kinds[b]]

        def misfit(way: tuple[int, ...]) -> float:
            shares = [shares_of(tiles[seen].palette) for seen in way]
            return sum(unlikeness(shares[a], shares[b]) for a, b in alike)

        return min(ways, key=misfit, default=())

    def _look_for_turning(self, index: int, tile: TileLook) -> None:
        """A tile that is turned loses its print, and mostly its colours too."""
        other_colours = unlikeness(shares_of(tile.palette), shares_of(self._fronts[index]), 0.55)
        signs = min(1.5, 2 * other_colours) + 2 * max(0, 0.5 - tile.print_kept)
        signs += 4 * max(0, tile.change - 0.35)
        self._faintly_turning[index] = signs > _FAINTLY
        was_turned = self._turning[index] > _MAY_BE_TURNED
        is_back_again = was_turned and other_colours < 0.15 and tile.print_kept < 0.3
        self._turning[index] = 0 if is_back_again else max(signs, self._turning[index])
        if self._turning[index] <= _MAY_BE_TURNED:  # It keeps up with the light and the counters.
            self._fronts[index], self._turning[index] = tile.palette, 0

    def follow(self, outing: Outing) -> None:
        before, self._map = self._map, outing
        self._told = {tile: has for tile, has in self._told.items() if tile in outing.turned}
        if len(turned := set(outing.turned) - set(before.turned)) == 1:
            self._told[turned.pop()] = outing.pineapples > before.pineapples

    def learned(self) -> Document:
        known = self._looks.get(PINEAPPLE, ())
        for tile, has_one in self._told.items():
            if not (has_one and self._tiles and self._turning[tile]):
                continue
            fruit = backs.pineapple_on(self._back(self._map, tile))
            if backs.vividness(fruit) > backs.vividness(self._looks.get(PINEAPPLE, ())) + 0.05:
                self._looks[PINEAPPLE] = fruit
        return {} if self._looks.get(PINEAPPLE, ()) == known else write_looks(self._looks)

    def judge(self, expected: Sequence[Outing]) -> Judgement[Outing]:
        """Says where the animals are. Of positions that agree on that, the first stands for all."""
        evidence, distinct = self._evidence(expected[0]), dict[Pairs, Outing]()
        for outing in expected:
            distinct.setdefault(pairs_of(outing.pairs), outing)
        ranked = sorted(distinct, key=evidence.misfit)
        least = evidence.misfit(ranked[0])
        turn, unmoved = expected[0].turn, pairs_of(expected[0].pairs)
        # No one step leads from an allowed move to the same move by another player's animal.
        readings = (evidence.best_reading(start, _WORTH_A_STEP) for start in (ranked[0], unmoved))
        read, is_plain = min(readings, key=lambda reading: evidence.misfit(reading[0]))
        if self._believed is None and evidence.misfit(read) > -_AT_A_GLANCE:
            if least < -_WORTH_ASKING:
                return Judgement("one_of", (distinct[ranked[0]],))
            if evidence.misfit(read) < -_BEWILDERING:
                return Judgement("unclear", (expected[0],))
            self.believe(expected[0])
            if len(distinct) == 1:
                return Judgement("this", (expected[0],))
            self._is_supposed = True
        if self._is_supposed and not any(stir.change for stir in self._stirs):
            # A move that was made before the first picture may not show in it.
            return Judgement("unclear", (expected[0],))
        firm = evidence.beyond_doubt()
        better_by = min(
            min(map(firm.misfit, ranked)) - firm.misfit(read), least - evidence.misfit(read)
        )
        own = put(ranked[0], turn, read[turn])
        may_be_anothers = read[turn] == unmoved[turn] != ranked[0][turn]
        bearable = _WORTH_A_STEP if may_be_anothers else _PUZZLING
        own_better_by = least - evidence.misfit(own)
        if better_by > bearable or own_better_by > _SUSPICIOUS:
            return self._as_read(expected[0], read, is_plain and better_by > _ACCUSING)
        close = tuple(distinct[each] for each in ranked if evidence.misfit(each) < least + _SURE)
        if len(close) > 1:
            return Judgement("one_of", close)
        if ranked[0] != unmoved and least > -_A_PLAIN_MOVE and own_better_by > _WORTH_A_STEP:
            return self._as_read(expected[0], read, False)
        self.believe(close[0])
        return Judgement("this", close)

    def read(self, last_known: Outing) -> Judgement[Outing]:
        """Reads where the animals are, however many turns have gone by unseen."""
        was = self._believed or pairs_of(last_known.pairs)
        reading = self._evidence(last_known).best_reading(was, _WORTH_A_STEP)
        return self._as_read(last_known, *reading)

    def _as_read(self, before: Outing, pairs: Pairs, is_sure: bool) -> Judgement[Outing]:
        """It turns the tiles that are seen to be, and gives an animal the counter that it took."""
        outing = replace(before, pairs=keeping_who_is_who(before.pairs, pairs))
        if is_sure:
            self.believe(outing)
        for tile in DESTINATIONS:
            if self._is_turned(outing, tile):
                outing = outing.with_counters(tile, []).with_turned(tile)
        for owner, (pair, was) in enumerate(zip(outing.pairs, before.pairs, strict=True)):
            for tile in set(pair) - set(was):
                if outing.counters[tile] and self._eaten.get(tile, 0) > SHOWN / 2:
                    left = [UNKNOWN] * (len(outing.counters[tile]) - 1)
                    line = [*outing.food[owner], UNKNOWN]
                    outing = outing.with_counters(tile, left).with_food(owner, line)
        return Judgement("other" if is_sure else "unclear", (outing,))

    def believe(self, position: Outing) -> None:
        """Takes the latest sighting to show the animals so, as the players may have said."""
        now, stirs = pairs_of(position.pairs), self._stirs
        for colour, pair, old in zip(position.colours, now, self._believed or now, strict=True):
            arrived, left = set(pair) - set(old), set(old) - set(pair) - {PICNIC}
            came = [hue for tile in arrived if not self._turning[tile] for hue in stirs[tile].came]
            self._colours.learn(colour, came, [hue for tile in left for hue in stirs[tile].went])
            self._eaten |= dict.fromkeys(arrived, 0.0)
        for tile in self._eaten if stirs else ():
            self._eaten[tile] += sum(map(likeness_to_food, stirs[tile].went))
        self._believed, self._stirs = now, [Stir() for _ in self._tiles]
        self._is_supposed = False

    def tell_apart(self, before: Outing, moves: Sequence[Move[Outing]]) -> list[Move[Outing]]:
        if not moves[0].mark.places:
            return list(moves[:1])
        tile = moves[0].mark.places[-1]
        turning = [move for move in moves if move.after.turned != before.turned]
        others = [move for move in moves if move not in turning]
        if not turning:
            return others
        has_eaten = self._eaten.get(tile, 0) > 0.4 * SHOWN
        if others and self._has_only_lost_a_counter(before, tile):
            return others
        if self._may_be_miscounted(before, tile):
            return [*others, *map(_already_turned, turning)]
        if self._is_turned(before, tile):
            turning = list(map(_already_turned, turning))
        elif others and (before.counters[tile] or has_eaten):
            return others
        elif not self._faintly_turning.get(tile):
            return [*turning, *others]
        blanks = [
            self._tiles[each]
            for each, has_one in self._told.items()
            if not has_one and each != tile and self._turning[each]
        ]
        back = self._back(moves[0].after, tile)
        has_one = backs.has_a_pineapple(back, self._looks.get(PINEAPPLE, ()), blanks)
        found = [m for m in turning if has_one in (None, m.after.pineapples > before.pineapples)]
        return list(map(_announced, found)) if has_one else found

    def _has_only_lost_a_counter(self, before: Outing, tile: int) -> bool:
        """A large animal hides much of the print, which passes for a turning."""
        has_eaten = bool(before.counters[tile]) and self._eaten.get(tile, 0) > SHOWN / 2
        return has_eaten and self._turning[tile] < _PLAINLY_TURNED

    def _may_be_miscounted(self, before: Outing, tile: int) -> bool:
        """Whether there are signs of turning, and the food that has gone is not as on the map."""
        signs, eaten = self._turning[tile], self._eaten.get(tile, 0)
        if not before.counters[tile]:
            return _MAY_BE_TURNED < signs < _IS_TURNED and eaten > SHOWN / 2
        if signs > _IS_TURNED:
            return eaten > SHOWN
        return signs > _MAY_BE_TURNED and eaten < _A_CRUMB

    def _is_turned(self, before: Outing, tile: int) -> bool:
        return self._turning[tile] > (_IS_TURNED if before.counters[tile] else _MAY_BE_TURNED)

    def _back(self, outing: Outing, tile: int) -> backs.Back:
        there = (c for c, pair in zip(outing.colours, outing.pairs, strict=True) if tile in pair)
        animal = next(there, outing.player)
        likeness = partial(self._colours.likeness_to, animal)
        return backs.back_of(self._tiles[tile], animal, likeness, self._colours.share_of(animal))

    def _evidence(self, guess: Outing) -> AnimalEvidence:
        if self._believed is None:
            signs = self._colours.at_a_glance(self._tiles, guess)
        else:
            have_food = map(bool, guess.counters)
            signs = list(map(self._colours.of_change, self._tiles, self._stirs, have_food))
        return AnimalEvidence(self._believed or pairs_of(guess.pairs), signs)


def _already_turned(move: Move[Outing]) -> Move[Outing]:
    """A child who is told to turn the tile over would turn it back."""
    go, find = move.choices
    return replace(move, choices=(go, replace(find, prompt=say("picnic.free.ask"))))


def _announced(move: Move[Outing]) -> Move[Outing]:
    """Says what it has found unasked, so that a mistake is noticed."""
    *earlier, last = move.steps
    return replace(move, steps=(*earlier, replace(last, words=say("picnic.pineapple"))))
