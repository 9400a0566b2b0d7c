"""A camera for a box that is being mashed, over a table at which anything may happen.

Its reports are true, or covered, lost, stale, repeated or nonsensical. Like the real one, it
hears a little late that it has another board to watch, or none.
"""

from collections import Counter, deque
from collections.abc import Callable
from random import Random
from typing import Any, get_args

from msgspec.structs import replace

from companion import games
from companion.core.maps import Photo
from companion.core.moves import Position
from companion.core.sighting import (
    SAMPLES,
    Hindrance,
    PlaceLook,
    Rgb,
    Sighting,
    TileLook,
    Watched,
    WatchedTiles,
)
from companion.core.snapshot import Snapshot
from companion.games.lotti import looks as lotti_looks
from companion.games.lotti.documents import read_board
from companion.games.lotti.position import Race
from companion.games.picnic.position import Rules
from companion.games.picnic.set_up import opening
from companion.games.picnic.table import DESTINATIONS
from companion.games.watched import watched_board
from companion.protocol.device_events import CameraSwitched, PhotoSighted, Sighted
from tools.simulation.camera import MARKED_BOARD, PretendCamera
from tools.simulation.simulator import Table
from tools.simulation.tile_camera import PretendTileCamera, free_spread


def with_a_camera(files: Snapshot) -> Snapshot:
    """Returns these files with the camera switched on, and a marked photo of the race's board."""
    photos = {read_board(MARKED_BOARD).spots: Photo("board.jpg", (0, 0, 1.35, 1))}
    marked = replace(files, layouts={"lotti": MARKED_BOARD}, photos=photos)
    return marked.changed(("camera", "source"), "auto")


class MashedCamera:
    def __init__(
        self, table: Table, chance: Random, spin: Callable[[], str], done: Counter[str]
    ) -> None:
        """`spin` gives the result that is still to be played. `done` counts what it does."""
        self._table, self._chance, self._spin, self._done = table, chance, spin, done
        self._eye: Any = None
        self._board: Watched | None = None
        self._real: dict[str, Any] = {}
        """What stands on the table, for each game."""
        self._pineapples = chance.sample(DESTINATIONS, 3)
        self._reports: deque[Sighted] = deque(maxlen=8)

    def plug_pulled(self) -> None:
        self._board = None

    def act(self) -> None:
        """Does one thing at random: mostly what players who keep to the rules would."""
        if self._chance.random() < 0.8:
            self._take_up_duty()
        weights = {
            self._play_on: 30, self._play_calmly: 10, self._follow_the_map: 16,
            self._misplace: 8, self._look: 6,
            self._cover: 8, self._lose: 4, self._repeat: 4, self._report_late: 3,
            self._talk_nonsense: 3, self._lay_out: 1, self._photograph: 1.5, self._switch: 0.5,
        } if self._board else {self._switch: 1, self._photograph: 1, self._wait: 8}  # fmt: skip
        [deed] = self._chance.choices(list(weights), list(weights.values()))
        deed()

    def _wait(self) -> None:
        self._table.wait(0)

    def _take_up_duty(self) -> None:
        is_on = self._table.settings.camera.source != "off"
        board = watched_board(self._table.snapshot) if is_on else None
        if board != self._board:
            self._board = board
            self._reports.clear()
            self._eye = self._new_eye(board) if board else None
            self._table.send(CameraSwitched(board is not None))

    def _switch(self) -> None:
        table = self._table
        source = "auto" if table.settings.camera.source == "off" else "off"
        self._done[f"camera {source}"] += 1
        table.reload(table.snapshot.changed(("camera", "source"), source))

    def _new_eye(self, board: Watched) -> Any:
        if isinstance(board, WatchedTiles):
            return PretendTileCamera(self._pineapples)
        return PretendCamera(lotti_looks.LOOKS, dict(self._table.snapshot.layouts["lotti"]))

    @property
    def _game(self) -> str:
        return _game_on(self._board)

    def _on_the_table(self, game: str) -> Any:
        if game not in self._real:
            self._real[game] = self._opening(game)
        return self._real[game]

    def _opening(self, game: str) -> Any:
        colours = self._table.settings.players or ("red", "yellow")
        if game == "picnic":
            return opening(colours, 0, Rules(), free_spread(self._chance.randrange(20)))
        rules = games.game(game).rules
        return lotti_looks.LOOKS.any_opening(Position(colours, 0), rules, MARKED_BOARD)

    def _on_the_map(self) -> Any:
        """Returns what the box's map has of the watched game, or else what the table has."""
        game, last = games.game(self._game), self._table.last
        told, untold = last.get("position", {}), last.get("tally", {"t": 0})
        if game.layout and game.layout.key in told and told["t"] >= untold["t"]:
            return game.read({**told, "rules": self._table.settings.of_game(game.id).rules})
        return self._on_the_table(self._game)

    def _show(self, kind: str, real: Any) -> None:
        self._real[self._game] = real
        self._report(kind, self._eye.sighting(real))

    def _report(self, kind: str, sighting: Sighting) -> None:
        assert self._board
        self._reports.append(Sighted(self._board.places, sighting))
        self._send(kind, self._reports[-1])

    def _send(self, kind: str, report: Sighted | PhotoSighted) -> None:
        self._done[f"camera {kind}"] += 1
        self._table.send(report)

    def _look(self) -> None:
        self._show("true", self._on_the_table(self._game))

    def _follow_the_map(self) -> None:
        self._show("true", self._on_the_map())

    def _lay_out(self) -> None:
        self._show("true", self._opening(self._game))

    def _play_on(self) -> None:
        before, spin = self._on_the_map(), self._spin()
        is_to_move = spin and self._table.settings.game == self._game
        if moves := games.game(self._game).moves(before, spin) if is_to_move else ():
            self._show("legal", self._chance.choice(moves).after)
        else:
            self._show("true", before)

    def _play_calmly(self) -> None:
        """Plays a few turns in good order, without which few games would get far."""
        table = self._table
        for _ in range(self._chance.randint(1, 8)):
            self._follow_the_map()
            table.wait(10, lambda: table.lamp)
            if self._spin():
                self._cover()
                self._play_on()
                table.wait(10, lambda: table.lamp)
            table.tap()
            table.wait(3)

    def _misplace(self) -> None:
        """Puts one thing anywhere, whatever the rules say."""
        real, chance = self._on_the_table(self._game), self._chance
        if isinstance(real, Race):
            place = chance.randrange(real.board.finish + 2)
            wrong = chance.choice((real, *lotti_looks.variations(real, [place])))
        elif chance.random() < 0.2:
            wrong = real.with_turned(chance.choice(DESTINATIONS))
        else:
            owner, tile = chance.randrange(len(real.colours)), chance.choice((0, *DESTINATIONS))
            wrong = real.with_animal(owner, chance.randrange(2), tile)
        self._show("misplaced", wrong)

    def _cover(self) -> None:
        self._report("covered", Sighting("covered"))

    def _lose(self) -> None:
        why, counted = self._chance.choice(get_args(Hindrance)), self._chance.randrange(40)
        self._report("lost", Sighting("lost", hindrance=why, counted=counted))

    def _repeat(self) -> None:
        if self._reports:
            self._send("repeated", self._reports[-1])

    def _report_late(self) -> None:
        if self._reports:
            self._send("stale", self._chance.choice(self._reports))

    def _talk_nonsense(self) -> None:
        assert self._board
        true = self._new_eye(self._board).sighting(self._on_the_table(self._game))
        self._report("nonsense", _garbled(true, self._chance))

    def _photograph(self) -> None:
        """A parent may do this whether the camera is on or not."""
        if board := watched_board(self._table.snapshot):
            sighting = self._new_eye(board).sighting(self._on_the_table(_game_on(board)))
            if self._chance.random() < 0.2:
                sighting = replace(_garbled(sighting, self._chance), afresh=True)
            self._send("photo", PhotoSighted(board.places, sighting))


def _game_on(board: Watched | None) -> str:
    return "picnic" if isinstance(board, WatchedTiles) else "lotti"


def _garbled(true: Sighting, chance: Random) -> Sighting:
    """Returns the sighting with a few of its places, or all, made up by chance."""
    share, moves_tiles = chance.choice((0.1, 0.3, 1)), chance.random() < 0.3

    def colours(count: int) -> tuple[Rgb, ...]:
        levels = (chance.randbytes(3) for _ in range(count))
        return tuple((red, green, blue) for red, green, blue in levels)

    def place() -> PlaceLook:
        [ground], shown = colours(1), colours(1) * chance.randint(0, SAMPLES)
        behind = tuple(chance.sample(range(len(true.places)), chance.randrange(3)))
        return PlaceLook(chance.random(), ground, shown, chance.random(), chance.random(), behind)

    def tile(was: TileLook) -> TileLook:
        count = chance.randint(1, 6)
        return TileLook(
            (chance.uniform(-4, 4), chance.uniform(-4, 4)) if moves_tiles else was.at,
            tuple((*colour, 100 // count) for colour in colours(count)),
            chance.randbytes(len(was.thumbnail)),
            chance.random(),
            chance.random(),
            colours(chance.randrange(30)),
            colours(chance.randrange(30)),
        )

    return Sighting(
        "clear",
        tuple(place() if chance.random() < share else each for each in true.places),
        afresh=chance.random() < 0.3,
        tiles=tuple(tile(each) if chance.random() < share else each for each in true.tiles),
    )
