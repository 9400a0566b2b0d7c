"""A gpiozero pin factory on gpiod, which sleeps until the kernel has an edge."""

from contextlib import suppress
from typing import Any

import gpiod
from gpiod.line import Bias, Direction, Edge, Value
from gpiozero.exc import PinInvalidFunction, PinInvalidPull, PinPWMFixedValue, PinSetInput
from gpiozero.pins.local import LocalPiFactory, LocalPiPin

from companion.inputs.edge_reader import MOST_EDGES, EdgeReader
from companion.inputs.tone import Tone

ZERO_2_REVISION = 0x902120
DIRECTIONS = {"input": Direction.INPUT, "output": Direction.OUTPUT}
BIASES = {"up": Bias.PULL_UP, "down": Bias.PULL_DOWN, "floating": Bias.DISABLED}
EDGES = {"both": Edge.BOTH, "rising": Edge.RISING, "falling": Edge.FALLING, "none": Edge.NONE}


class GpiodFactory(LocalPiFactory):  # type: ignore[misc]
    def __init__(self, chip: str, consumer: str) -> None:
        super().__init__()
        self.pin_class = GpiodPin
        self.chip, self.consumer = chip, consumer
        self.edge_reader = EdgeReader()

    def close(self) -> None:
        for pin in list(self.pins.values()):
            pin.close()

    def _get_revision(self) -> int:
        """Claims to be a Zero 2: all models have one header, and not every kernel names them."""
        return ZERO_2_REVISION


class GpiodPin(LocalPiPin):  # type: ignore[misc]
    """One line, which the kernel keeps for this process until `close`."""

    def __init__(self, factory: GpiodFactory, info: Any) -> None:
        super().__init__(factory, info)
        self._function, self._pull, self._edges = "input", "floating", "both"
        self._hertz: float | None = None
        self._duty = 0.0
        self._line = gpiod.request_lines(
            factory.chip,
            {self._number: gpiod.LineSettings(direction=Direction.INPUT)},
            consumer=factory.consumer,
            event_buffer_size=MOST_EDGES,
        )
        self._tone = Tone(self._line.fd)

    def close(self) -> None:
        if not self._line:
            return
        self._tone.close()
        self.factory.edge_reader.forget(self._line)
        if self._function == "output":
            with suppress(OSError):  # A Pi goes on driving a line that has been freed.
                self._configure(direction=Direction.INPUT)
        self._line.release()
        del self.factory.pins[self.info]

    def _configure(self, **settings: Any) -> None:
        self._line.reconfigure_lines({self._number: gpiod.LineSettings(**settings)})

    def _listen(self, pull: str, edges: str) -> None:
        self._configure(direction=Direction.INPUT, bias=BIASES[pull], edge_detection=EDGES[edges])

    def _get_function(self) -> str:
        return self._function

    def _set_function(self, value: str) -> None:
        if value not in DIRECTIONS:
            raise PinInvalidFunction(f'invalid function "{value}" for pin {self!r}')
        self.when_changed = None
        self._set_frequency(None)
        self._configure(direction=DIRECTIONS[value], bias=Bias.DISABLED)
        self._function, self._pull = value, "floating"

    def _get_pull(self) -> str:
        return self._pull

    def _set_pull(self, value: str) -> None:
        if value not in BIASES or self._function != "input":
            raise PinInvalidPull(f'invalid pull "{value}" for {self._function} pin {self!r}')
        self._listen(value, self._edges if self.when_changed else "none")
        self._pull = value

    def _get_edges(self) -> str:
        return self._edges

    def _set_edges(self, value: str) -> None:
        if self.when_changed:
            self._listen(self._pull, value)
        self._edges = value

    def _get_state(self) -> float:
        if self._hertz:
            return self._duty
        return self._line.get_value(self._number) == Value.ACTIVE

    def _set_state(self, value: float) -> None:
        if self._function != "output":
            raise PinSetInput(f"cannot set state of pin {self!r}")
        if self._hertz:
            self._duty = value
            self._tone.play(self._hertz, value)
        else:
            self._line.set_value(self._number, Value.ACTIVE if value else Value.INACTIVE)

    def _get_frequency(self) -> float | None:
        return self._hertz

    def _set_frequency(self, value: float | None) -> None:
        if value and self._function != "output":
            raise PinPWMFixedValue(f"cannot start PWM on pin {self!r}")
        self._hertz = value or None
        if not value:
            self._duty = 0.0
        self._tone.play(value or 0, self._duty)

    def _enable_event_detect(self) -> None:
        self._listen(self._pull, self._edges)
        self.factory.edge_reader.watch(self._line, self._call_when_changed)

    def _disable_event_detect(self) -> None:
        if self._line:
            self.factory.edge_reader.forget(self._line)
            self._listen(self._pull, "none")
