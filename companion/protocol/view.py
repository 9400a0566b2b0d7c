"""The box as a pointer or a table device meets it: a scene, and what can be chosen."""

from msgspec import Struct
from msgspec.structs import replace

from companion.core.maps import Map, Piece, Sprite
from companion.core.phrases import Words
from companion.protocol.scene import Scene

STICKER_SIDE, HELD_SIDE = 0.095, 0.13
"""The sizes of the signs on a map, in its heights."""


class Target(Struct, frozen=True):
    """One thing that can be pointed at."""

    index: int
    """The number by which a pointer names this target."""
    id: str
    words: Words
    picture: str
    ready: bool = True
    for_parents: bool = False
    is_aside: bool = False
    """Whether it leads away from the question. Such buttons have a small place of their own."""
    in_short: Words = ()
    """What its button says in place of the words, once the piece has been named."""
    sticker: str = ""
    """A small picture on its button, and on what it means on the map."""
    sticks_to: Piece | None = None
    """With no `thing`, that is a bare place."""
    owner: str = ""
    """Whose spin it is. The scene may still be of the turn before."""


class Standing(Struct, frozen=True):
    player: str
    score: int | None = None
    """The score, in a measure that can be seen on the table; None if the box does not know it."""


class Offer(Struct, frozen=True):
    """What can be pointed at just now."""

    question: int = 0
    """A number that rises whenever the targets change, so that a late answer can be dropped."""
    targets: tuple[Target, ...] = ()
    focus: int | None = None
    standings: tuple[Standing, ...] = ()
    for_parents: bool = False
    """Whether the whole question, and its scene, is kept from a table device."""
    by_dwell: bool = False
    resting: tuple[int, float] | None = None
    """The target that a gaze rests on, and how far its ring has filled."""
    is_a_list: bool = False
    """Whether the question has nothing to show but its choices."""
    held: Piece | None = None
    """The piece that has been taken up, and whose place is now asked for."""


def on_a_large_screen(scene: Scene, offer: Offer, map_rotation: int) -> Scene:
    """Returns the scene as it is shown beside its buttons."""
    if isinstance(scene.body, Map):
        scene = replace(scene, body=scene.body.spread_out(map_rotation))
    return with_signs(scene, offer)


def with_signs(scene: Scene, offer: Offer) -> Scene:
    """Puts each button's sticker on the map, and a ring round the piece that is held."""
    body = scene.body
    if not isinstance(body, Map):
        return scene
    spots = {Piece(spot.thing, spot.place): spot for spot in body.spots}
    signs = []
    if offer.held and (spot := spots.get(offer.held)):
        signs.append(Sprite("held", spot.at, HELD_SIDE, spot.nudge))
    for target in offer.targets:
        if target.sticks_to and (spot := spots.get(target.sticks_to)):
            nudge = spot.nudge[0] + STICKER_SIDE / 3, spot.nudge[1] - STICKER_SIDE / 3
            signs.append(Sprite(target.sticker, spot.at, STICKER_SIDE, nudge))
    return replace(scene, body=replace(body, signs=tuple(signs))) if signs else scene


class View(Struct, frozen=True):
    """What a browser shows.

    Nothing in it changes from frame to frame, and it never gives a spin away: while the arrows
    turn, their dial has no angles.
    """

    scene: Scene
    offer: Offer
