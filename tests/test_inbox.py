import threading

import pytest

from companion.inbox import Inbox
from companion.protocol.device_events import Quit, Turn


@pytest.mark.timeout(20)
def test_a_wait_ends_though_its_time_is_up_as_it_begins():
    inbox = Inbox()
    for _ in range(200):
        inbox.put(Quit())
        assert inbox.take() == [Quit()]
        inbox.wait(0.000001)
        assert inbox.take() == []


@pytest.mark.timeout(20)
def test_no_event_from_other_threads_is_slept_through_or_out_of_order():
    inbox, taken = Inbox(), []

    def turn(clicks):
        for number in range(2000):
            inbox.put(Turn(clicks, number))

    for clicks in (1, -1):
        threading.Thread(target=turn, args=(clicks,)).start()
    while len(taken) < 4000:
        inbox.wait(None)
        some = inbox.take(3)
        assert len(some) <= 3
        taken += some
    for clicks in (1, -1):
        assert [each.at for each in taken if each.clicks == clicks] == list(range(2000))
