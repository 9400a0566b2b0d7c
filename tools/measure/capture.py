"""Captures a parent's whole visit on a network of its own, and looks for what should be private.

    sudo python -m tools.measure.capture [--box PYTHON]

It needs iproute2 and Chromium. The box runs in one network namespace, on the appliance's ports,
and Chromium in another. The exit status is 1 if anything private was in the capture.
"""

import argparse
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Page, sync_playwright

BOX, PHONE = "10.42.0.1", "10.42.0.2"
NAME = "Zaunkoenig"
SETTINGS = 'game = "die"\nplay = "turns"\nplayers = ["red", "blue"]\n[spin]\nseconds = 0\n'
_EVERY_PROTOCOL = 3
_FLAGS = [
    "--disable-background-networking", "--disable-component-update", "--disable-sync",
    "--no-proxy-server", "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream",
]  # fmt: skip


def _ip(command: str) -> None:
    subprocess.run(["ip", *command.split()], check=True)


@contextmanager
def _network() -> Iterator[tuple[str, str]]:
    """Makes two namespaces with a cable between them, and gives their names."""
    box, phone = (f"companion-{side}-{os.getpid()}" for side in ("box", "phone"))
    try:
        for name in (box, phone):
            _ip(f"netns add {name}")
        _ip(f"link add eth0 netns {box} type veth peer name eth0 netns {phone}")
        for name, address in ((box, BOX), (phone, PHONE)):
            _ip(f"-n {name} address add {address}/24 dev eth0")
            for link in ("eth0", "lo"):
                _ip(f"-n {name} link set {link} up")
        yield box, phone
    finally:
        for name in (box, phone):
            subprocess.run(["ip", "netns", "delete", name], check=False)


class Capture:
    """Keeps what each TCP connection on the cable carries, in each direction."""

    def __init__(self) -> None:
        self.streams: dict[bytes, bytes] = defaultdict(bytes)
        self._cable = socket.socket(socket.AF_PACKET, socket.SOCK_DGRAM)
        self._cable.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**24)
        self._cable.bind(("eth0", _EVERY_PROTOCOL))
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        while packet := self._cable.recv(2**17):
            if packet[0] >> 4 == 4 and packet[9] == socket.IPPROTO_TCP:
                segment = packet[(packet[0] & 15) * 4 :]
                self.streams[segment[:4]] += segment[(segment[12] >> 4) * 4 :]

    def readable(self) -> bytes:
        """Returns it all, with whatever was compressed in it unpacked."""
        found = list(self.streams.values())
        for stream in list(found):
            for start in re.finditer(rb"\r\n(?=\x1f\x8b|\x78\x9c)", stream):
                with suppress(zlib.error):
                    found.append(zlib.decompressobj(wbits=47).decompress(stream[start.end() :]))
        return b"".join(found)


def _visit(page: Page, link: str) -> None:
    """Types the bare address, pairs, adds a person with a photo and a recording, and plays."""
    page.goto(f"http://{BOX}/")
    if link.startswith("https"):
        steps = page.locator("mark").all_inner_texts()
        page.get_by_role("link").click()
        for step in steps:
            page.get_by_text(step, exact=True).click()
        page.get_by_label("The code").wait_for()
    page.goto(link)
    page.get_by_role("link", name="Add a person").click()
    page.get_by_label("Name", exact=True).fill(NAME)
    Image.effect_noise((300, 300), 40).save(photo := BytesIO(), "JPEG")
    page.get_by_label("Choose a photo").set_input_files(
        {"name": "face.jpg", "mimeType": "image/jpeg", "buffer": photo.getvalue()}
    )
    page.get_by_role("button", name="Use this").click()
    page.get_by_text("Remove the photo").wait_for()
    page.get_by_text("How the name is said").click()
    if link.startswith("https"):
        page.get_by_role("button", name="Record", exact=True).click()
        page.wait_for_timeout(2000)
        page.get_by_role("button", name="Stop").click()
        page.locator("audio").evaluate("(sound) => sound.play()")
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_text("Saved.").wait_for()
    page.get_by_role("link", name="Table").click()
    page.get_by_role("button", name="Spin").click()
    page.get_by_role("link", name="Settings").click()
    page.get_by_label("This page's language").select_option("de")
    page.get_by_role("link", name="Die Box").click()
    page.evaluate("fetch('/api/backup').then((backup) => backup.blob())")
    page.goto(f"http://{BOX}/")  # A paired phone must not send its cookie here.


def _as_the_phone(link: str) -> int:
    capture = Capture()
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=_FLAGS)
        page = browser.new_page()
        _visit(page, link)
        (cookie,) = (each for each in page.context.cookies() if each["name"] == "companion")
    time.sleep(0.5)
    private = {
        "the name": NAME.encode(),
        "the cookie": cookie["value"].encode(),
        "any cookie": b"\r\nCookie:",
        "the pairing link": link.rpartition("/")[2].encode(),
        "a JPEG": b"JFIF\0",
        "a PNG": b"\x89PNG\r\n",
        "a recording": b"WAVEfmt",
        "the backup": b"companion-backup",
    }
    readable = capture.readable()
    size = sum(map(len, capture.streams.values()))
    print(f"{size} bytes in {len(capture.streams) // 2} connections")
    for what, sign in private.items():
        print(f"{what}: {readable.count(sign)}")
    assert b"GET / HTTP" in readable, "the capture has missed even what was sent in clear"
    return int(any(sign in readable for sign in private.values()))


def _link_from(events: Any) -> str:
    return str(next(each["url"] for each in map(json.loads, events) if each["event"] == "page"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--box", default=sys.executable, help="the Python that runs the box")
    parser.add_argument("--port", default=443, help="80, for a release with no TLS")
    parser.add_argument("--as-the-phone", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.as_the_phone:
        return _as_the_phone(options.as_the_phone)
    with _network() as (box, phone), tempfile.TemporaryDirectory() as data:
        Path(data, "settings.toml").write_text(SETTINGS)
        flags = f"run --events --display none --data {data} --page 0.0.0.0:{options.port}".split()
        with subprocess.Popen(
            ["ip", "netns", "exec", box, options.box, "-P", "-m", "companion", *flags],
            stdout=subprocess.PIPE,
            env={**os.environ, "SDL_AUDIODRIVER": "dummy", "DISPLAY": "unused"},
        ) as running:
            try:
                link = _link_from(running.stdout)
                me = sys.executable, "-m", "tools.measure.capture", "--as-the-phone", link
                return subprocess.run(["ip", "netns", "exec", phone, *me], check=False).returncode
            finally:
                running.terminate()


if __name__ == "__main__":
    sys.exit(main())
