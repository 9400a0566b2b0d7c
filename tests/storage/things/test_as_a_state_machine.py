"""A short run of `machine.py`, which says how to make a long one."""

from collections import Counter

from tests.storage.things.machine import Machine


def test_two_boxes_hold_what_the_plain_model_says_after_every_step(tmp_path):
    done = Counter()
    for seed in range(3):
        machine = Machine(tmp_path / str(seed), seed)
        done += machine.run(90)
    assert {action.__name__ for action in machine.actions} <= set(done)
