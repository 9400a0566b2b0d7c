"""Finding the pins. What depends on imports runs in a fresh interpreter."""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import pytest

from companion.inputs import pins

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
needs_lgpio = pytest.mark.skipif(not importlib.util.find_spec("lgpio"), reason="lgpio is absent")


def start(dev, result, prepare="", cwd=None, **variables):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("GPIOZERO", "LG_"))}
    done = subprocess.run(
        [sys.executable, "-c", START.format(prepare=prepare, result=result), dev],
        env={**inherited, "PYTHONPATH": str(Path(pins.__file__).parents[2]), **variables},
        cwd=cwd,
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


def test_a_misspelt_factory_is_one_line(tmp_path):
    _, (line,) = start(tmp_path, "", GPIOZERO_PIN_FACTORY="mokc")
    assert "mokc" in line


@pytest.mark.parametrize(
    ("library", "variables", "fix"),
    [
        ("gpiod", {}, "pip install -U gpiod"),
        ("lgpio", {"GPIOZERO_PIN_FACTORY": "LGPIO"}, "apt install python3-lgpio"),
    ],
)
def test_a_pi_without_its_library_is_told_how_to_get_it(tmp_path, library, variables, fix):
    prepare = f"pins.find_chip = lambda: 0; sys.modules['{library}'] = None"
    _, (line,) = start(tmp_path, "", prepare, **variables)
    assert fix in line


@needs_lgpio
@pytest.mark.parametrize("variables", [{}, {"LG_WD": "/nowhere"}])
def test_lgpio_opens_the_chip_that_was_found_from_a_read_only_folder(tmp_path, variables):
    prepare = """
pins.find_chip = lambda: 13
pins.import_lgpio()
import gpiozero.pins.lgpio, gpiozero.pins.mock
def factory(chip):
    print(chip)
    return gpiozero.pins.mock.MockFactory()
gpiozero.pins.lgpio.LGPIOFactory = factory
"""
    variables = {**variables, "GPIOZERO_PIN_FACTORY": "lgpio"}
    # Not even root can make a file in /proc.
    assert start(tmp_path, "os.getcwd()", prepare, cwd="/proc", **variables) == ("13\n/proc", [])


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


def test_the_rest_of_gpiozero_is_loaded_only_when_a_program_uses_it(tmp_path):
    loaded = "sorted({'gpiozero.boards', 'importlib.metadata'} & set(sys.modules))"
    result = (
        f"{loaded}, __import__('gpiozero').Button(20).pin.pull, 'gpiozero.boards' in sys.modules"
    )
    assert start(tmp_path, result, GPIOZERO_PIN_FACTORY="mock") == ("[] up True", [])
