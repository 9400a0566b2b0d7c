"""The real box with its page, and things to send to it."""

import time
import tomllib
import wave
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit

from PIL import Image, ImageDraw

from tests.process.running import PATIENCE, QUICK, Running
from tools.page_client import Client, local

SETTINGS = f'game = "die"\n{QUICK}'
OVER_TLS = "0.0.0.0:0"


class Served(Running):
    def __init__(self, data, *flags, settings=SETTINGS, page="127.0.0.1:0", **more):
        """With no `page`, the box is left to start its page by itself."""
        flags = ("--page", page, *flags) if page else flags
        super().__init__(data, *flags, settings=settings, **more)
        self.data = data

    def __enter__(self):
        super().__enter__()
        try:
            served = until(lambda: [e for e in self.seen if e["event"] == "page"])[0]
        except BaseException:
            self.__exit__()
            raise
        self.links = {name: local(served[name]) for name in ("url", "table_url")}
        self.scheme, self.address, *_ = urlsplit(self.links["url"])
        self.everywhere = self.address.replace("127.0.0.1", "0.0.0.0")
        return self

    def client(self, role=None):
        """Returns a client that is paired in this role, or a stranger."""
        link = self.links["url" if role == "parent" else "table_url"]
        return Client.paired(link) if role else Client(self.address, self.scheme)

    def code_from_the_menu(self):
        """Chooses "Connect a phone", and returns the code as a parent hears it."""
        self.press("back")
        self.choose("connect")
        return code_in(self.next("choices"))

    @property
    def page_pid(self):
        for children in Path(f"/proc/{self.process.pid}/task").glob("*/children"):
            for pid in children.read_text().split():
                if b"companion.page" in Path(f"/proc/{pid}/cmdline").read_bytes():
                    return int(pid)
        raise AssertionError("the page is not running")

    def settings(self):
        return tomllib.loads((self.data / "settings.toml").read_text())

    def files(self):
        """Returns what each file in the data folder holds, but for the cache and the journal.

        Those two change by themselves while the box runs.
        """
        found = {}
        for path in self.data.rglob("*"):
            name = path.relative_to(self.data).as_posix()
            if path.is_file() and not name.startswith(("cache/", "journal.sqlite")):
                found[name] = path.read_bytes()
        return found


def code_in(offer):
    (label,) = (item["label"] for item in offer["items"] if item["id"] == "code")
    return "".join(filter(str.isdigit, label))


def until(condition):
    """Waits until the condition gives something true, and returns that."""
    end = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < end, "it never came about"
        time.sleep(0.02)
    return found


def photo(colour="teal", size=(800, 600), **saved_with):
    """Returns a JPEG of a face on this colour."""
    picture, content = Image.new("RGB", size, colour), BytesIO()
    x, y, r = size[0] / 2, size[1] / 2, min(size) / 4
    pen = ImageDraw.Draw(picture)
    pen.ellipse((x - r, y - r, x + r, y + r), "wheat")
    for side in (-0.4, 0.3):
        pen.ellipse((x + r * side, y - r * 0.3, x + r * (side + 0.15), y - r * 0.1), "black")
    pen.arc((x - r / 2, y - r / 3, x + r / 2, y + r / 2), 20, 160, "black", int(r / 15) + 1)
    picture.save(content, "JPEG", **saved_with)
    return content.getvalue()


def recording(seconds=0.2):
    content = BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((2, 2, 44100, 0, "NONE", ""))
        file.writeframes(bytes(range(256)) * int(seconds * 700))
    return content.getvalue()


def draft(*labels, name="Ours", **more):
    """Returns a wheel as the form sends it."""
    return {"name": name, "parts": [[{"label": label} for label in labels]], **more}
