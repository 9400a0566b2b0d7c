"""The screens, judged on rendered frames."""

from functools import cache
from itertools import pairwise
from math import dist

import pygame
import pytest
from msgspec.structs import replace

from companion.core.maps import MAP_WIDTH, Disc, Map, Sprite, Stroke
from companion.core.palette import luminance
from companion.core.phrases import literal
from companion.core.player_colours import PAINT
from companion.core.wheel import Face
from companion.displays.framebuffer import Geometry
from companion.displays.painting import lettering, maps, picture_screens, pictures
from companion.displays.painting.drawing_kit import DrawingKit, Look
from companion.displays.painting.painter import Painter
from companion.games.lotti.position import Board
from companion.games.lotti.track import lay_out
from companion.protocol.scene import Code, Dial, Poster, Result, Scene
from companion.shipped.words import catalogue, languages
from companion.storage.wheels.keys import MOST_LETTERS
from tests.flows.matches import race
from tools.screens.small import every_screen, own_wheel
from tools.simulation.simulator import Table

PANEL, SQUARE, OLED = (320, 240), (240, 240), (128, 64)
DAY, CONTRAST = Look("en", False, 0), Look("en", True, 0)
ONE = Look("en", False, 0, one_at_a_time=True)


@cache
def scenes():
    return dict(every_screen())


def frame(scene, look=DAY, size=PANEL):
    painter = Painter(size, look, Geometry(*size).mono)
    painter.paint(scene)
    return painter.frame


def raw(surface):
    return pygame.image.tobytes(surface, "RGB")


def brightness(colour):
    return luminance("#{:02x}{:02x}{:02x}".format(*colour[:3]))


def contrast(one, other):
    low, high = sorted((brightness(one), brightness(other)))
    return (high + 0.05) / (low + 0.05)


def contrast_of_what_is_added(without, with_it):
    """Returns the contrast of the tenth of changed pixels that stands out most, past soft edges."""
    changed = added(without, with_it)
    spots = [
        (x, y)
        for rect in changed.get_bounding_rects()
        for x in range(rect.left, rect.right, 2)
        for y in range(rect.top, rect.bottom, 2)
        if changed.get_at((x, y))
    ]
    ratios = sorted(contrast(without.get_at(spot), with_it.get_at(spot)) for spot in spots)
    return ratios[len(ratios) * 9 // 10]


@pytest.mark.parametrize(
    "size", [(128, 64), (128, 32), (160, 120), (240, 240), (240, 320), (800, 480)]
)
def test_every_screen_is_drawn_at_every_size(size):
    painter = Painter(size, DAY, Geometry(*size).mono)
    for name, scene in scenes().items():
        painter.paint(scene)
        assert len(set(raw(painter.frame))) > 1, name


def test_the_oled_gets_black_and_white_only():
    for scene in scenes().values():
        assert set(raw(frame(scene, size=(128, 64)))) == {0, 255}


@pytest.fixture
def written(monkeypatch):
    """Paints a scene, and returns the words that were drawn."""
    drawn, font = [], lettering._font(lettering.font_for("a"), "")

    class Watched:
        def __getattr__(self, name):
            return getattr(font, name)

        def __setattr__(self, name, value):
            setattr(font, name, value)

        def render(self, text, *rest):
            drawn.append(text)
            return font.render(text, *rest)

    def paint(scene, size):
        drawn.clear()
        frame(scene, size=size)
        return " ".join(drawn)

    monkeypatch.setattr(lettering, "_font", lambda *_: Watched())
    return paint


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("size", [SQUARE, OLED])
def test_the_longest_phrases_are_never_cut_even_in_pairs_on_a_crowded_screen(
    language, size, written
):
    longest = sorted((line.text for line in catalogue(language).lines()), key=len)[-12:]
    for name in ("picnic-in-trouble", "picnic-try", "broken-settings"):
        for one, other in pairwise(longest):
            caption = one if size == OLED else f"{one} {other}"
            scene = replace(scenes()[name], title=(literal(other),), caption=(literal(caption),))
            shown = written(scene, size)
            assert caption in shown
            assert other in shown or size == OLED


@pytest.mark.parametrize("size", [PANEL, SQUARE, OLED])
def test_no_caption_of_the_tour_is_cut(size, written):
    text = DrawingKit(size, DAY).text
    for name, scene in scenes().items():
        only_what_to_type = size == OLED and isinstance(scene.body, Code)
        words = " ".join(scene.body.lines) if only_what_to_type else text(scene.caption)
        assert words in written(scene, size), name


@pytest.mark.parametrize("size", [PANEL, SQUARE])
def test_the_longest_text_of_a_familys_wheel_is_shown_whole(size, written):
    story = ("Once upon a time " * 60)[:MOST_LETTERS]
    assert story in written(replace(scenes()["lotti-mole"], caption=(literal(story),)), size)


def test_a_familys_label_does_not_run_into_the_phrase_after_it():
    assert DrawingKit(PANEL, DAY).text(scenes()["Chores.txt-chart"].caption).startswith("Wash up. ")


@pytest.mark.parametrize("look", [DAY, CONTRAST], ids=["day", "high contrast"])
@pytest.mark.parametrize(
    "name", ["menu", "lotti-mole", "lotti-lay-plank", "picnic-again", "dimmed"]
)
def test_text_has_a_contrast_of_four_and_a_half(look, name):
    scene = scenes()[name]
    for part in ("caption", "title") if scene.title else ("caption",):
        blank, written = (replace(scene, **{part: (literal(text),)}) for text in (" ", "Rabbit"))
        assert contrast_of_what_is_added(frame(blank, look), frame(written, look)) >= 4.5


@pytest.mark.parametrize("look", [DAY, CONTRAST], ids=["day", "high contrast"])
def test_shapes_have_a_contrast_of_three(look):
    empty = frame(Scene(Poster(("dots:1",))), look)
    empty.fill(empty.get_at((0, 0)), (0, 0, 320, 192))
    for picture in ("rabbit", "fox", "mole", "plank", "bridge", *(f"pawn:{c}" for c in PAINT)):
        assert contrast_of_what_is_added(empty, frame(Scene(Poster((picture,))), look)) >= 3
    for name in ("lotti-choice-15", "picnic-choice-12"):
        scene = scenes()[name]
        for layer in ("shapes", "pieces"):
            bare = replace(scene, body=replace(scene.body, **{layer: ()}))
            assert contrast_of_what_is_added(frame(bare, look), frame(scene, look)) >= 3


def test_each_player_has_a_shape_of_their_own():
    masks = (pygame.mask.from_surface(pictures.draw(f"player:{colour}", 24)) for colour in PAINT)
    assert len({raw(mask.to_surface()) for mask in masks}) == len(PAINT)


def film(table, look=DAY):
    """Collects each frame from now on, with its time and the rectangle that changed."""
    painter, frames = Painter(PANEL, look, False), []

    def shoot():
        if changed := painter.paint(table.scene):
            frames.append((table.now, changed, pygame.transform.smoothscale(painter.frame, (6, 6))))

    shoot()
    table.on_change = shoot
    return frames, painter


def most_flashes_in_a_second(frames):
    """Counts flashes as WCAG does.

    In a flash, a quarter of the screen changes by a tenth of full brightness, and back.
    """
    cells = [
        [brightness(f.get_at((x, y))) for x in range(6) for y in range(6)] for _, _, f in frames
    ]
    swings = []
    for (time, _, _), (old, new) in zip(frames[1:], pairwise(cells), strict=True):
        changes = [b - a for a, b in zip(old, new, strict=True) if min(a, b) < 0.8]
        for way in (1, -1):
            if sum(way * change >= 0.1 for change in changes) >= 9:
                swings.append(time)
    return max((sum(start <= t < start + 1 for t in swings) / 2 for start in swings), default=0)


def test_the_measure_of_flashing_sees_a_strobe():
    black, white = pygame.Surface((6, 6)), pygame.Surface((6, 6))
    white.fill("white")
    assert most_flashes_in_a_second([(n / 10, None, (black, white)[n % 2]) for n in range(30)]) >= 5


@pytest.mark.parametrize("look", [DAY, CONTRAST, ONE], ids=["day", "high contrast", "one object"])
@pytest.mark.parametrize(
    "start",
    [
        lambda: Table(game="picnic"),
        lambda: Table(game="colours"),
        race,
        lambda: race(referee={"pace": "quick"}),
    ],
)
def test_nothing_flashes_more_than_three_times_a_second(look, start):
    table = start()
    frames, _ = film(table, look)
    for _ in range(4):
        table.press()
    assert len(frames) > 200
    assert most_flashes_in_a_second(frames) <= 3


@pytest.mark.parametrize("game", ["lotti", "picnic", "dice"])
def test_a_frame_of_the_spin_changes_under_half_the_rows_and_leaves_no_trail(game):
    table = Table(game=game)
    frames, painter = film(table)
    table.tap()
    table.wait(1.75)
    rows = sum(changed.h for _, changed, _ in frames[1:]) / len(frames[1:])
    assert rows < PANEL[1] * 0.45  # The rest of the half is for spins that fall less kindly.
    assert raw(painter.frame) == raw(frame(table.scene))


def test_with_no_motion_nothing_moves_and_the_same_result_twice_is_plainly_a_new_spin():
    table = Table(game="lotti", display={"motion": False})
    frames, _ = film(table)
    table.spin("mole")
    assert len(frames) == 4  # Waiting, the bare wheel, the arrow at rest, and the result.
    table = Table(game="lotti", display={"motion": False}, spin={"seconds": 0})
    results = []
    for _ in range(4):
        table.spin("mole")
        results.append(table.scene)
    for look, size in ((DAY, PANEL), (CONTRAST, PANEL), (DAY, (128, 64))):
        assert len({raw(frame(scene, look, size)) for scene in results[1:]}) == 3


def test_with_no_motion_pieces_do_not_glide():
    counts = []
    for motion in (True, False):
        table = race(display={"motion": motion}, spin={"seconds": 0})
        frames, _ = film(table)
        table.spin("3")
        table.heard()
        counts.append(len(frames))
    assert counts[1] < 10 < 40 < counts[0]


def test_everything_that_is_spoken_is_shown():
    table, missing = race(red=(2, 7)), []

    def compare():
        text = DrawingKit(PANEL, DAY).text
        shown = text(table.scene.title) + " " + text(table.scene.caption)
        missing.extend(
            said for said in table.events("say", "text")[-1:] if said.rstrip(".") not in shown
        )
        table.reports.clear()

    table.on_change = compare
    for way in ("how-to-play", "where", "say-again"):
        table.menu(way)
        table.heard()
        for _ in range(5):
            table.press()
            table.heard()
    assert missing == []


def test_a_transparent_picture_lets_its_sectors_colour_through(tmp_path):
    pygame.image.save(pygame.Surface((50, 50), pygame.SRCALPHA), tmp_path / "clear.png")
    face = Face(literal("Clear"), str(tmp_path / "clear.png"), "#12ab34")
    dial = frame(Scene(Dial((face, face), ((0, 0.5), (0.5, 1)), ("",))))
    assert dial.get_at((160 + 73, 120)) == frame(Scene(Result((face,), ("",)))).get_at((160, 96))
    assert dial.get_at((160 + 73, 120)) == pygame.Color("#12ab34")


@pytest.mark.parametrize(
    "label", ["W" * 500, "a b " * 200, "\u200b", "\x00\x1b[2J", "Ёжик", "猫と犬", "أرنب", "🐇"]
)
@pytest.mark.parametrize("size", [PANEL, (128, 64)])
def test_any_label_stays_inside_its_card(label, size):
    face = Face(literal(label))
    frame(Scene(Dial((face, face), ((0, 0.5), (0.5, 1)), ("",)), caption=(face.name,)), size=size)
    frame(Scene(Result((face,), ("",), (face,)), caption=(face.name,)), size=size)
    text = lettering.fit(label, (200, 100), 60, 9, "#000000")
    assert text.width <= 200
    assert text.height <= 110


@pytest.mark.parametrize("finish", range(10, 61))
def test_any_track_keeps_its_spaces_apart_and_on_the_map(finish):
    track = lay_out(Board(finish, (), ()))
    assert track.unit * 188 >= 22  # Pixels for a space, at 320x240.
    assert len(set(track.spots)) == finish + 1
    assert all(0.05 < x < 1.3 and 0.05 < y < 0.95 for x, y in track.spots)


def test_turning_the_map_turns_the_table_but_not_its_legend():
    scene = scenes()["picnic-choice-12"]
    assert isinstance(scene.body, Map)
    straight, turned = (frame(scene, Look("en", False, degrees)) for degrees in (0, 90))
    legend = pygame.Rect(250, 0, 70, 192)
    assert raw(straight) != raw(turned)
    assert raw(straight.subsurface(legend)) == raw(turned.subsurface(legend))


def added(without, with_it):
    """Returns a mask of where two frames differ."""
    same = pygame.mask.from_threshold(with_it, "black", (1, 1, 1, 255), without)
    same.invert()
    return same


def sprites(shapes, picture):
    return [s for s in shapes if isinstance(s, Sprite) and s.picture.startswith(picture)]


def test_the_tour_reaches_the_moments_that_it_names():
    def strokes(name):
        return [shape for shape in scenes()[name].body.shapes if isinstance(shape, Stroke)]

    assert len({stroke.colour for stroke in strokes("picnic-four-strings")} - {"ink", "card"}) == 4
    assert any(len(stroke.points) > 2 for stroke in strokes("picnic-bent-string"))
    assert any(stroke.dashed for stroke in strokes("picnic-try"))
    assert len(scenes()["picnic-in-trouble"].badges) == 3
    assert len(scenes()["four-way-tie"].body.pictures) == 5
    assert scenes()["lotti-refusal"].title
    for name in ("lotti-hop", "lotti-shortcut", "lotti-fall"):
        assert scenes()[name].body.pieces[-1].at not in lay_out(Board(24, (), ())).spots


def test_picnics_set_up_is_in_the_middle_of_the_screen():
    scene = scenes()["picnic-deal"]
    bare = replace(scene, body=replace(scene.body, ground=()))
    first, *rest = added(frame(bare), frame(scene)).get_bounding_rects()
    assert first.unionall(rest).centerx == pytest.approx(PANEL[0] / 2, abs=2)


def test_no_pawn_ring_or_tile_of_a_picnic_touches_the_edge_or_the_box():
    shown = [s.body for n, s in scenes().items() if n.startswith("picnic")]
    tables = [body for body in shown if isinstance(body, Map) and body.pivot]
    assert len(tables) > 10
    for body in tables:
        for shape in (*body.pieces, *(s for s in body.shapes if isinstance(s, Disc))):
            ring = isinstance(shape, Disc)
            reach = shape.radius + shape.width / 2 if ring else shape.size / 2
            y = shape.at[1] + (0 if ring else shape.nudge[1])
            assert reach < y < 1 - reach
            assert reach < shape.at[0] < MAP_WIDTH - reach
        box, *tiles = body.ground
        assert all(dist(box.at, tile.at) > (box.size + tile.size) * 0.48 for tile in tiles)


def test_a_piece_in_mid_hop_stays_on_the_map():
    kit, room = DrawingKit(PANEL, DAY), pygame.Rect(0, 0, 320, 192)
    high = Map((), pieces=(Sprite("pawn:red", (0.5, 0.08), 0.15, (0, -0.07)),))
    ((_, rect),) = maps.pieces(kit, high, room)
    assert maps.divide(kit, room)[0].contains(rect)


def test_while_a_picnic_move_is_chosen_every_tile_is_either_ringed_or_faded():
    shapes = scenes()["picnic-choice-12"].body.shapes
    ringed = {shape.at for shape in shapes if isinstance(shape, Disc)}
    faded = {veil.at for veil in sprites(shapes, "veil")}
    assert len(ringed | faded) == len(ringed) + len(faded) == 17
    assert len(sprites(shapes, "spotlight")) == 1
    assert not sprites(scenes()["picnic-opening"].body.shapes, "veil")


def test_a_turned_tile_stands_out_from_the_cloth():
    back = pygame.transform.average_color(pictures.draw("tile-back", 30), (8, 8, 14, 14))
    assert contrast(back, pygame.Color("white")) >= 3


@pytest.mark.parametrize("size", [PANEL, SQUARE, (240, 320)])
@pytest.mark.parametrize("name", ["lotti-something-else", "turns-ready"])
def test_the_players_card_keeps_clear_of_the_carousel_and_the_wheel(size, name):
    scene = scenes()[name]
    card = added(frame(replace(scene, player=""), size=size), frame(scene, size=size))
    kit, surface = DrawingKit(size, DAY), pygame.Surface(size)
    corner = pygame.Rect(size[0] - 30, 0, 30, 30)
    (around,) = (r.inflate(8, 8) for r in card.get_bounding_rects() if r.colliderect(corner))
    nobody = frame(replace(scene, player="", title=scene.title and (literal(" "),)), size=size)
    surface.fill(kit.colour("paper"))
    if isinstance(scene.body, Dial):
        picture_screens.rays(kit, surface, "sky")
    behind = added(surface, nobody).overlap_area(pygame.Mask(around.size, True), around.topleft)
    assert behind == 0


@pytest.mark.parametrize("name", ["picnic-try", "lotti-choice-15", "menu"])
def test_badges_cover_nothing_above_the_caption(name):
    scene = replace(scenes()[name], caption=(literal("Go"),))
    troubled = replace(scene, badges=("mute", "not-saving", "seed", "warning"))
    changes = added(frame(scene), frame(troubled)).get_bounding_rects()
    assert min(rect.top for rect in changes) >= 192


@pytest.mark.parametrize("size", [PANEL, SQUARE])
def test_confetti_is_whole(size):
    plain, kit = pygame.Surface(size), DrawingKit(size, DAY)
    picture_screens.rays(kit, plain, "glow")
    room = pygame.Rect(0, 0, size[0], size[1] - 48)
    party = frame(scenes()["winner"], size=size).subsurface(room)
    pieces = added(plain.subsurface(room), party).get_bounding_rects()
    assert len(pieces) > 15
    assert all(room.inflate(-2, -2).contains(piece) for piece in pieces)


def test_a_familys_result_has_the_colour_of_its_slice():
    wheel = own_wheel("Letters", ["A", "B"])
    painter = Painter(PANEL, DAY, False)
    painter.paint(Scene(Dial(wheel.faces, ((0, 0.5), (0.5, 1)), ("",))))
    slices = [painter.frame.get_at((160 + way * 30, 60)) for way in (1, -1)]
    assert slices[0] != slices[1]
    for sector, colour in zip(wheel.sectors, slices, strict=True):
        painter.paint(Scene(Result(wheel.shown(sector), ("",))))
        assert painter.frame.get_at((70, 96)) == colour


@pytest.mark.parametrize(
    ("name", "spins"),
    [
        ("lotti-choice-15", [("dots:2",), ("dots:3",), ("dotted:plank",), ("mole",)]),
        ("picnic-choice-12", [("forest", "garden"), ("garden", "forest"), ("mountain",) * 2]),
    ],
)
def test_the_oled_shows_what_was_spun_while_a_move_is_chosen(name, spins):
    frames = {raw(frame(replace(scenes()[name], beside=spin), size=OLED)) for spin in spins}
    assert len(frames) == len(spins)


@pytest.mark.parametrize("kind", ["garden", "mountain", "forest", "countryside"])
def test_the_oleds_landscapes_are_bold_shapes_and_not_specks(kind):
    shown = frame(replace(scenes()["picnic-choice-12"], beside=(kind, kind)), size=OLED)
    lit = pygame.mask.from_threshold(shown.subsurface((0, 0, 27, 27)), "white", (9, 9, 9, 255))
    assert lit.count() > 200
    assert len(lit.connected_components()) <= 2


@pytest.mark.parametrize("other", ["seed", "warning"])
@pytest.mark.parametrize(("look", "size"), [(DAY, PANEL), (DAY, OLED), (ONE, PANEL)])
def test_an_open_camera_shows_beside_any_other_badge(look, size, other):
    def shown(*badges):
        return frame(replace(scenes()["menu-play"], badges=badges), look, size)

    both = shown("camera", other)
    assert raw(both) not in (raw(shown("camera")), raw(shown(other)))
    if size == OLED:
        sign = (5, 56, 8, 8)
        assert raw(both.subsurface(sign)) == raw(shown("camera").subsurface(sign))


def test_one_at_a_time_shows_a_single_bright_object_on_black():
    for name, scene in scenes().items():
        if isinstance(scene.body, Code):  # It is for a parent's camera.
            continue
        above_the_words = frame(scene, ONE).subsurface((0, 0, 320, 186))
        lit = pygame.mask.from_threshold(above_the_words, "#000000", (8, 8, 8, 255))
        lit.invert()
        parts = lit.get_bounding_rects()
        assert parts[0].unionall(parts) in parts, name  # Black letters cut islands out of it.
        assert above_the_words.get_at((0, 0))[:3] == (0, 0, 0), name
