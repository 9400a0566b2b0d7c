"""A tablet as the table's display, on boards that were marked on their photos."""

import re
import tomllib
from math import inf

import pytest
from playwright.sync_api import expect

from companion.commands import main
from tests.page import boards
from tests.page.screen_checks import check_text
from tests.page.served import OVER_TLS, Served, until
from tests.process.running import QUICK, history
from tools.measure import marked_tables

TABLET = 1024, 768
SETTINGS = f'game = "die"\nplayers = ["red", "blue"]\n{QUICK}'
PREFERRED = "pineapple", "later", "quick"
TO_THE_SCREEN = """([selector, x, y]) => {
    const matrix = document.querySelector(selector).getScreenCTM();
    const at = new DOMPoint(x * 100, y * 100).matrixTransform(matrix);
    return [at.x, at.y];
}"""


def tap_at(device, selector, point):
    """Taps a point of a drawing, given in shares of its width."""
    device.page.locator(selector).scroll_into_view_if_needed()
    device.taps += 1
    device.page.touchscreen.tap(*device.page.evaluate(TO_THE_SCREEN, [selector, *point]))


def mark_on_a_phone(parent, game, check):
    parent.tap("Settings", "link")
    links = parent.page.get_by_role("link", name="Our own board")
    if game == "lotti":
        link, photo, marks = links.nth(0), boards.lotti_photo(), boards.LOTTI
    else:
        link, photo, marks = links.nth(1), boards.picnic_photo(), boards.PICNIC
    link.tap()
    parent.taps = 0
    parent.pick("Take or choose a photo", {"IMG_2.jpg": photo})
    expect(parent.page.locator(".marks > image")).to_have_attribute("href", re.compile("media"))
    if game == "lotti":
        parent.tap("Start again")  # The box has proposed a track, and this one is marked by hand.
        parent.tap("Yes")
    for step, points in marks.items():
        for point in points:
            tap_at(parent, ".marks", point)
        if step in ("track", "holes"):
            parent.tap("Next")
    check(parent, f"marked-{game}")
    parent.tap("Save and play")
    parent.sees("Who starts")


def layout_of(box, game):
    (path,) = box.data.glob(f"our-{game}-*.toml")
    return tomllib.loads(path.read_text())


class Player:
    """Answers each question once the tablet shows it."""

    def __init__(self, tablet):
        self.tablet, self.page = tablet, tablet.page

    def question(self):
        expect(self.page.locator(".targets button").first).to_be_visible()
        return self.page.locator(".targets button").first.element_handle()

    def play(self, box, answer, spins=inf):
        """Plays to the end of the game, or for so many spins."""
        while self.question() and not box.all("over", "t") and len(box.all("spin", "t")) < spins:
            asked = self.question()
            answer()
            asked.wait_for_element_state("hidden")

    def choices(self):
        return self.page.eval_on_selector_all(
            ".choices button", "all => all.map((each) => each.dataset.id)"
        )

    def tap_the_first(self):
        """Taps the first choice, or else Spin. A pineapple comes first, or Picnic has no end."""
        ids = self.choices()
        wanted = next((each for each in PREFERRED if each in ids), [*ids, "spin"][0])
        self.page.locator(f'[data-id="{wanted}"]').tap()

    def usual(self):
        """Returns the button that a bare press of a switch would choose."""
        spin = self.page.locator(".targets .spin")
        return spin if spin.count() else self.page.locator(".targets [aria-current]")


@pytest.mark.parametrize("game", ["lotti", "picnic"])
def test_a_board_is_marked_on_a_phone_and_played_to_a_winner_on_a_tablet_across_a_restart(
    tmp_path, phone, check, game
):
    with Served(tmp_path, "--seed", 7, settings=SETTINGS, page=OVER_TLS) as box:
        parent = phone(box.links["url"])
        mark_on_a_phone(parent, game, check)
        parent.page.close()
        layout, tablet = layout_of(box, game), phone(box.links["table_url"], size=TABLET)
        player, tapped = Player(tablet), []

        def tell_the_move():
            """Taps the first move or answer: three times on the map, and else on its button."""
            check_text(tablet, game)
            ids = player.choices()
            hops = [each for each in ids if re.fullmatch(r"(red|blue)-\d+-\d+", each)]
            ends = [int(hop.split("-")[2]) for hop in hops]
            if len(box.all("spin", "result")) == 1:
                check(tablet, f"tablet-{game}")
            is_plain = len(set(ends)) == 2 and ends[0] not in (0, 19, *layout["holes"])
            if is_plain and len(tapped) < 3:
                tapped.append((len(history(tmp_path)), ends[0]))
                tap_at(tablet, ".map", layout["spots"][ends[0]])
            else:
                player.tap_the_first()

        player.play(box, tell_the_move, spins=2)
        assert box.settings()["referee"]["pace"] == "quick"
    tablet.sees("out of reach")
    old = player.question()
    with Served(tmp_path, "--seed", 8, page=None) as box:
        expect(tablet.page.locator("#offline")).to_be_empty()
        old.wait_for_element_state("hidden")
        player.play(box, tell_the_move)
    for before, space in tapped:
        assert any(space in p["rabbits"] for p in history(tmp_path)[before]["position"]["players"])
    assert history(tmp_path)[-1]["event"] == "over"
    if game == "lotti":
        assert (layout["finish"], layout["holes"]) == (19, [4, 8, 12, 16])
        assert layout["bridges"] == [[2, 14], [6, 17]]
        assert len(tapped) == 3
    else:
        assert parent.taps <= 25
        assert box.all("position", "table")[-1]["tiles"] == layout["tiles"]


def dwell(player):
    player.page.mouse.move(100, 300)
    player.usual().hover()


def test_a_gaze_on_a_tablet_spins_once_for_each_look(tmp_path, phone, check):
    with Served(tmp_path, settings=f'{SETTINGS}mode = "dwell"\ndwell_seconds = 0.3') as box:
        player = Player(phone(box.links["table_url"], size=TABLET))
        for spins in (1, 2):
            player.question()
            dwell(player)
            box.next("spin")
            player.page.wait_for_timeout(700)
            assert len(box.all("spin", "result")) == spins
        player.tablet.find("Menu.").hover()
        expect(player.page.locator(".targets button")).to_have_count(6)
        check(player.tablet, "dwell")


@pytest.mark.real_time
@pytest.mark.parametrize("game", ["lotti", "picnic"])
def test_a_whole_game_by_dwell_alone(tmp_path, phone, game):
    with Served(
        tmp_path, "--seed", 7, settings=f'{SETTINGS}mode = "dwell"\ndwell_seconds = 0.3'
    ) as box:
        boards.mark(box.client("parent"), game)
        box.next("choices")
        player = Player(phone(box.links["table_url"], size=TABLET))
        player.play(box, lambda: dwell(player))
    assert history(tmp_path)[-1]["event"] == "over"


def test_dragging_a_rabbit_on_the_photo_fixes_the_board(tmp_path, phone):
    with Served(tmp_path, settings=f'{SETTINGS}[referee]\npace = "guided"') as box:
        boards.mark(box.client("parent"), "lotti")
        box.choose("red", "hole-4", "hole-12", "site-0")
        tablet, spots = phone(box.links["table_url"], size=TABLET), layout_of(box, "lotti")["spots"]
        expect(tablet.page.locator(".map image[href$='.jpg']")).to_have_count(1)
        start, end = (tablet.page.evaluate(TO_THE_SCREEN, [".map", *spots[n]]) for n in (4, 16))
        tablet.page.mouse.move(*start)
        tablet.page.mouse.down()
        tablet.page.mouse.move(*end, steps=3)
        tablet.page.mouse.up()
        until(lambda: box.all("position", "position")[-1]["planks"] == [12, 16])


def test_marks_that_make_no_layout_are_named_and_the_old_one_stays(box, parent):
    boards.mark(parent, "lotti")
    before, track = box.files(), boards.TRACK
    photo = parent.ask("POST", "uploads/photo", boards.lotti_photo())
    for game, change, medium, reason in (
        ("lotti", {}, "", "photo"),
        ("lotti", {"bridges": track[1:4]}, photo, "count"),
        ("lotti", {"holes": [track[0], track[2]]}, photo, "ends"),
        ("lotti", {"bridges": [track[n] for n in (1, 3, 3, 1)]}, photo, "bridge"),
        ("picnic", {"garden": boards.PICNIC["garden"][:3]}, "", "count"),
        ("picnic", {"garden": boards.PICNIC["forest"]}, "", "same_spot"),
        ("picnic", {"string": [track[0], track[0]]}, "", "string"),
    ):
        marks = (boards.LOTTI if game == "lotti" else boards.PICNIC) | change
        sent = {"marks": marks, "height": 0.75, "photo": medium}
        assert parent.refusal("POST", f"layouts/{game}", sent) == (422, f"marks_{reason}")
    assert box.files() == before


def test_a_board_whose_photo_has_gone_is_named_and_still_played(box, parent, capsys):
    boards.mark(parent, "lotti")
    box.next("reloaded")
    (photo,) = (box.data / "boards").iterdir()
    photo.unlink()
    assert main(["check", str(box.data / "settings.toml"), "--data", str(box.data)]) == 2
    assert photo.name in capsys.readouterr().err
    parent.change(["lotti", "may_pass"], True)
    box.play(box.press, until="position")
    assert box.all("position", "board")[-1]["finish"] == 19
    assert until(lambda: parent.ask("GET", "checkup")["mistakes"])[0]["about"] == "layout"


def test_under_1_in_100_verdicts_is_wrong_on_a_photo_that_is_tilted_by_25_degrees():
    counts = marked_tables.verdicts(60, 25, 25)
    assert 0 < counts["wrong yes"] + counts["wrong no"] < counts.total() / 100
    assert counts["try"] < counts.total() / 3
