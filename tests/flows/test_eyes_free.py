import pytest

from tests.flows.listener import REACTION_SECONDS, Listener
from tools.simulation.simulator import Table


@pytest.mark.parametrize("game", ["lotti", "picnic"])
@pytest.mark.parametrize("language", ["en", "de", "fr"])
def test_one_switch_and_no_sight_get_from_power_on_to_the_winner_with_an_undo(language, game):
    table, player = Table(knob_seen=False, input={"mode": "auto-scan"}), Listener(language, game)
    said = []

    def listen():
        said.extend(table.events("say", "text"))
        table.reports.clear()
        return said

    while not player.winner:
        assert table.wait(120, listen), "the box fell silent"
        assert player.presses < 1500
        if player.hears(said.pop(0)):
            table.wait(REACTION_SECONDS)
            for missed in listen():
                if not player.wishes:
                    player.hears(missed)
            said.clear()
            table.tap("jack1")
            player.pressed()
    assert player.undid
    assert player.winner in table.last["over"]["winners"]
    assert "undo" in [record.kind for record in table.journal]
