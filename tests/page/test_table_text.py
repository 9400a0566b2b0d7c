"""Every screen of a whole game can be read, with four players and long German names."""

import msgspec
import pytest

from tests.page.screen_checks import FIND_BAD_TEXT
from tests.page.served import Served
from tests.page.whole_games import views_of

SIZES = (360, 740), (740, 360), (1024, 768), (1920, 1080)
_TAKE_OVER = f"""async () => {{
    const {{ live }} = await import("/static/live.js");
    [window.show, live.onView] = [live.onView, () => {{}}];
    window.findBadText = {FIND_BAD_TEXT};
    await document.fonts.load('bold 1em "Tabletop Page"');
}}"""
_SHOW_EACH = """(views) => (window.views ??= JSON.parse(views)).flatMap((view) => {
    show(view);
    return findBadText();
})"""
_PLACES_BEFORE_AND_AFTER = """(views) => JSON.parse(views).map((view) => {
    const buttons = () => [...document.querySelectorAll(".targets button")];
    const places = () => Object.fromEntries(buttons().map((each) => {
        const { top, right, bottom, left } = each.getBoundingClientRect();
        return [each.dataset.id, [top, right, bottom, left].map(Math.round)];
    }));
    show({ ...view, targets: view.targets.map((each) => ({ ...each, ready: false })) });
    const before = places();
    const scene = { ...view.scene, caption: "Siebenschläfer ".repeat(30), badges: ["warning"] };
    show({ ...view, scene, standings: view.standings.map((each) => ({ ...each, score: 100 })) });
    return [before, places()];
})"""


@pytest.fixture(scope="module")
def link(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("box")) as box:
        yield box.links


def taken_over(phone, link):
    """Opens the table as a parent, whose tabs take some of its room, and cuts it off the box."""
    tablet = phone(link["url"])
    tablet.tap("Table", "link")
    tablet.find("Spin").wait_for()
    tablet.page.evaluate(_TAKE_OVER)
    return tablet.page


@pytest.mark.parametrize("game", ["lotti", "picnic"])
def test_no_text_is_clipped_overlapping_or_missing_at_any_size(link, phone, tmp_path, game):
    views = [view for pace in ("guided", "quick") for view in views_of(game, pace, tmp_path)]
    assert any(view["held"] for view in views)
    for view in (view for view in views if view["held"]):  # No place is called by its piece's name.
        piece = view["scene"]["caption"].partition(".")[0]
        assert piece not in [each["words"] for each in view["targets"]]
    with_stickers = [view for view in views if any(each["sticks_to"] for each in view["targets"])]
    assert {view["scene"]["body"]["type"] for view in with_stickers} == {"Map"}
    for view in views:  # A drawing takes long, and has no say in the size of anything.
        view["scene"]["body"] = {"type": "Poster", "pictures": []}
    page, sent, faults = taken_over(phone, link), msgspec.json.encode(views).decode(), set()
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        faults |= {(width, fault) for fault in page.evaluate(_SHOW_EACH, sent)}
        sent = ""
    assert not faults, "\n".join(map(str, sorted(faults)))


def test_buttons_stay_where_they_are_while_a_child_reaches_for_them(link, phone, tmp_path):
    """Neither what the box says, nor a score, nor a badge moves a button. Spin and the menu are
    in one place at every turn."""
    views = views_of("lotti", "quick", tmp_path)[:24]
    for view in views:
        view["scene"]["body"] = {"type": "Poster", "pictures": []}
    page, sent = taken_over(phone, link), msgspec.json.encode(views).decode()
    for width, height in SIZES[:3]:
        page.set_viewport_size({"width": width, "height": height})
        shown = page.evaluate(_PLACES_BEFORE_AND_AFTER, sent)
        assert [after for _, after in shown] == [before for before, _ in shown]
        turns = [before for before, _ in shown if "spin" in before]
        assert len({tuple(each["menu"]) for each in turns}) == 1
        assert len({tuple(each["spin"][1:]) for each in turns}) == 1  # It only grows upwards.


def test_the_check_finds_each_kind_of_bad_text(link, phone):
    page = taken_over(phone, link)
    for kind, style in (
        ("clipped", "font-size: 90px; white-space: nowrap"),
        ("overlapping", "margin-left: -25px"),
        ("no words", "display: none"),
    ):
        page.locator(".asides .words").evaluate("(e, style) => { e.style.cssText = style }", style)
        assert any(fault.startswith(kind) for fault in page.evaluate("findBadText()")), kind


def test_a_browser_that_is_too_old_is_told_so_in_words(link, phone):
    tablet = phone(link["table_url"])
    tablet.page.add_init_script("delete Promise.any")
    tablet.page.reload()
    tablet.sees("This browser is too old")
