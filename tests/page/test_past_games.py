"""What the page tells of the games that were played."""

from tests.page.served import Served, until
from tests.process.running import QUICK

SETTINGS = f"""game = "die"
play = "turns"
players = ["red", "blue"]
{QUICK}
[people.owl]
name = "Tawny"
colour = "red"
"""


def test_past_games_come_latest_first_with_their_winners_and_spins(tmp_path):
    with Served(tmp_path, settings=SETTINGS) as box:
        for spins, winner in ((3, "red"), (2, "blue")):
            for _ in range(spins):
                box.play(box.press, until="spin")
            box.next("turn")
            box.press("back")
            box.choose("someone-won", winner)
            box.next("over")
        parent = box.client("parent")
        until(lambda: len(parent.ask("GET", "games")["finished"]) == 2)
        past = parent.ask("GET", "games")
    assert [(game["game"], game["winners"], game["spins"]) for game in past["finished"]] == [
        ("One die", [{"colour": "blue", "name": "Blue"}], 2),
        ("One die", [{"colour": "red", "name": "Tawny"}], 3),
    ]
    (chart,) = past["audits"]
    assert (chart["name"], chart["spins"], chart["verdict"]) == ("One die", 5, "too_few")
    assert sum(count for _, count, _ in chart["rows"]) == 5


def test_a_win_stays_the_winners_when_they_are_deleted_and_another_has_their_colour(tmp_path):
    def winners():
        return [each["name"] for game in finished() for each in game["winners"]]

    def finished():
        return parent.ask("GET", "games")["finished"]

    with Served(tmp_path, settings=SETTINGS) as box:
        box.play(box.press, until="spin")
        box.next("turn")
        box.press("back")
        box.choose("someone-won", "red")
        parent = box.client("parent")
        assert until(winners) == ["Tawny"]
        parent.ask("DELETE", "people/owl")
        parent.ask("POST", "people", {"name": "Vixen", "colour": "red"})
        assert winners() == ["Tawny"]
        (item,) = parent.ask("GET", "deleted")
        parent.ask("DELETE", f"deleted/{item['id']}")
        assert winners() == ["Red"]
