"""Every game through the real flows: each screen of its menus is spoken and painted."""

from collections import Counter
from itertools import product

import pytest

from companion import games, shipped
from companion.core.phrases import Catalogue
from companion.displays.painting.drawing_kit import Look
from companion.displays.painting.painter import Painter
from companion.shipped.words import GRAMMAR, grammar, languages, merged
from tools.simulation.simulator import Table

SAME_FOR_EVERY_GAME = {"back", "shut-down", "switches", "sound", "screen", "language", "lock"}
every_game = pytest.mark.parametrize("name", games.GAME_IDS)


class Walk:
    """A missing phrase or picture raises, from the box or from the painter."""

    def __init__(self, name, language, settings):
        self.table = Table(game=name, language=language, players=["red", "blue"], **settings)
        self._painter = Painter((320, 240), Look.of(self.table.settings), mono=False)
        self.opened = set()
        while len(self.table.events("spin")) < 4:
            self.press()
        self._start = list(self.table.journal), self.table.snapshot

    def look(self):
        self._painter.paint(self.table.scene)
        self.table.heard()
        self._painter.paint(self.table.scene)

    def press(self):
        self.look()
        self.table.press()

    def open(self, *path):
        journal, files = self._start
        self.table.journal = list(journal)
        self.table.restart(files=files)
        self.table.menu(*path)
        self.opened.update(path)
        return [item for item in self.table.offered if item not in SAME_FOR_EVERY_GAME]

    def browse_and_go_on(self):
        for _ in self.table.offered[:20]:
            self.table.turn(1)
            self.look()
        for _ in range(3):
            self.press()


def ways_to_play():
    for name in games.GAME_IDS:
        yield pytest.param(name, {"play": "turns"}, id=f"{name}-turns")
        for pace, layout in product(("guided", "quick"), ("mapped", "free")):
            settings = {"play": "referee", "referee": {"pace": pace}, name: {"layout": layout}}
            yield pytest.param(name, settings, id=f"{name}-{pace}-{layout}")


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize(("name", "settings"), list(ways_to_play()))
def test_each_item_of_the_menu_can_be_opened_heard_and_seen(name, settings, language):
    walk, game, play = Walk(name, language, settings), games.game(name), settings["play"]
    paths = [(item,) for item in walk.open()]
    if ("more",) in paths:
        paths += [("more", item) for item in walk.open("more")]
    paths += [("settings", item) for item in walk.open("settings")]
    if game.rules:
        paths += [("settings", "house-rules", r) for r in walk.open("settings", "house-rules")]
    for path in [(), *paths]:
        walk.open(*path)
        walk.browse_and_go_on()
    offers = {
        "how-to-play": game.how_to_play,
        "house-rules": game.rules,
        "teach": game.layout,
        "fix": game.corrections and play == "referee",
    }
    assert {item for item, offered in offers.items() if offered} == walk.opened & set(offers)


@every_game
def test_a_game_takes_no_name_that_the_box_or_another_game_has(name):
    def names(art, words):
        found = {f"art {path.name}" for path in art.glob("*.svg")}
        for kind, table in merged(GRAMMAR, (words,)).items():
            found |= {f"{kind} {key}" for key in table}
        for language in languages():
            entries = merged(language, (words,))
            found |= {f"{language} word.{key}" for key in entries.get("word", {})}
            found |= {f"{language} {k}" for k in Catalogue(language, entries, grammar()).templates}
        return found

    owned = list(map(names, shipped.ART, shipped.WORDS))
    uses = Counter(each for of_one in owned for each in of_one)
    own = owned[1 + games.GAME_IDS.index(name)]
    assert own
    assert [each for each in own if uses[each] > 1] == []
