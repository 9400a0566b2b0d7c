"""The wiring pictures against the program, the firmware and the boards' own pinouts."""

import runpy
from collections import Counter

import pytest
from gpiozero.pins.pi import PiBoardInfo
from msgspec.structs import asdict
from PIL import Image

from companion.core.settings import Pins
from tests.hardware.wiring import BUILDS, FOLDER, board_pin, board_wires, gpio, source
from tools import draw_wiring

ZERO_2_REVISION = 0x902120
PI_HEADER = PiBoardInfo.from_revision(ZERO_2_REVISION).headers["J8"].pins
PICO_SIDES = (
    "GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15",
    "GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 AGND GP28 VREF 3V3 EN GND VSYS VBUS",
)
PINOUTS = {
    "Pi": {number: pin.name for number, pin in PI_HEADER.items()},
    "Pico": dict(enumerate(" ".join(PICO_SIDES).split(), start=1)),
}
CONTROLS = {
    "knob_a": ("Knob", "CLK"),
    "knob_b": ("Knob", "DT"),
    "knob": ("Knob", "SW"),
    "button": ("Button", "NO"),
    "jack1": ("Jack 1", "tip"),
    "jack2": ("Jack 2", "tip"),
    "back": ("Back", "NO"),
    "lamp": ("Driver", "In"),
}


def test_the_pi_is_wired_to_the_programs_default_pins():
    wired = {name: gpio("big-button", *end) for name, end in CONTROLS.items()}
    assert wired | {"buzzer": gpio("options", "Buzzer", "S")} == asdict(Pins())


def test_the_pico_is_wired_to_the_firmwares_pins():
    firmware = runpy.run_path(str(FOLDER.parents[1] / "firmware" / "pins.py"))
    wired = {name.upper(): gpio("pico-remote", *end) for name, end in CONTROLS.items()}
    assert wired == {name: firmware[name] for name in wired}


@pytest.mark.parametrize(
    ("build", "part", "bus"),
    [
        ("wheel", "Panel", {"MOSI": 10, "SCK": 11, "CS": 8}),
        ("wheel", "Amplifier", {"BCLK": 18, "LRC": 19, "DIN": 21}),
        ("options", "OLED", {"SDA": 2, "SCL": 3}),
    ],
)
def test_each_bus_is_on_the_pins_that_the_chip_gives_it(build, part, bus):
    assert {pin: gpio(build, part, pin) for pin in bus} == bus


def test_the_program_claims_no_pin_of_a_screen_or_the_amplifier():
    wires = board_wires("wheel") + board_wires("options")
    taken = {wire.name for wire in wires if wire.to.part in ("Panel", "OLED", "Amplifier")}
    assert not taken & {f"GPIO{pin}" for pin in asdict(Pins()).values()}


@pytest.mark.parametrize("build", BUILDS)
def test_every_pin_number_carries_the_name_it_has_on_the_board(build):
    wires = board_wires(build)
    assert [wire.name for wire in wires] == [PINOUTS[wire.board][wire.number] for wire in wires]


@pytest.mark.parametrize("build", BUILDS)
def test_no_pin_takes_two_wires(build):
    uses = Counter(wire.number for wire in board_wires(build))
    assert [number for number, count in uses.items() if count > 1] == []


def test_the_oled_and_the_buzzer_fit_beside_the_big_button():
    on_pin = {wire.number: wire.to for wire in board_wires("big-button")}
    makes_way = {"OLED": "Panel", "Resistor": "Amplifier"}
    for wire in board_wires("options"):
        if wire.number in on_pin:
            assert on_pin[wire.number].part == makes_way.get(wire.to.part, wire.to.part)


@pytest.mark.parametrize("build", BUILDS)
def test_every_build_has_a_back_button_that_closes_to_ground(build):
    assert board_pin(build, "Back", "NO").startswith("GP")
    assert board_pin(build, "Back", "COM") == "GND"


@pytest.mark.parametrize("build", BUILDS)
def test_power_goes_where_it_should_and_five_volts_never_to_a_part_that_could_return_it(build):
    supplies = {
        ("Knob", "+"): {"3V3"},
        ("Panel", "VCC"): {"3V3"},
        ("OLED", "VCC"): {"3V3"},
        ("Amplifier", "VIN"): {"5V"},
        ("Driver", "V+"): {"VBUS"},
        ("Fuse", 14): {"5V"},
    }
    for wire in board_wires(build):
        if wire.to.pin == "GND":
            assert wire.name == "GND", wire
        elif wire.to in supplies or wire.name in ("3V3", "5V", "VBUS"):
            assert wire.name in supplies.get(wire.to, ()), wire


def test_the_buzzer_shares_the_breadboard_and_no_row_is_next_to_five_volts():
    blocks = {
        name: part["pins"]
        for build in ("big-button", "options")
        for name, part in source(build)["connectors"].items()
        if part.get("type") == "breadboard rows"
    }
    five_volts = blocks.pop("Fuse")
    rows = [row for rows in blocks.values() for row in rows]
    assert len(rows) == len(set(rows))
    assert [row for row in rows if any(abs(row - live) < 2 for live in five_volts)] == []


def test_the_lamps_long_lead_is_fed_through_the_fuse():
    assert "Fuse" in source("big-button")["connectors"]
    assert ("Driver", "V+") not in [wire.to for wire in board_wires("big-button")]
    assert board_pin("big-button", "Driver", "V+") == "5V"


@pytest.mark.parametrize("build", BUILDS)
def test_each_picture_was_drawn_from_todays_source(build):
    path = FOLDER / f"{build}.yml"
    with Image.open(draw_wiring.picture_of(path)) as picture:
        assert picture.info["source"] == draw_wiring.digest(path), "run tools/draw_wiring.py"
