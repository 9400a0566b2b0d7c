"""The real UsbSwitches, over a stand-in for evdev whose devices are pipes."""

import errno
import os
import sys
import threading
from types import SimpleNamespace

import pytest

from companion.inputs import usb_codes, usb_switches
from companion.protocol.device_events import PointerMoved, Unplugged
from tests.inputs.posted import Posted, wait_until

KEY_NAMES = {
    1: "KEY_ESC", 2: "KEY_1", 3: "KEY_2", 15: "KEY_TAB", 28: "KEY_ENTER", 29: "KEY_LEFTCTRL",
    30: "KEY_A", 56: "KEY_LEFTALT", 57: "KEY_SPACE", 60: "KEY_F2", 63: "KEY_F5", 79: "KEY_KP1",
    96: "KEY_KPENTER", 103: "KEY_UP", 105: "KEY_LEFT", 106: "KEY_RIGHT", 108: "KEY_DOWN",
    113: ["KEY_MIN_INTERESTING", "KEY_MUTE"], 115: "KEY_VOLUMEUP", 116: "KEY_POWER",
}  # fmt: skip
SYN, KEY, REL, ABS = range(4)
USB, HOST, CEC = 0x03, 0x19, 0x1E
CTRL, ALT, F2, SPACE = 29, 56, 60, 57


class Gadget:
    def __init__(self, keys, bus):
        self.keys, self.info = list(keys), SimpleNamespace(bustype=bus)
        self.fd, self._writer = os.pipe()
        self._pending = []
        self.grabbed = False
        self.refusals, self.axes, self.properties = [], [], []

    def capabilities(self):
        return {KEY: self.keys, ABS: self.axes}

    def input_props(self):
        return self.properties

    def grab(self):
        if self.refusals:
            raise self.refusals.pop()
        self.grabbed = True

    def close(self):
        self.grabbed = False

    def read(self):
        os.read(self.fd, 1)
        if (codes := self._pending.pop(0)) is None:
            raise OSError(errno.ENODEV, "No such device")
        yield SimpleNamespace(type=codes[0], code=codes[1], value=codes[2])

    def send(self, *events):
        self._pending += events
        os.write(self._writer, b"x" * len(events))


class Hub:
    def __init__(self, folder):
        self.folder, self.gadgets, self.opened = folder, {}, []
        self.posted = Posted()
        self.device = usb_switches.UsbSwitches()
        self.scans = 0

    def open(self, path):
        self.opened.append(path)
        return self.gadgets[path]

    def plug(self, name="event0", keys=KEY_NAMES, bus=USB, refusals=()):
        gadget = self.gadgets[str(self.folder / name)] = Gadget(keys, bus)
        gadget.refusals += refusals
        (self.folder / "sys" / name / "device/id").mkdir(parents=True, exist_ok=True)
        (self.folder / "sys" / name / "device/id/bustype").write_text(f"{bus:04x}\n")
        (self.folder / name).touch()
        return gadget

    def start(self):
        self.device.start(self.posted.put)

    def wait_for_scans(self):
        enough = self.scans + 8
        wait_until(lambda: self.scans > enough)


def running():
    return any(thread.name == "usb-switches" for thread in threading.enumerate())


@pytest.fixture
def hub(tmp_path, monkeypatch):
    hub, nodes = Hub(tmp_path), usb_switches.nodes

    def counted(*place):
        hub.scans += 1
        return nodes(*place)

    evdev = SimpleNamespace(InputDevice=hub.open, ecodes=SimpleNamespace(KEY=KEY_NAMES))
    monkeypatch.setitem(sys.modules, "evdev", evdev)
    monkeypatch.setattr(usb_switches, "DEV_INPUT", tmp_path)
    monkeypatch.setattr(usb_switches, "SYS_INPUT", tmp_path / "sys")
    monkeypatch.setattr(usb_switches, "SCAN_SECONDS", 0.005)
    monkeypatch.setattr(usb_switches, "nodes", counted)
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    yield hub
    hub.device.close()
    wait_until(lambda: not running())
    assert not any(gadget.grabbed for gadget in hub.gadgets.values())


def key(code, *values):
    return [(KEY, code, value) for value in values]


@pytest.mark.parametrize(
    ("code", "name"),
    [
        (57, "key:space"), (28, "key:enter"), (96, "key:enter"), (2, "key:1"), (79, "key:1"),
        (3, "key:2"), (15, "key:tab"), (1, "key:escape"), (63, "key:f5"), (30, "key:a"),
        (113, "key:mute"), (0x110, "mouse:left"), (0x111, "mouse:right"), (0x112, "mouse:middle"),
        (0x130, "joy:0"), (0x133, "joy:1"),
    ],
)  # fmt: skip
def test_a_held_key_is_one_press_under_its_name(hub, code, name):
    gadget = hub.plug(keys=[*KEY_NAMES, 0x110, 0x111, 0x112, 0x130, 0x133])
    hub.start()
    gadget.send(*key(code, 1, 2, 2, 0))
    assert hub.posted.take(2) == [f"DOWN {name}", f"UP {name}"]
    assert gadget.grabbed


def test_arrows_wheel_and_hat_turn_and_movement_does_not(hub):
    gadget = hub.plug()
    hub.start()
    gadget.send(*key(106, 1, 2, 0), *key(108, 1, 0), *key(105, 1, 0), *key(103, 1, 0))
    assert hub.posted.take(5) == ["TURN 1"] * 3 + ["TURN -1"] * 2
    gadget.send((REL, 0, 5), (ABS, 0, 200), (SYN, 0, 0), (REL, 11, 240), (REL, 8, 2), (REL, 8, -1))
    assert hub.posted.take(2) == ["TURN -2", "TURN 1"]
    gadget.send((ABS, 0x10, 1), (ABS, 0x10, 0), (ABS, 0x11, -1))
    assert hub.posted.take(2) == ["TURN 1", "TURN -1"]


def test_a_key_that_is_down_at_the_start_is_no_press_until_it_has_been_up(hub):
    hub.plug().send(*key(106, 2, 0), *key(SPACE, 2, 2, 0, 1))
    hub.start()
    assert hub.posted.take(1) == ["DOWN key:space"]


def test_a_switch_may_come_late_go_while_held_and_come_back(hub):
    hub.start()
    hub.wait_for_scans()
    for _ in range(2):
        gadget = hub.plug()
        gadget.send(*key(SPACE, 1))
        assert hub.posted.take(1) == ["DOWN key:space"]
        (hub.folder / "event0").unlink()
        gadget.send(None)
        assert hub.posted.take(1) == [Unplugged("usb:event0")]


def test_lost_events_leave_no_key_stuck(hub):
    hub.plug().send(*key(SPACE, 1), (SYN, 3, 0), *key(SPACE, 1))
    hub.start()
    assert hub.posted.take(3) == ["DOWN key:space", Unplugged("usb:event0"), "DOWN key:space"]


def test_power_buttons_hdmi_and_a_speakers_volume_keys_are_left_alone(hub):
    others = [
        hub.plug("event0", [116], HOST),
        hub.plug("event1", KEY_NAMES, CEC),
        hub.plug("event2", [113, 115], USB),
        hub.plug("event3", [116], USB),
    ]
    hub.start()
    hub.wait_for_scans()
    assert not any(gadget.grabbed for gadget in others)
    assert sorted(path[-1] for path in hub.opened) == ["2", "3"]


def test_a_parent_gets_the_keyboard_back_and_the_childs_switch_stays(hub):
    keyboard, switch = hub.plug("event0"), hub.plug("event1")
    hub.start()
    keyboard.send(*key(CTRL, 1), *key(ALT, 1), *key(F2, 1))
    assert hub.posted.take(3)[2] == Unplugged("usb:event0")
    hub.wait_for_scans()
    assert (keyboard.grabbed, switch.grabbed) == (False, True)


def test_a_flat_hand_does_not_reach_the_console(hub):
    hub.plug().send(*key(CTRL, 1), *key(SPACE, 1), *key(ALT, 1), *key(F2, 1))
    hub.start()
    assert hub.posted.take(4)[3] == "DOWN key:f2"


@pytest.mark.parametrize("variable", ["DISPLAY", "WAYLAND_DISPLAY"])
def test_a_desktops_keyboard_is_never_taken(hub, monkeypatch, variable):
    monkeypatch.setenv(variable, "desktop")
    hub.start()
    assert not running()


@pytest.mark.parametrize(("refusals", "lines"), [(1, 0), (9, 1)])
def test_a_refusal_is_tried_again_and_is_one_line_if_it_lasts(hub, caplog, refusals, lines):
    hub.plug(refusals=[PermissionError()] * refusals).send(*key(SPACE, 1))
    hub.start()
    assert hub.posted.take(1) == ["DOWN key:space"]
    assert ["group input" in line for line in caplog.messages] == [True] * lines


def test_missing_evdev_is_one_line_and_only_once_it_is_needed(hub, monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "evdev", None)
    hub.plug("event0", bus=CEC)
    hub.start()
    hub.wait_for_scans()
    assert caplog.messages == []
    hub.plug("event1")
    hub.plug("event2")
    hub.wait_for_scans()
    (line,) = caplog.messages
    assert "apt install python3-evdev" in line


def test_the_codes_are_the_kernels():
    real = pytest.importorskip("evdev.ecodes", reason="evdev is absent")
    names = usb_codes.switch_names([*KEY_NAMES, real.BTN_TRIGGER, real.BTN_THUMB], real.KEY)
    assert usb_codes.switch_names(KEY_NAMES, KEY_NAMES).items() <= names.items()
    assert [names[real.BTN_MIDDLE], names[real.BTN_THUMB]] == ["mouse:middle", "joy:1"]
    for way, clicks in {"UP": -1, "LEFT": -1, "DOWN": 1, "RIGHT": 1}.items():
        for code in (f"KEY_{way}", f"BTN_DPAD_{way}"):
            assert usb_codes.ARROWS[real.ecodes[code]] == clicks
    assert (real.ABS_HAT0X, real.ABS_HAT0Y) == usb_codes.HAT_AXES
    assert (real.REL_WHEEL, real.SYN_DROPPED) == (usb_codes.REL_WHEEL, usb_codes.SYN_DROPPED)


def test_a_touch_screen_on_the_ribbon_cable_is_found_and_its_taps_have_a_place(hub):
    touch, keys = 0x14A, hub.folder / "sys/event0/device/capabilities/key"
    screen = hub.plug(keys=[touch], bus=HOST)
    screen.axes = [
        (n, SimpleNamespace(value=0, min=0, max=top)) for n, top in enumerate((800, 480))
    ]
    keys.parent.mkdir()
    keys.write_text("400 0 0 0 0 0\n")
    (keys.parents[1] / "properties").write_text("2\n")
    hub.start()
    wait_until(lambda: screen.grabbed)
    screen.send((KEY, touch, 1), (ABS, 0, 200), (ABS, 1, 360), (SYN, 0, 0))
    assert hub.posted.take(1) == [PointerMoved((0.25, 0.75), "down", by_finger=True)]
