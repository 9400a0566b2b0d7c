"""The real box with its page, and a plain HTTP client for it."""

import time
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit

from PIL import Image, ImageDraw

from tests.process.running import PATIENCE, QUICK, Running
from tools.page_client import Client

SETTINGS = f'game = "die"\n{QUICK}'


class Served(Running):
    def __init__(self, data, *flags, settings=SETTINGS, **more):
        super().__init__(data, "--page", "127.0.0.1:0", *flags, settings=settings, **more)
        self.data = data

    def __enter__(self):
        super().__enter__()
        try:
            self.links = until(lambda: [e for e in self.seen if e["event"] == "page"])[0]
        except BaseException:
            self.__exit__()
            raise
        self.address = urlsplit(self.links["url"]).netloc
        return self

    def client(self, role=None):
        link = self.links["url" if role == "parent" else "table_url"]
        return Client.paired(link) if role else Client(self.address)

    def code_from_the_menu(self):
        """As a parent hears it."""
        self.press("back")
        self.choose("connect")
        return code_in(self.next("choices"))

    @property
    def page_pid(self):
        children = (
            p.read_text() for p in Path(f"/proc/{self.process.pid}/task").glob("*/children")
        )
        pids = " ".join(children).split()
        return next(
            int(p) for p in pids if b"companion.page" in Path(f"/proc/{p}/cmdline").read_bytes()
        )

    def files(self):
        """Of the family's own, with what each holds."""
        skipped = ("cache", "journal", "paired")
        paths = (path for path in self.data.rglob("*") if path.is_file())
        named = {str(path.relative_to(self.data)): path for path in paths}
        return {
            name: path.read_bytes() for name, path in named.items() if not name.startswith(skipped)
        }


def code_in(offer):
    (label,) = (item["label"] for item in offer["items"] if item["id"] == "code")
    return "".join(filter(str.isdigit, label))


def until(condition):
    end = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < end, "it never came about"
        time.sleep(0.02)
    return found


def photo(colour="teal", size=(800, 600), **saved_with):
    picture, content = Image.new("RGB", size, colour), BytesIO()
    x, y, r = size[0] / 2, size[1] / 2, min(size) / 4
    pen = ImageDraw.Draw(picture)
    pen.ellipse((x - r, y - r, x + r, y + r), "wheat")
    for side in (-0.4, 0.3):
        pen.ellipse((x + r * side, y - r * 0.3, x + r * (side + 0.15), y - r * 0.1), "black")
    pen.arc((x - r / 2, y - r / 3, x + r / 2, y + r / 2), 20, 160, "black", int(r / 15) + 1)
    picture.save(content, "JPEG", **saved_with)
    return content.getvalue()


def draft(*labels, name="Ours", **more):
    return {"name": name, "parts": [[{"label": label} for label in labels]], **more}
