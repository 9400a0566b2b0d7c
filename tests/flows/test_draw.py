import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion import games
from companion.core.chance import Round, source_of_chance
from companion.core.settings import Settings
from companion.engine.spinning import landing
from companion.protocol.device_events import Tick
from companion.protocol.dialogue import Push
from companion.protocol.effects import PlayTune
from companion.protocol.scene import Dial
from tools.screens.small import own_wheel
from tools.simulation.simulator import Table

EVEN_WHEELS = "die", "dice", "colours", "yes-no", "who-starts", "fruit", "one-to-ten"


def weighted(weights):
    return own_wheel("Test", [str(n) for n in range(len(weights))]).weighted(weights)


def every_integer_through(wheel):
    asked, whole = [], Round(wheel.odds)
    whole.spin(lambda n: asked.append(n) or 0)
    return Counter(whole.spin(lambda _, n=n: n).sectors[0] for n in range(asked[0]))


@pytest.mark.parametrize("name", (*games.GAME_IDS, *EVEN_WHEELS))
def test_each_sector_of_a_shipped_wheel_owns_exactly_one_integer(name):
    wheel = games.shipped_wheel(name, Settings())
    assert every_integer_through(wheel) == dict.fromkeys(range(len(wheel.sectors)), 1)


@pytest.mark.parametrize(
    "weights", [[1] * 3, [1] * 6, [1] * 7, [1] * 100, [3, 0, 1, 250], [0, 2, 1]]
)
def test_each_sector_owns_as_many_integers_as_its_weight(weights):
    assert every_integer_through(weighted(weights)) == {i: w for i, w in enumerate(weights) if w}


def test_draws_come_from_the_operating_system_unless_seeded():
    assert isinstance(source_of_chance(None).__self__, random.SystemRandom)
    assert source_of_chance(0)(10**9) == source_of_chance(0)(10**9)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.integers(1, 10**6), min_size=2, max_size=200),
    st.sampled_from([-1, 1]),
    st.floats(0, 1),
    st.randoms(),
)
def test_the_arrow_stops_well_inside_the_drawn_sector(weights, direction, start, chance):
    wheel = weighted(weights)
    index = chance.randrange(len(weights))
    dial = Dial(wheel.faces, tuple(wheel.slices()), wheel.hands, (start,))
    (angle,) = landing(dial, wheel.sectors[index], Push(direction), chance.randrange)
    begin, end = dial.slices[index]
    assert 0.24 < (angle % 1 - begin) / (end - begin) < 0.76
    assert (angle - start) * direction >= 2


@pytest.mark.parametrize("game", ["lotti", "picnic"])
@pytest.mark.parametrize("frame_seconds", [0.02, 0.37, 5])
def test_at_any_frame_rate_the_last_frame_of_the_arrow_shows_the_announced_result(
    game, frame_seconds
):
    for seed in range(8):
        table = Table(seed, game=game)
        table.tap()
        while isinstance(table.scene.body, Dial):
            dial = table.scene.body
            table.now += frame_seconds
            table.send(Tick())
            table.wait(0)
        pointed = [
            next(
                face for face, (a, b) in zip(dial.faces, dial.slices, strict=True) if a < x % 1 < b
            )
            for x in dial.angles
        ]
        assert [face.name for face in pointed] == [face.name for face in table.scene.body.faces]


def test_ticks_follow_the_arrow_and_slow_down_with_it():
    table, ticks = Table(game="lotti"), []
    table.on_change = lambda: ticks.extend(
        table.now for e in _drain(table) if e == PlayTune("tick")
    )
    table.press()
    assert len(ticks) > 8
    assert ticks[-1] - ticks[-2] > 2 * (ticks[1] - ticks[0])


def _drain(table):
    effects, table.effects = table.effects, []
    return effects
