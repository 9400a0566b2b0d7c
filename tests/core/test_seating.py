"""Who plays, after each kind of change."""

import pytest

from companion.core.seating import changes_to_seat, in_order, seated, seating_of
from companion.core.settings import Person, Settings

TWO = {"red": "owl", "yellow": "fox"}


def listed(seating):
    return " ".join(f"{colour}:{who}" for colour, who in seating.items())


@pytest.mark.parametrize(
    ("before", "who", "colour", "after"),
    [
        (TWO, "fox", "none", "red:owl yellow:"),
        ({"red": "owl", "yellow": ""}, "box", "blue", "red:owl blue:box"),
        (TWO, "hare", "blue", "red:owl yellow:fox blue:hare"),
        (TWO, "hare", "red", "red:hare yellow:fox green:owl"),
        (TWO, "owl", "yellow", "red:fox yellow:owl"),
        (TWO, "owl", "blue", "blue:owl yellow:fox"),
        (TWO | {"blue": "hare"}, "fox", "none", "red:owl blue:hare"),
        (TWO | {"blue": ""}, "owl", "blue", "yellow:fox blue:owl"),
    ],
)
def test_seating_somebody_drops_nobody_else(before, who, colour, after):
    assert listed(seated(before, who, colour)) == after


def test_a_new_order_keeps_each_person_even_if_their_colour_is_exchanged():
    assert listed(in_order(TWO, ["yellow", "red"])) == "yellow:fox red:owl"
    assert listed(in_order(TWO, ["red", "pink"])) == "red:owl pink:fox"


def test_somebody_whose_colour_is_not_among_the_players_is_not_playing():
    people = {"owl": Person(colour="red"), "fox": Person(colour="pink")}
    settings = Settings(players=("blue", "red"), people=people)
    assert listed(seating_of(settings)) == "blue: red:owl"
    assert changes_to_seat(settings, seating_of(settings)) == {("people", "fox", "colour"): "none"}
