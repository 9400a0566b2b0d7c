"""The box, on mock pins that do not log each change of level as gpiozero's do.

The lamp's log would add 3 MB over 10,000 turns, and a real pin has none.
"""

import sys

from gpiozero.pins.mock import MockPin

from companion import commands

MockPin.states = property(lambda pin: [], lambda pin, states: None)
sys.exit(commands.main())
