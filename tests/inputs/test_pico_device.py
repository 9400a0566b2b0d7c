"""The real Pico device and pyserial, with the test at the far end of pseudo-terminals."""

import os
import select
import termios
import threading
import time
import tty
from types import SimpleNamespace

import pytest
import serial
from serial.tools import list_ports

from companion.inputs import pico, pico_ports
from companion.protocol.device_events import SerialLink, Unplugged
from companion.protocol.effects import Lamp
from tests.inputs.posted import PATIENCE, Posted, wait_until

GONE = [Unplugged("pico"), SerialLink(False)]


class FarEnd:
    def __init__(self, link, usb_id):
        self.master, self.slave = os.openpty()
        tty.setraw(self.slave)
        self.link = link
        self.info = SimpleNamespace(device=str(link), vid=usb_id[0], pid=usb_id[1])
        self.received = b""
        self._seen = 0

    def expect(self, line):
        until = time.monotonic() + PATIENCE
        while (place := self.received.find(line, self._seen)) < 0:
            assert time.monotonic() < until, f"no {line}, only {self.received[-40:]}"
            assert select.select([self.master], [], [], PATIENCE)[0], f"no {line}"
            self.received += os.read(self.master, 4096)
        self._seen = place + len(line)

    def say(self, data):
        os.write(self.master, data)

    def greet(self):
        self.expect(b"HELLO 1\n")
        self.say(b"HELLO companion 1\r\n")


class Desk:
    def __init__(self, dev):
        self.dev, self.ends, self.devices = dev, [], []
        self.posted = Posted()
        self.listings = 0

    def comports(self):
        self.listings += 1
        return [end.info for end in self.ends]

    def plug(self, name="ttyACM0", usb_id=(0x2E8A, 0x0005)):
        end = FarEnd(self.dev / name, usb_id)
        self.ends.append(end)
        end.link.unlink(missing_ok=True)
        end.link.symlink_to(os.ttyname(end.slave))
        return end

    def unplug(self, end):
        self.ends.remove(end)
        end.link.unlink(missing_ok=True)
        os.close(end.master)
        os.close(end.slave)

    def start(self, name=None):
        self.devices.append(pico.Pico(name and str(self.dev / name)))
        self.devices[-1].start(self.posted.put)
        return self.devices[-1]

    def connect(self, name="ttyACM0"):
        end = self.plug(name)
        end.greet()
        assert self.posted.take(1) == [SerialLink(True)]
        return end


@pytest.fixture
def desk(tmp_path, monkeypatch):
    desk = Desk(tmp_path)
    monkeypatch.setattr(pico_ports, "DEV", tmp_path)
    monkeypatch.setattr(list_ports, "comports", desk.comports)
    yield desk
    for device in desk.devices:
        device.close()
    wait_until(lambda: all(thread.name != "pico" for thread in threading.enumerate()))
    for end in list(desk.ends):
        desk.unplug(end)


def test_hello_is_repeated_until_answered_and_only_then_do_presses_count(desk):
    end = desk.plug()
    desk.start("ttyACM0")
    end.expect(b"HELLO 1\n")
    end.say(b"DOWN back\n\xff\xfe>>> ")
    end.expect(b"HELLO 1\n")
    end.say(b"\nHELLO companion 1\nDOWN button\nUP button\nTURN -3\n")
    assert desk.posted.take(4) == [SerialLink(True), "DOWN button", "UP button", "TURN -3"]


def test_what_the_first_firmware_kept_from_before_the_port_opened_is_no_press(desk, monkeypatch):
    end = desk.plug()

    def deliver_backlog(seconds):
        end.say(b"HELLO companion 1\nDOWN button\nUP button\nTURN 9\n")
        assert select.select([end.slave], [], [], PATIENCE)[0]

    clock = SimpleNamespace(monotonic=time.monotonic, sleep=deliver_backlog)
    monkeypatch.setattr(pico_ports, "time", clock)
    desk.start()
    end.greet()
    end.say(b"TURN 1\n")
    assert desk.posted.take(2) == [SerialLink(True), "TURN 1"]


def test_pulled_out_with_its_button_down_it_lets_go_and_returns_under_another_name(desk, caplog):
    desk.start().apply(Lamp(True), 0)
    end = desk.connect("ttyACM0")
    end.say(b"DOWN button\n")
    assert desk.posted.take(1) == ["DOWN button"]
    desk.unplug(end)
    assert desk.posted.take(2) == GONE
    end = desk.connect("ttyACM1")
    end.expect(b"LAMP on\n")
    end.say(b"DOWN button\n")
    assert desk.posted.take(1) == ["DOWN button"]
    assert caplog.messages == []


def test_a_named_link_may_come_and_go_with_one_line_each_time(desk, caplog):
    desk.start("remote")
    for outage in (1, 2):
        wait_until(lambda outage=outage: len(caplog.messages) == outage)
        end = desk.connect("remote")
        assert len(caplog.messages) == outage
        desk.unplug(end)
        assert desk.posted.take(2) == GONE
    assert "remote is not there" in caplog.messages[0]


def test_a_link_that_is_pointed_elsewhere_is_followed(desk):
    desk.start("remote")
    desk.plug("remote").expect(b"HELLO 1\n")
    desk.connect("remote")
    desk.plug("remote").greet()
    assert desk.posted.take(3) == [*GONE, SerialLink(True)]


def test_only_the_pico_that_answers_is_used_and_other_ports_are_not_touched(desk):
    modem = desk.plug("ttyACM0", usb_id=(0x1234, 0x0005))
    other_pico = desk.plug("ttyACM1")
    desk.start()
    other_pico.expect(b"HELLO 1\n")
    other_pico.say(b"DOWN back\n")
    desk.connect("ttyACM2").say(b"TURN 1\n")
    assert desk.posted.take(1) == ["TURN 1"]
    assert select.select([modem.master], [], [], 0)[0] == []


def test_the_lamp_follows_the_box_is_told_again_after_a_restart_and_goes_out(desk):
    device = desk.start("ttyACM0")
    end = desk.connect()
    end.expect(b"LAMP off\n")
    device.apply(Lamp(True), 0)
    end.expect(b"LAMP on\n")
    end.say(b"HELLO companion 1\n")
    end.expect(b"LAMP on\n")
    device.close()
    end.expect(b"LAMP off\n")
    # Nothing else is ever sent, so no byte can stop main.py.
    assert set(end.received.splitlines()) <= {b"HELLO 1", b"LAMP on", b"LAMP off", b""}


def test_a_pico_that_does_not_read_holds_up_neither_the_loop_nor_its_presses(desk):
    device = desk.start("ttyACM0")
    end = desk.connect()
    end.expect(b"LAMP off\n")
    termios.tcflow(end.slave, termios.TCOOFF)
    for n in range(5001):
        device.apply(Lamp(n % 2 == 0), 0)
    for _ in range(2):
        end.say(b"TURN 1\n")
        assert desk.posted.take(1) == ["TURN 1"]
    termios.tcflow(end.slave, termios.TCOON)
    end.expect(b"LAMP on\n")


def test_a_port_that_appears_just_as_it_is_opened_does_not_seem_replaced(desk, monkeypatch):
    def plug_and_open(*arguments, open_port=serial.Serial, **more):
        desk.plug()
        return open_port(*arguments, **more)

    monkeypatch.setattr(serial, "Serial", plug_and_open)
    link = pico_ports.Link(str(desk.dev / "ttyACM0"))
    assert not link.replaced()
    link.close()


def test_a_quiet_line_is_not_a_lost_pico(desk, monkeypatch):
    monkeypatch.setattr(pico, "IDLE_SECONDS", 0.001)
    desk.start("ttyACM0")
    end = desk.connect()
    threading.Event().wait(0.3)
    end.say(b"TURN 1\n")
    assert desk.posted.take(1) == ["TURN 1"]


def test_a_pico_without_the_firmware_is_one_line(desk, monkeypatch, caplog):
    monkeypatch.setattr(pico, "PATIENCE_SECONDS", 0)
    end = desk.plug()
    desk.start()
    for _ in range(4):
        end.expect(b"HELLO 1\n")
    (line,) = caplog.messages
    assert "copy the firmware" in line


def test_pyserial_is_asked_for_ports_only_when_dev_has_changed(desk):
    search = pico_ports.Search(None)
    assert (search.round(), desk.listings) == (None, 0)
    desk.plug(usb_id=(0x1234, 0x5678))
    assert (search.round(), search.round(), desk.listings) == (None, None, 1)


def test_the_doctor_finds_a_pico_that_answers(desk):
    end = desk.plug()
    threading.Thread(target=end.greet).start()
    assert pico_ports.find_pico(seconds=PATIENCE) == (str(end.link), {})


def test_the_doctor_learns_what_is_wrong(desk):
    assert pico_ports.find_pico() == (None, {})
    plain_file = desk.dev / "notes.txt"
    plain_file.write_text("kept")
    assert "no working serial port" in pico_ports.find_pico(str(plain_file))[1][str(plain_file)]
    assert plain_file.read_text() == "kept"
    port = str(desk.plug("ttyACM0").link)
    assert pico_ports.find_pico(seconds=0) == (None, {port: pico_ports.SILENT})
    desk.start("remote")
    port = str(desk.connect("remote").link)
    assert pico_ports.find_pico(port) == (None, {port: "is in use by another program"})
