"""The screens of a refereed game that ordinary play seldom stops at, for the tour of screens."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from companion.core.maps import Map
from companion.core.sighting import Sighting
from companion.core.snapshot import Mistake, Snapshot
from companion.core.tunes import Tune
from companion.games.lotti.documents import STAND_IN
from companion.games.picnic.position import Rules
from companion.games.picnic.set_up import opening
from companion.games.picnic.table import KINDS, RINGS
from companion.page.server.inviting import qr_code
from companion.protocol.device_events import Sighted, SoundHealth
from companion.protocol.effects import Invite, PlayTune
from companion.protocol.pairing import Invitation, OwnNetwork
from companion.protocol.scene import Scene
from tools.simulation.simulator import Table, mid_game
from tools.simulation.tile_camera import PretendTileCamera, free_spread

Shots = Iterator[tuple[str, Scene]]
FOUR = ["red", "yellow", "green", "blue"]
JOIN_TEXT = "WIFI:T:WPA;S:Tabletop 4821;P:k7mwq2xhe9ba;;"
PAIR_TEXT = "https://10.42.0.1/pair/274913"
_SLANTING_ROWS = [divmod(tile, 5) for tile in range(16)]
FREE_SPOTS = [
    (0, 0),
    *((column * 1.3 - 1.2 + row * 0.3, row * 1.3 + 1.2) for row, column in _SLANTING_ROWS),
]


def still(table: Table) -> Scene:
    """Returns the scene once the box has finished speaking."""
    table.heard()
    return table.scene


def asks_for_a_move(scene: Scene) -> bool:
    return isinstance(scene.body, Map) and scene.place is not None


def with_a_mistake(table: Table) -> Snapshot:
    return replace(table.snapshot, mistakes=(Mistake((), "settings.toml: line 1"),))


def own_wifi(asked: Invite) -> Invitation:
    """Answers as the page does on a box that has no network, and at first no country."""
    if not asked.country:
        return Invitation("", "", (), lacks="country")
    network = OwnNetwork("Tabletop 4821", "k7mwq2xhe9ba", qr_code(JOIN_TEXT))
    return Invitation(
        "10.42.0.1", "274913", qr_code(PAIR_TEXT), network, fingerprint="5E0C9A" * 10 + "41BD"
    )


def connect_moments(**settings: Any) -> Shots:
    table = Table(game="lotti", **settings)
    table.page = own_wifi
    table.menu("connect")
    yield "connect-country", still(table)
    table.press()
    yield "connect-wifi", still(table)
    table.press()
    yield "connect-code", still(table)
    table.browse_to("fingerprint")
    yield "connect-fingerprint", still(table)


def _race(red: list[int], yellow: list[int], **settings: Any) -> Table:
    players = [{"colour": "red", "rabbits": red}, {"colour": "yellow", "rabbits": yellow}]
    position = {"players": players, "turn": 0, "planks": STAND_IN["holes"][-2:], "bridge": 0}
    return mid_game("lotti", {"board": STAND_IN, "position": position}, **settings)


def _until_told(table: Table, key: str) -> None:
    if not table.wait(30, lambda: any(clause.key == key for clause in table.scene.caption)):
        raise LookupError(f"{key} was never shown")


def _until_played(table: Table, tune: PlayTune) -> None:
    if not table.wait(30, lambda: tune in table.effects):
        raise LookupError(f"{tune} was never played")


def lotti_moments(**settings: Any) -> Shots:
    hole, near = STAND_IN["holes"][0], STAND_IN["bridges"][0][0]
    starts: dict[Tune, int] = {"hop": 1, "shortcut": near - 1, "fall": hole - 2}
    for name, space in starts.items():
        table = _race([0, space], [0, 0], **settings)
        table.spin("2")
        table.browse_to(_longest(table, f"red-{space}-"))
        table.tap()
        _until_played(table, PlayTune(name))
        table.wait(0.02 if name == "fall" else 0.12)
        yield f"lotti-{name}", table.scene
    table = _race([0, 2], [0, 1], input={"moves": "best-two"}, **settings)
    table.spin("plank")
    table.browse_to("more")
    yield "lotti-best-two", still(table)
    table.choose("other", "show")
    table.press()
    table.turn(9)
    table.press("knob")
    yield "lotti-refusal", still(table)
    table = _race([0, 2], [0, 1], input={"mode": "auto-scan", "loops": 1}, **settings)
    table.spin("3")
    _until_told(table, "scan.resting")
    yield "lotti-resting-scan", table.scene


def _longest(table: Table, prefix: str) -> str:
    """Returns the move that gets furthest, of those whose id starts with the prefix."""
    moves = (move for move in table.offered if move.startswith(prefix))
    return max(moves, key=lambda move: int(move.removeprefix(prefix)))


def _outing(spots: Any, pairs: list[tuple[int, int]], **settings: Any) -> Table:
    kinds = zip(("picnic", *KINDS * 4), spots, strict=True)
    tiles = [{"kind": kind, "x": x, "y": y} for kind, (x, y) in kinds]
    players = [
        {"colour": colour, "rabbit": rabbit, "fox": fox, "food": ["apple"]}
        for colour, (rabbit, fox) in zip(FOUR, pairs, strict=False)
    ]
    counters = [[], ["carrot"], [], ["watermelon", "carrot"], [], [], *[["unknown"]] * 11]
    position = {"players": players, "turn": 0, "counters": counters, "turned": [2, 4]}
    return mid_game("picnic", {"table": {"tiles": tiles}, "position": position}, **settings)


def picnic_by_sight_moments(**settings: Any) -> Shots:
    own: dict[str, Any] = {"game": "picnic", "play": "referee", "camera": {"source": "auto"}}
    own["players"] = ["red", "blue"]
    table = Table(**settings | own)
    table.send(Sighted((), Sighting("lost", hindrance="miscount", counted=16)))
    table.choose("red")
    yield "picnic-sixteen", still(table)
    outing = opening(("red", "blue"), 0, Rules(), free_spread(1))
    table.send(Sighted((), PretendTileCamera().sighting(outing)))
    table.press("knob")
    yield "picnic-which-kind", still(table)
    table.press("knob")
    table.press("knob")
    yield "picnic-as-seen", still(table)
    table.choose("yes")
    table.settle()
    table.turn(6)
    yield "picnic-furthest", still(table)


def picnic_moments(**settings: Any) -> Shots:
    table = _outing(RINGS, [(1, 3), (12, 13), (6, 15), (7, 16)], **settings)
    yield "picnic-four-strings", still(table)
    yield "picnic-turned", table.scene
    table = _outing(RINGS, [(1, 5), (3, 7)], **settings)
    yield "picnic-bent-string", still(table)
    table = _outing(RINGS, [(1, 2), (3, 0), (9, 16)], **settings)
    table.spin("countryside forest")
    table.browse_to(max(table.labels, key=len))
    yield "picnic-try", still(table)
    table.disk_works = False
    table.send(SoundHealth(working=False))
    table.reload(with_a_mistake(table))
    table.press()
    while not isinstance(still(table).body, Map):
        table.press()
    yield "picnic-in-trouble", table.scene
    table = _outing(FREE_SPOTS, [(1, 7), (0, 4)], **settings)
    table.spin("garden forest")
    yield "picnic-free-table", still(table)
    table = _outing(RINGS, [(0, 0)] * 4, **settings)
    table.menu("end")
    while "over" not in table.last:
        table.settle()
        table.tap()
        table.wait(30, lambda: table.lamp or "over" in table.last)
    yield "four-way-tie", table.scene
    table.settle()
    yield "four-way-tie-again", still(table)


def quick_moments(**settings: Any) -> Shots:
    settings["referee"] = {"pace": "quick"}
    table = _race([3, 6], [0, 5], **settings)
    table.spin("3")
    yield "quick-lotti-none-chosen", still(table)
    table.turn(1)
    yield "quick-lotti-browsed", still(table)
    table.rig("plank")
    table.tap()
    table.wait(0.1)
    yield "quick-lotti-hop", table.scene
    table.settle()
    table.browse_to("plank-18/hole-9")
    yield "quick-lotti-plank", still(table)
    table.turn(-table.offered.index(table.focused))
    table.spin("mole")
    yield "lotti-no-map", still(table)
    table.turn(1)
    yield "lotti-no-map-winner", still(table)
    table.press()
    yield "lotti-who-won", still(table)
    table.restart()
    table.menu("fix")
    yield "lotti-map-back", still(table)
    table.choose("afresh", "hole-4", "hole-9", "site-0", "7")
    yield "lotti-afresh", still(table)
    table = _race([21, 23], [0, 5], **settings)
    table.spin("2")
    table.press()
    yield "quick-lotti-has-it-won", still(table)
    table = _race([3, 6], [0, 5], input={"yellow": {"by_ear": True}}, **settings)
    table.spin("3")
    table.press()
    yield "quick-lotti-which-move", still(table)
    table = _outing(RINGS, [(1, 3), (12, 13)], **settings)
    table.spin("garden forest")
    yield "quick-picnic-none-chosen", still(table)
    for pace in ("quick", "guided"):
        settings["referee"] = {"pace": pace}
        free = {"layout": "free"}
        table = Table(game="picnic", play="referee", players=FOUR, picnic=free, **settings)
        for _ in range(12):
            table.press()
        yield f"{pace}-free-table", still(table)
        if pace == "quick":
            table.turn(1)
        else:
            table.press()
        yield f"{pace}-free-table-next", still(table)
    settings["referee"] = {"pace": "guided"}
    table = Table(game="lotti", play="referee", players=FOUR, **settings)
    while "over" not in table.last:
        table.press()
    yield "look-back", table.scene


def people_moments(**settings: Any) -> Shots:
    table = Table(game="lotti", play="referee", layouts={"lotti": STAND_IN}, **settings)
    table.choose("by-faces")
    yield "who-is-playing", still(table)
    table.choose("new")
    table.browse_to("owl")
    yield "choose-a-face", still(table)
    table.choose("owl", "red", "box")
    yield "box-strength", still(table)
    table.choose("gentle", "yellow", "everyone", "red", "hole-4", "hole-9", "site-0", "guided")
    yield "a-persons-turn", still(table)
    table.rig("2")
    table.rig("3")
    table.tap()
    _until_told(table, "lotti.please.start")
    yield "box-asks-for-a-hand", table.scene
    while "over" not in table.last:
        table.press()
    yield "a-person-again", still(table)
