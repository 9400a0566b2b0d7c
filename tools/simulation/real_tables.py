"""The cardboard games on a table that the box cannot see. They share no code with the box.

Each plays the turns of a family, and judges what the box says about the game.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import dist
from random import Random
from typing import Any, NamedTuple

Point = tuple[float, float]
Written = dict[str, Any]


class RealMove(NamedTuple):
    name: str
    """What the box would call it among its choices."""
    piece: str
    origin: int
    to: int


PASS = RealMove("pass", "", 0, 0)


class RealTable:
    def __init__(self, colours: Sequence[str]) -> None:
        self.colours, self.turn = list(colours), 0
        self.turns = 0

    @property
    def player(self) -> str:
        return self.colours[self.turn]

    def moves(self, spin: Any) -> list[RealMove]:
        """The legal moves, the most tempting first."""
        raise NotImplementedError

    def make(self, move: RealMove, slip: Random | None) -> list[str]:
        """Makes the move, or with `slip` gets it wrong. Returns the choices that would tell it."""
        raise NotImplementedError

    def scores(self) -> list[int]:
        raise NotImplementedError

    def winner(self) -> str:
        raise NotImplementedError

    def looks_like(self, position: Written) -> bool:
        raise NotImplementedError

    def bears_out(self, key: str, about: Sequence[str], spin: Any) -> bool | None:
        """Whether a phrase of this game is true; None if the table does not know the phrase."""
        raise NotImplementedError

    def end_the_turn(self) -> None:
        self.turn, self.turns = (self.turn + 1) % len(self.colours), self.turns + 1

    def lead(self) -> tuple[str, int] | None:
        scores = self.scores()
        best, second = sorted(scores, reverse=True)[:2]
        return (self.colours[scores.index(best)], best - second) if best > second else None


def _alone_has_most(counts: Counter[str], colour: str) -> bool:
    return all(counts[colour] > count for other, count in counts.items() if other != colour)


class RealRace(RealTable):
    """Lotti Karotti, on the stand-in board and under the rulebook's rules."""

    CARROT, HOLES, BRIDGES = 24, (4, 9, 13, 18, 22), ((6, 11), (15, 20))

    def __init__(self, colours: Sequence[str]) -> None:
        super().__init__(colours)
        self.rabbits = {colour: [0, 0] for colour in colours}
        self.planks, self.bridge = {4, 13}, 0
        self._has_fallen = False
        self._falls, self._longest_hop = Counter[str](), Counter[str]()

    def _open_holes(self) -> set[int]:
        return set(self.HOLES) - self.planks

    def _taken(self) -> set[int]:
        return {space for pair in self.rabbits.values() for space in pair} - {0}

    def _ends(self, space: int, hops: int, way: int) -> set[int]:
        """Where so many hops can end. A space with a rabbit on it is not counted."""
        if hops == 0 or (space == 0 and way < 0):
            return {space}
        on, off = self.BRIDGES[self.bridge][::way]
        ahead = [space + way, off] if space == on else [space + way]
        return {
            end
            for each in ahead
            if each <= self.CARROT
            for end in self._ends(each, hops if each in self._taken() else hops - 1, way)
        }

    def _hops(self, colour: str, hops: int, way: int) -> Iterator[RealMove]:
        for origin in set(self.rabbits[colour]):
            if origin or way > 0:
                for to in self._ends(origin, hops, way):
                    yield RealMove(f"{colour}-{origin}-{to}", colour, origin, to)

    def moves(self, spin: str) -> list[RealMove]:
        if spin == "mole":
            others = (colour for colour in self.colours if colour != self.player)
            found = [move for colour in others for move in self._hops(colour, 1, -1)]
        else:
            found = list(self._hops(self.player, int(spin) if spin.isdigit() else 1, 1))
        found.sort(key=lambda move: (move.to in self._open_holes(), -move.to, move.name))
        if spin == "plank":
            found += [
                RealMove(f"plank-{plank}/hole-{hole}", "plank", plank, hole)
                for plank in sorted(self.planks - self._taken())
                for hole in sorted(self._open_holes())
            ]
        if spin == "bridge":
            found.append(RealMove("bridge", "bridge", 0, 0))
        return found or [PASS]

    def make(self, move: RealMove, slip: Random | None) -> list[str]:
        self._has_fallen = False
        if move.piece == "plank":
            self.planks = self.planks - {move.origin} | {move.to}
        elif move.piece == "bridge":
            self.bridge = 1 - self.bridge
        elif move.piece:
            beside = {move.to - 1, move.to + 1} & set(range(1, self.CARROT + 1))
            wrong = sorted(beside - self._taken())
            to = slip.choice(wrong) if slip and wrong else move.to
            self._hop(move.piece, move.origin, to)
            if (to == self.CARROT) != (move.to == self.CARROT):
                return []  # Anyone can see whether a rabbit is at the carrot.
        return [move.name]

    def _hop(self, colour: str, origin: int, to: int) -> None:
        self._has_fallen = to in self._open_holes()
        self.rabbits[colour].remove(origin)
        self.rabbits[colour].append(0 if self._has_fallen else to)
        if self._has_fallen:
            self._falls[colour] += 1
        else:
            self._longest_hop[colour] = max(self._longest_hop[colour], to - origin)

    def scores(self) -> list[int]:
        return [max(self.rabbits[colour]) for colour in self.colours]

    def winner(self) -> str:
        return next((colour for colour, pair in self.rabbits.items() if self.CARROT in pair), "")

    def looks_like(self, position: Written) -> bool:
        rabbits = {player["colour"]: sorted(player["rabbits"]) for player in position["players"]}
        return (rabbits, set(position["planks"]), position["bridge"]) == (
            {colour: sorted(pair) for colour, pair in self.rabbits.items()},
            self.planks,
            self.bridge,
        )

    def bears_out(self, key: str, about: Sequence[str], spin: str) -> bool | None:
        match key.split("."):
            case ["lotti", "face", face]:
                return spin == {"two": "2", "three": "3"}.get(face, face)
            case ["lotti", "quick", "fell"]:
                return self._has_fallen
            case ["lotti", "remark", "can_win"]:
                hops = (move for count in (1, 2, 3) for move in self._hops(about[0], count, 1))
                return any(move.to == self.CARROT for move in hops)
            case ["lotti", "remark", "longest_hop"]:
                return _alone_has_most(self._longest_hop, about[0])
            case ["lotti", "remark", "most_falls"]:
                return _alone_has_most(self._falls, about[0])
        return None


def _cross(one: tuple[Point, Point], other: tuple[Point, Point]) -> bool:
    def parts(line: tuple[Point, Point], ends: tuple[Point, Point]) -> bool:
        (ax, ay), (bx, by) = line
        first, second = ((bx - ax) * (y - ay) - (by - ay) * (x - ax) for x, y in ends)
        return first * second < -1e-9

    return parts(one, other) and parts(other, one)


class RealPicnic(RealTable):
    """The basic game of Picnic. This family never leads a string round another."""

    STRING, TILES = 2.85, range(1, 17)
    LENGTHS = (("apple", 1.0), ("carrot", 1.37), ("watermelon", 1.61), ("pineapple", 2.03))

    def __init__(self, colours: Sequence[str], tiles: Sequence[Written], chance: Random) -> None:
        super().__init__(colours)
        self._kinds = [tile["kind"] for tile in tiles]
        self._at: list[Point] = [(tile["x"], tile["y"]) for tile in tiles]
        bag = chance.sample(["apple", "carrot", "watermelon"] * 8, 24)
        by_distance = sorted(self.TILES, key=lambda tile: dist(self._at[0], self._at[tile]))
        self._counters = {
            tile: [bag.pop() for _ in range(1 if tile in by_distance[:8] else 2)]
            for tile in self.TILES
        }
        self._pineapple_backs, self._turned = chance.sample(self.TILES, 4), set[int]()
        self._animals = {colour: {"rabbit": 0, "fox": 0} for colour in colours}
        self._food: dict[str, list[str]] = {colour: [] for colour in colours}
        self._run, self._longest_run = Counter[str](), Counter[str]()

    def _free_tiles(self) -> list[int]:
        taken = {tile for pair in self._animals.values() for tile in pair.values()}
        return [tile for tile in self.TILES if tile not in taken]

    def _reaches(self, partner: int, tile: int) -> bool:
        own = self._at[partner], self._at[tile]
        others = (pair for colour, pair in self._animals.items() if colour != self.player)
        strings = ((self._at[pair["rabbit"]], self._at[pair["fox"]]) for pair in others)
        return dist(*own) <= self.STRING and not any(_cross(own, each) for each in strings)

    def moves(self, spin: Written) -> list[RealMove]:
        pair = self._animals[self.player]
        found = [
            RealMove(f"{animal}-{tile}", animal, pair[animal], tile)
            for animal, partner in (("rabbit", "fox"), ("fox", "rabbit"))
            for tile in self._free_tiles()
            if self._kinds[tile] == spin[animal] and self._reaches(pair[partner], tile)
        ]
        found.sort(key=lambda move: (not self._counters[move.to], move.to in self._turned))
        return found or [PASS]

    def make(self, move: RealMove, slip: Random | None) -> list[str]:
        player, line = self.player, self._food[self.player]
        had, find = len(line), "nothing"
        if move.piece:
            tile = slip.choice(self._free_tiles()) if slip else move.to
            self._animals[player][move.piece] = tile
            if self._counters[tile]:
                line.append(self._counters[tile].pop())
            elif tile not in self._turned:
                self._turned.add(tile)
                find = "pineapple" if tile in self._pineapple_backs else "no-pineapple"
        if find == "pineapple":
            line.append(find)
        self._run[player] = self._run[player] + 1 if len(line) > had else 0
        self._longest_run[player] = max(self._longest_run[player], self._run[player])
        return [f"{move.name}/{find}", move.name, find]

    def _pineapples(self) -> Counter[str]:
        return Counter({colour: line.count("pineapple") for colour, line in self._food.items()})

    def scores(self) -> list[int]:
        return [len(self._food[colour]) for colour in self.colours]

    def winner(self) -> str:
        if self._pineapples().total() < 3:
            return ""
        lengths = dict(self.LENGTHS)
        return max(self.colours, key=lambda colour: sum(lengths[f] for f in self._food[colour]))

    def looks_like(self, position: Written) -> bool:
        def of_player(colour: str, rabbit: int, fox: int, food: list[str]) -> tuple[Any, ...]:
            return colour, rabbit, fox, len(food), food.count("pineapple")

        real = [of_player(c, **self._animals[c], food=self._food[c]) for c in self.colours]
        return (
            [of_player(**player) for player in position["players"]] == real
            and [len(on) for on in position["counters"][1:]]
            == list(map(len, self._counters.values()))
            and set(position["turned"]) == self._turned
        )

    def has_found(self, colour: str, pineapples: int) -> bool:
        """Whether this player has at least so many."""
        return self._pineapples()[colour] >= pineapples

    def bears_out(self, key: str, about: Sequence[str], spin: Written) -> bool | None:
        found = self._pineapples()
        match key.removeprefix("picnic."):
            case "quick.both":
                return bool(spin["rabbit"] == spin["fox"] == about[0])
            case "quick.rabbit_to":
                return bool(spin["rabbit"] == about[0])
            case "quick.fox_to":
                return bool(spin["fox"] == about[0])
            case "remark.one_left":
                return found.total() == 2
            case "remark.the_last" | "score.lay_out":
                return found.total() == 3
            case "remark.most_pineapples":
                return _alone_has_most(found, about[0])
            case "remark.longest_run":
                return _alone_has_most(self._longest_run, about[0])
        return None
