"""The screen, the paper and the page draw the same pictures and dials, judged by their pixels."""

import re
import shutil
import subprocess
from io import BytesIO

import pygame
import pytest
from PIL import Image, ImageChops
from playwright.sync_api import sync_playwright

from companion import games
from companion.core.drawing import dials
from companion.core.drawing.figures import towards
from companion.core.drawing.pictures import ANY, PATTERNS
from companion.core.palette import DAY, HIGH_CONTRAST, WHITE
from companion.core.player_colours import PAINT
from companion.core.settings import Settings
from companion.displays.painting import pictures
from companion.displays.painting.dial import hands, paint_dial
from companion.displays.painting.drawing_kit import DrawingKit, Look
from companion.page.routes.files import STATIC
from companion.page.server.media import Media
from companion.page.server.scenes import Writer
from companion.paper import spinner
from companion.paper.drawings import draw_picture
from companion.paper.sheets import TOP, Sheets
from companion.protocol.scene import Dial
from companion.shipped.words import catalogue
from companion.storage.folders import Folders
from tests.page.served import Served

SIDE, COLUMNS = 120, 7
DIAL_SIDE = 400
PIXELS_A_MM = 5
LIMIT = 45
"""The largest difference allowed in a colour channel. Rounding to pixels accounts for up to 36."""
EXAMPLES = {"dots": "9", "number": "7", "dotted": "plank", ANY: "fox-pawn"}
"""What each kind of name gets in place of `ANY`."""
NAMES = [pattern.replace(ANY, EXAMPLES.get(pattern.split(":")[0], "")) for pattern in PATTERNS]
WHEELS = ["lotti", "picnic", "colour-die"]
SHOW = """async ([drawings, side, columns]) => {
    const { icon } = await import("/static/pictures.js");
    const { dial } = await import("/static/dial.js");
    const sheet = document.createElement("div");
    sheet.style.cssText = `display: grid; grid: auto-flow ${side}px / repeat(${columns}, ${side}px);
        width: max-content; background: white`;
    sheet.append(...drawings.map((d) => (typeof d === "string" ? icon(d, "") : dial(d, true))));
    document.body.replaceChildren(sheet);
    await Promise.all([...sheet.querySelectorAll("image")].map((image) => image.decode()));
    await document.fonts.ready;
}"""


def as_image(surface):
    on_white = pygame.Surface(surface.size)
    on_white.fill(WHITE)
    on_white.blit(surface, (0, 0))
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(on_white, "RGB"))


def difference(one, other, blur=6):
    """Returns the largest difference of a colour channel, over squares of `blur` pixels."""
    extremes = ImageChops.difference(one.reduce(blur), other.reduce(blur)).getextrema()
    return max(high for _, high in extremes)


def cell(sheet, nth):
    row, column = divmod(nth, COLUMNS)
    return sheet.crop((column * SIDE, row * SIDE, (column + 1) * SIDE, (row + 1) * SIDE))


def unlike_the_screen(sheet):
    """Returns the pictures on a sheet of all `NAMES` that differ from the screen's."""
    unlike = {}
    for nth, name in enumerate(NAMES):
        # Each medium sets type in its own way, so digits only have to be in about the same place.
        blur = 40 if name in ("dots:9", "number:7") else 6
        found = difference(cell(sheet, nth), as_image(pictures.draw(name, SIDE)), blur)
        if found > LIMIT:
            unlike[name] = found
    return unlike


def printout(sheets):
    if not shutil.which("pdftoppm"):
        pytest.skip("needs poppler")
    command = ["pdftoppm", "-r", f"{25.4 * PIXELS_A_MM:g}", "-singlefile"]
    return Image.open(BytesIO(subprocess.check_output(command, input=sheets.finish())))


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("needs Chromium")
    with Served(tmp_path_factory.mktemp("data")) as box, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program,
            args=["--disable-background-networking", "--disable-component-update"],
        )
        page = browser.new_page(viewport={"width": 1000, "height": 1000})
        page.goto(box.links["url"])
        page.wait_for_selector("h1")
        yield page


def in_the_browser(page, drawings, side):
    page.evaluate(SHOW, [drawings, side, min(COLUMNS, len(drawings))])
    return Image.open(BytesIO(page.locator("body > div").screenshot())).convert("RGB")


def dial_of(name):
    wheel = games.shipped_wheel(name, Settings())
    # Riders stay upright on the screen and turn with their hand on the page, so all point up.
    angles = (0.0,) * len(wheel.hands)
    return Dial(wheel.faces, tuple(wheel.slices()), wheel.hands, angles)


def on_the_screen(dial):
    kit = DrawingKit((DIAL_SIDE, DIAL_SIDE), Look("en", False, 0))
    surface = pygame.Surface(kit.rect.size, pygame.SRCALPHA)
    paint_dial(kit, surface, dial, kit.rect)
    surface.blits(hands(kit, dial, kit.rect))
    return as_image(surface)


def test_every_form_of_picture_is_printed_as_the_screen_shows_it():
    sheets, side = Sheets("a4", ""), SIDE / PIXELS_A_MM
    sheets.pdf.add_page()
    for nth, name in enumerate(NAMES):
        row, column = divmod(nth, COLUMNS)
        draw_picture(sheets, name, (column + 0.5) * side, (row + 0.5) * side, side)
    assert unlike_the_screen(printout(sheets)) == {}


def test_every_form_of_picture_is_on_the_page_as_the_screen_shows_it(page):
    assert unlike_the_screen(in_the_browser(page, NAMES, SIDE)) == {}


@pytest.mark.parametrize("name", WHEELS)
def test_a_dial_is_on_the_page_as_the_screen_shows_it(page, name, tmp_path):
    dial = dial_of(name)
    sent = Writer(
        Settings(language="en"), Media(Folders(tmp_path, tmp_path / "settings.toml"))
    ).plain(dial)["dials"]
    assert difference(in_the_browser(page, sent, DIAL_SIDE), on_the_screen(dial), blur=10) <= LIMIT


@pytest.mark.parametrize("name", WHEELS)
def test_a_printed_dial_has_the_screens_colours_on_its_slices_and_its_arrow(name):
    sheets, dial = Sheets("a4", ""), dial_of(name)
    spinner.draw_spinner(sheets, games.shipped_wheel(name, Settings()), catalogue("en"))
    paper, screen = printout(sheets), on_the_screen(dial)
    x, y = sheets.width / 2, TOP + spinner.RADIUS + 1

    def printed(at):
        return paper.getpixel((round(at[0] * PIXELS_A_MM), round(at[1] * PIXELS_A_MM)))

    def shown(angle, share):
        at = towards((DIAL_SIDE / 2, DIAL_SIDE / 2), angle, share * DIAL_SIDE / 2)
        return screen.getpixel((round(at[0]), round(at[1])))

    for begin, end in dial.slices:
        if end > begin:
            beside_the_label = begin + 0.008
            on_paper = printed(towards((x, y), beside_the_label, spinner.RADIUS * 0.95))
            assert on_paper == shown(beside_the_label, dials.SLICE_RADIUS * 0.95)
    last_arrow = x + 45 * (len(dial.hands) - 1), y + spinner.RADIUS + 15
    assert printed(last_arrow) == shown(0, 0.37)


def colours_in(*patterns):
    texts = (path.read_text(encoding="utf-8") for each in patterns for path in STATIC.glob(each))
    return set(re.findall(r"#[0-9a-f]{6}", "".join(texts)))


def test_the_pages_code_keeps_no_copy_of_the_boxs_colours():
    assert colours_in("*.js", "*.css").isdisjoint(
        [*DAY.values(), *HIGH_CONTRAST.values(), *PAINT.values()]
    )


def test_the_pages_that_show_before_the_styles_arrive_have_no_colours_of_their_own():
    assert colours_in("*.html") - colours_in("*.css") <= set(DAY.values())
