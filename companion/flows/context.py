"""What every flow can see: the snapshot in force, and what the box was given at its start."""

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from companion import games
from companion.core.chance import Chance
from companion.core.maps import Piece
from companion.core.moves import Document
from companion.core.people import name_of
from companion.core.phrases import Catalogue, Words, spell
from companion.core.records import Chain, JournalEnd, Record, odds_hinted
from companion.core.seating import seating_of
from companion.core.settings import Key, Settings, Strength
from companion.core.sighting import Watched
from companion.core.snapshot import Snapshot
from companion.core.wheel import Wheel
from companion.engine.activity import BoxState
from companion.engine.eyesight import Eyesight
from companion.protocol.dialogue import Adopt, Dialogue
from companion.protocol.effects import Prepare, SaveLayout, SaveSettings

if TYPE_CHECKING:
    from companion.protocol.game import Game


class Given(Struct, frozen=True):
    """What stays the same for a whole run."""

    journal_end: JournalEnd
    catalogue: Callable[[str], Catalogue]
    languages: tuple[str, ...]
    chance: Chance
    """This draws results alone, so that a seed gives the same ones as `companion spin`."""
    whim: Chance
    """This draws all else that varies: where in its sector the arrow stops, and a deal."""
    today: Callable[[], str]
    """Gives the date, which a Pi with no network has wrong."""
    seeded: bool = False
    can_have_a_camera: Callable[[], bool] = lambda: False
    """Whether the camera's libraries are installed."""


class Context:
    def __init__(self, given: Given, state: BoxState) -> None:
        self.given = given
        self._state = state
        self.has_refereed = any(play == "referee" for _, play in given.journal_end.chains)
        self._cut_off = given.journal_end.cut_off
        self._in_play: tuple[Snapshot, Wheel] | None = None
        self._watched: tuple[Snapshot, Watched | None] | None = None
        self.played = [game for game, _ in given.journal_end.chains]
        """The ids of the wheels that have been played, the latest last."""
        self.spins: Counter[str] = Counter()
        """How often each wheel has been spun in this run."""
        stored = given.journal_end.chains
        self.hinted = {game for game in games.GAME_IDS if ("", odds_hinted(game).play) in stored}
        """The games of which the box has said that their wheel is a stand-in."""
        latest = dict(stored.keys())
        self.spun_without_referee = {game for game, play in latest.items() if play != "referee"}
        """The games that have gone on in another way to play since their referee last ran."""

    @property
    def snapshot(self) -> Snapshot:
        return self._state.snapshot

    @property
    def can_browse(self) -> bool:
        return self._state.can_browse

    @property
    def eyesight(self) -> Eyesight:
        return self._state.eyesight

    @property
    def watched(self) -> Watched | None:
        """The board that a camera is set to watch, whether or not it can see it now."""
        if self.settings.camera.source == "off":
            return None
        if self._watched is None or self._watched[0] is not self.snapshot:
            from companion.games.watched import watched_board

            self._watched = self.snapshot, watched_board(self.snapshot)
        return self._watched[1]

    def text(self, words: Words) -> str:
        return self._state.text(words)

    @property
    def is_pointing(self) -> bool:
        return self._state.is_pointing

    @property
    def held(self) -> Piece | None:
        """The piece that a pointer has taken up."""
        return self._state.held

    @property
    def has_a_knob(self) -> bool:
        """Whether a knob, or something that does its work, has ever been used."""
        return self._state.has_browsed

    @property
    def settings(self) -> Settings:
        return self.snapshot.settings

    def take_chain(self, chain: Chain) -> tuple[list[Record], bool]:
        """A chain's last records, and whether this run opens where the last one lost its power."""
        cut_off, self._cut_off = self._cut_off, None
        return self.given.journal_end.chains.pop(chain, []), cut_off == chain

    def wheel(self, name: str = "") -> Wheel:
        """The wheel of this name, or with no name the one that is being played."""
        if name:
            return self._wheel_named(name)
        if not self._in_play or self._in_play[0] is not self.snapshot:  # One press asks five times.
            self._in_play = self.snapshot, self._wheel_named(self.settings.game)
        return self._in_play[1]

    def _wheel_named(self, name: str) -> Wheel:
        return games.shipped_wheel(name, self.settings) or self.snapshot.wheels[name]

    @property
    def has_rules(self) -> bool:
        """Whether the wheel in play is a game's. Unlike `game`, this does not load the rules."""
        return self.settings.game in games.GAME_IDS

    @property
    def game(self) -> "Game[Any] | None":
        return games.game(self.settings.game) if self.has_rules else None

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(seating_of(self.settings))

    def boxes(self, players: tuple[str, ...]) -> dict[str, Strength]:
        """The seats that the box plays. It never plays them all: it would never stop."""
        found = {player: s for player in players if (s := self.settings.strength(player))}
        if found and len(found) == len(players):
            del found[players[0]]
        return found

    def layout(self, game: "Game[Any]") -> Document:
        if game.layout is None:
            return {}
        return game.layout.check(self.snapshot.layouts.get(game.id, game.layout.stand_in))

    def own_layout(self, game: "Game[Any]") -> Document | None:
        """The layout, unless that is only the stand-in."""
        return self.layout(game) if self.snapshot.layouts.get(game.id) else None

    def rules(self, game: "Game[Any]") -> dict[str, bool]:
        return {**game.rules, **self.settings.of_game(game.id).rules}

    def change(self, path: Key, value: Any, past_lock: bool = False) -> Dialogue[None]:
        return self.change_together({path: value}, past_lock)

    def change_together(self, changes: dict[Key, Any], past_lock: bool = False) -> Dialogue[None]:
        """Puts settings in force, and saves them.

        One from a table device is saved only if it says what is being played. While the settings
        are locked, a change lasts only until the files are next read, unless it is `past_lock`.
        """
        lasts = past_lock or not self.settings.lock
        changed, to_save = self.snapshot, {}
        for path, value in changes.items():
            changed = changed.changed(path, value)
            if self._state.by_table_device and not _is_about_play(changed.settings, path):
                changed = replace(changed, unsaved={**changed.unsaved, path: value})
            else:
                to_save[path] = value
        if changes:
            yield Adopt(changed)
        if lasts and to_save:
            yield SaveSettings(to_save)

    def learn_layout(
        self, game: "Game[Any]", taught: Document, seen: bool = False
    ) -> Dialogue[None]:
        """What was `seen` replaces nothing of the family's, and so makes no earlier version."""
        assert game.layout
        layouts = self.snapshot.layouts
        whole = {**layouts.get(game.id, {}), **taught}
        yield Adopt(replace(self.snapshot, layouts={**layouts, game.id: whole}))
        key = game.layout.key
        # Two games may both have a "board", and each needs a file of its own.
        taken = {own.layout_file for own in self.settings.games.values()}
        free = f"our-{game.id}-{key}.toml" if f"our-{key}.toml" in taken else f"our-{key}.toml"
        file = self.settings.of_game(game.id).layout_file or free
        # The file first: settings that name a file which is not there yet would not load.
        yield SaveLayout(file, taught, keeps_the_earlier=not seen)
        yield from self.change((game.id, key), file, past_lock=True)

    def prepare(self, words: Words, sound_files: tuple[str, ...] = ()) -> Prepare:
        """Asks for these sounds to be made ready, and everyone's name with them."""
        words += tuple(name_of(who, person) for who, person in self.settings.people.items())
        return Prepare(spell(words, self.settings.language, self.given.catalogue), sound_files)


def _is_about_play(settings: Settings, path: Key) -> bool:
    """Of people, that is only who sits where, and whether the box plays too."""
    if path[0] == "people":
        person = settings.people[path[1]]
        return path[2] == "colour" or not (person.name or person.photo)
    return path[0] not in ("wheels", "lock")
