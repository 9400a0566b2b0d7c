"""The kernel's side of gpiod, for computers with no GPIO chip. A pipe stands for each request."""

import errno
import os
import time

import gpiod
from gpiod.line import Bias, Direction, Edge, Value


class Request:
    def __init__(self, chip, number, consumer):
        self._chip, self._number, self.consumer = chip, number, consumer
        self.fd, self._wake = os.pipe()
        self.settings = gpiod.LineSettings()
        self._events = []
        self.is_gone = False

    def __bool__(self):
        return self._chip.requests.get(self._number) is self

    def release(self):
        del self._chip.requests[self._number]
        os.close(self.fd)
        os.close(self._wake)

    def reconfigure_lines(self, config):
        settings = config[self._number]
        if settings.edge_detection != Edge.NONE and self._number in self._chip.without_interrupt:
            raise OSError(errno.ENXIO, "No such device or address")
        self.settings = settings
        is_output = settings.direction == Direction.OUTPUT
        self._chip.driven[self._number] = settings.output_value if is_output else None

    def get_value(self, number):
        if self.settings.direction == Direction.OUTPUT:
            return self._chip.driven[number]
        is_high = self.settings.bias == Bias.PULL_UP and number not in self._chip.closed
        return Value.ACTIVE if is_high else Value.INACTIVE

    def set_value(self, number, value):
        assert self.settings.direction == Direction.OUTPUT
        self._chip.driven[number] = value

    def queue(self, closed, at):
        if self.settings.edge_detection == Edge.BOTH:
            kind = gpiod.EdgeEvent.Type["FALLING_EDGE" if closed else "RISING_EDGE"]
            self._events.append(gpiod.EdgeEvent(kind.value, round(at * 1e9), self._number, 0, 0))
            os.write(self._wake, b".")

    def read_edge_events(self):
        if self.is_gone:
            raise OSError(errno.ENODEV, "No such device")
        return [self._events.pop(0) for _ in os.read(self.fd, 4096)]


class Chip:
    def __init__(self):
        self.requests, self.driven = {}, {}
        self.closed, self.busy, self.without_interrupt = set(), set(), set()

    def request_lines(self, path, config, consumer, event_buffer_size):
        (number,) = config
        if number in self.requests or number in self.busy:
            raise OSError(errno.EBUSY, "Device or resource busy")
        self.requests[number] = Request(self, number, consumer)
        self.requests[number].reconfigure_lines(config)
        return self.requests[number]

    def drive(self, number, closed, at=None):
        if closed:
            self.closed.add(number)
        else:
            self.closed.discard(number)
        if number in self.requests:
            self.requests[number].queue(closed, at or time.monotonic())
