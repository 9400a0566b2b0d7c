"""What a slow Pi must still manage to say."""

from companion.protocol.effects import Prepare
from tools.simulation.simulator import Table


def test_the_wheels_results_are_the_first_speech_to_be_made_in_a_new_language():
    table = Table(game="lotti", language="de")
    [first] = [effect for effect in table.effects if isinstance(effect, Prepare)]
    assert {"Zwei!", "Hüpf zwei Felder vor."} <= {line.text for line in first.lines}


def test_quick_presses_put_off_the_word_that_nothing_is_saved_but_do_not_lose_it():
    table = Table(game="lotti", spin={"seconds": 0})
    table.disk_works = False
    for _ in range(5):
        table.tap()
        table.wait(0.7)
    assert table.heard().count("not saving") == 1
