"""Ticks from a parent's phone leave sectors out for the day."""

from companion.protocol.device_events import AbsenceMarked
from tools.simulation.simulator import Table


def test_a_tick_waits_for_the_spin_and_then_outlasts_a_restart():
    table = Table(game="colour-cards")
    table.tap()
    table.wait(0.3)
    for sector in (0, 1):
        table.send(AbsenceMarked(sector, True))
    assert table.box.left_out == ()
    table.settle()
    assert (len(table.events("spin")), table.box.left_out) == (1, (0, 1))
    table.send(AbsenceMarked(0, False))
    table.restart()
    assert table.box.left_out == (1,)


def test_a_games_own_wheel_leaves_nothing_out():
    table = Table(game="lotti")
    table.send(AbsenceMarked(0, True))
    assert table.box.left_out is None
    assert "round" not in [record.kind for record in table.journal]
