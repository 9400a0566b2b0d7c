"""Finding the pins. What depends on imports runs in a fresh interpreter."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from companion.inputs import pins

ROOT = Path(__file__).resolve().parents[2]
PI_WITHOUT_GPIOD = """
import sys
from companion.commands import main
from companion.inputs import pins
pins.find_chip = lambda: 0
sys.modules["gpiod"] = None
sys.exit(main())
"""
START = """
import os, pathlib, sys
from companion.core.settings import Settings
from companion.inputs import gpio, pins
pins.DEV = pathlib.Path(sys.argv[1])
{prepare}
device = gpio.Gpio(Settings())
device.start(print)
device.poll(1e12)
print({result})
"""


def start(dev, result, prepare="", **variables):
    """Starts the pins in a fresh interpreter. Returns `result` as printed, and the log's lines."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("GPIOZERO")}
    done = subprocess.run(
        [sys.executable, "-c", START.format(prepare=prepare, result=result), dev],
        env={**inherited, "PYTHONPATH": str(ROOT), **variables},
        capture_output=True,
        text=True,
        check=True,
    )
    return done.stdout.strip(), done.stderr.splitlines()


def test_with_no_chip_there_is_one_line_and_no_import_of_gpiozero(tmp_path):
    assert start(tmp_path, "{'gpiozero', 'gpiod'} & set(sys.modules)") == (
        "set()",
        ["No GPIO: this computer has no Raspberry Pi pins"],
    )


def test_the_factory_named_in_the_environment_is_used(tmp_path):
    pull = "sys.modules['gpiozero'].Device.pin_factory.pin(5).pull"
    assert start(tmp_path, pull, GPIOZERO_PIN_FACTORY="mock") == ("up", [])


def test_a_named_factory_finds_its_own_chip_even_on_a_pi_5(tmp_path):
    variables = {"GPIOZERO_PIN_FACTORY": "MOCK", "GPIOZERO_MOCK_REVISION": "c04170"}
    model = "sys.modules['gpiozero'].Device.pin_factory.board_info.model, 'gpiod' in sys.modules"
    assert start(tmp_path, model, "del pins.find_chip", **variables) == ("5B False", [])


@pytest.mark.parametrize(
    ("name", "prepare"),
    [("mokc", ""), ("pigpio", "sys.modules['pigpio'] = None")],
    ids=["misspelt", "not installed"],
)
def test_a_named_factory_that_cannot_be_opened_is_one_line(tmp_path, name, prepare):
    _, (line,) = start(tmp_path, "", prepare, GPIOZERO_PIN_FACTORY=name)
    assert line.startswith(f'No GPIO: GPIOZERO_PIN_FACTORY names "{name}", which cannot be opened')
    assert line.endswith("unset it to use gpiod")


@pytest.mark.parametrize("library", ["gpiod", "gpiozero"])
def test_a_pi_without_its_library_is_told_how_to_get_it(tmp_path, library):
    prepare = f"pins.find_chip = lambda: 0; sys.modules['{library}'] = None"
    _, (line,) = start(tmp_path, "", prepare)
    assert "pip install -U gpiod gpiozero" in line


@pytest.mark.parametrize("factory", ["", "mokc"], ids=["no gpiod", "no such factory"])
def test_play_goes_on_without_the_pins(tmp_path, factory):
    (tmp_path / "settings.toml").write_text("shutdown_minutes = 0.01\n")
    flags = ["--game", "die", "--lang", "en", "--events", "--display", "none"]
    places = ["--data", tmp_path, "--serial", tmp_path / "no-pico"]
    variables = {"GPIOZERO_PIN_FACTORY": factory, "SDL_AUDIODRIVER": "dummy", "DISPLAY": ":none"}
    done = subprocess.run(
        [sys.executable, "-c", PI_WITHOUT_GPIOD, "run", *flags, *places],
        env=os.environ | variables,
        cwd=ROOT,
        capture_output=True,
        text=True,
        check=True,
    )
    events = {json.loads(line)["event"] for line in done.stdout.splitlines()}
    assert events >= {"ready", "say"}
    (line,) = [line for line in done.stderr.splitlines() if "No Pico" not in line]
    assert line.startswith("companion: No GPIO: ")
    assert (factory or "pip install -U gpiod") in line


def chips(monkeypatch, folder, labels):
    for number, label in labels.items():
        (folder / f"gpiochip{number}").write_text(label)
    monkeypatch.setattr(pins, "DEV", folder)
    monkeypatch.setattr(pins, "chip_label", Path.read_text)


@pytest.mark.parametrize("label", ["pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835"])
def test_the_chip_is_found_by_its_label(monkeypatch, tmp_path, label):
    chips(monkeypatch, tmp_path, {0: "gpio-brcmstb@107d508500", 13: label, 4: "raspberrypi-exp"})
    assert pins.find_chip() == 13


def test_a_laptops_own_chip_is_left_alone(monkeypatch, tmp_path):
    chips(monkeypatch, tmp_path, {0: "INT34BB:00"})
    with pytest.raises(pins.NoGpio, match="no Raspberry Pi pins"):
        pins.find_chip()


def test_a_chip_that_may_not_be_opened_names_the_group(monkeypatch, tmp_path):
    def denied(path):
        raise PermissionError

    chips(monkeypatch, tmp_path, {0: ""})
    monkeypatch.setattr(pins, "chip_label", denied)
    with pytest.raises(pins.NoGpio, match="group gpio"):
        pins.find_chip()
