"""Runs `companion` on gpiozero's mock pins, which lines on standard input drive."""

import sys
import threading
import time

from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from companion.commands import main


def hands():
    for line in sys.stdin:
        for step in line.split():
            number, level = step.split("=")
            pin = Device.pin_factory.pin(int(number))
            if level == "1":
                pin.drive_high()
            else:
                pin.drive_low()
            time.sleep(0.025)


Device.pin_factory = MockFactory()
threading.Thread(target=hands, daemon=True).start()
sys.exit(main())
