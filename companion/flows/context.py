"""What every flow can see: the family's settings and files, and the sources of chance."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from companion import games
from companion.core.dialogue import Dialogue
from companion.core.effects import Configure, Prepare, SaveLayout, SaveSetting
from companion.core.game import Document, Game
from companion.core.phrases import Catalogue, Words, spell
from companion.core.records import Memory
from companion.core.settings import Settings
from companion.core.wheel import Chance, Wheel

USUAL_PLAYERS = ("red", "yellow")


class Context(Struct, kw_only=True):
    settings: Settings
    memory: Memory
    catalogue: Callable[[str], Catalogue]
    languages: tuple[str, ...]
    chance: Chance
    """For results alone, so that a seed gives the same ones as `companion spin`."""
    whim: Chance
    """For all else that varies: where in its sector the arrow stops, and a deal."""
    seeded: bool = False
    own_wheels: dict[str, Wheel] = {}
    own_layouts: dict[str, Document] = {}

    def wheel(self, name: str = "") -> Wheel:
        name = name or self.settings.game
        return games.shipped_wheel(name, self.settings) or self.own_wheels[name]

    @property
    def game(self) -> Game[Any] | None:
        return games.game(self.settings.game) if self.settings.game in games.GAME_IDS else None

    @property
    def players(self) -> tuple[str, ...]:
        return self.settings.players or USUAL_PLAYERS

    def layout(self, game: Game[Any]) -> Document:
        return self.own_layouts.get(game.id, game.stand_in)

    def rules(self, game: Game[Any]) -> dict[str, bool]:
        return {**game.rules, **self.settings.of_game(game.id).rules}

    def change(self, path: tuple[str, ...], value: Any, past_lock: bool = False) -> Dialogue[None]:
        """While the settings are locked, what a set-up changes lasts only until the box stops."""
        lasts = past_lock or not self.settings.lock
        self.settings = self.settings.changed(path, value)
        yield Configure(self.settings)
        if lasts:
            yield SaveSetting(path, value)

    def learn_layout(self, game: Game[Any], taught: Document) -> Dialogue[None]:
        self.own_layouts[game.id] = game.check_layout({**self.layout(game), **taught})
        file = self.settings.of_game(game.id).layout or f"our-{game.layout_key}.toml"
        # The file first: settings that name a file which is not there yet would not load.
        yield SaveLayout(file, taught)
        yield from self.change((game.id, game.layout_key), file, past_lock=True)

    def prepare(self, words: Words, sound_files: tuple[str, ...] = ()) -> Prepare:
        return Prepare(spell(words, self.settings.language, self.catalogue), sound_files)
