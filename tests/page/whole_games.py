"""Every view that a tablet is sent in a whole game, which four people play by tapping."""

from companion.page.server.media import Media
from companion.page.server.scenes import for_the_browser
from companion.protocol.aims import Tap
from companion.protocol.device_events import Pointed, TableShown
from companion.storage.folders import Folders
from tools.simulation.simulator import Table

PEOPLE = {
    "owl": {"name": "Schleiereule-Waldkäuzchen", "face": "owl", "colour": "red"},
    "frog": {"name": "Laubfröschchen", "face": "frog", "colour": "green"},
    "mouse": {"name": "Haselmaus von Siebenschläfer", "face": "mouse", "colour": "yellow"},
    "bear": {"name": "Kragenbär", "face": "bear", "colour": "blue"},
}
MOST_SPINS = 300
NEVER = ("menu", "other", "back", "stop-following", "anyhow")


def views_of(game, pace, scratch, language="de", seed=3):
    """Plays from the set-up to the winner, with a look into the menu. Of views that have the
    same words, it returns the last."""
    table = Table(
        seed,
        knob_seen=False,
        game=game,
        play="referee",
        language=language,
        people=PEOPLE,
        players=[person["colour"] for person in PEOPLE.values()],
        referee={"pace": pace},
        display={"motion": False},
        **{game: {"layout": "mapped"}},
    )
    media, seen = Media(Folders(scratch, scratch / "settings.toml")), {}

    def note():
        view = table.box.view()
        scene = view.scene
        labels = tuple(each.in_short or each.words for each in view.offer.targets)
        seen[scene.title, scene.caption, len(scene.beside), type(scene.body), labels] = view

    def tap(wanted):
        offer = table.box.offer()
        table.send(Pointed(offer.question, Tap(wanted(offer).index), "table"))
        assert table.box.offer().question != offer.question
        table.wait(120, lambda: (t := table.box.offer().targets) and all(e.ready for e in t))

    def sensible(offer):
        by_id = {target.id: target for target in offer.targets}
        usual = [each for each in offer.targets if each.id not in (*NEVER, "spin")]
        assert len(table.events("spin")) < MOST_SPINS
        return by_id.get("later") or by_id.get("pineapple") or [*usual, *offer.targets][0]

    table.on_change = note
    table.send(TableShown())
    while "menu" not in (each.id for each in table.box.offer().targets):
        tap(sensible)
    for name in ("menu", "back"):
        tap(lambda offer, name=name: next(each for each in offer.targets if each.id == name))
    while "over" not in table.last:
        tap(sensible)
    table.heard()
    return [for_the_browser(view, "table", table.settings, media) for view in seen.values()]
