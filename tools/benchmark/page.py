"""What the page costs: its own memory and wakes, and the box's time while devices use it."""

import os
import shutil
import threading
import time
import tty
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPException
from io import BytesIO
from pathlib import Path
from statistics import quantiles
from typing import Any

from PIL import Image

from companion.page.server.uploads import MOST_A_MINUTE
from tools.benchmark.subjects import WITH_A_MAP, Bench, cpu_seconds, figure, started
from tools.page_client import Client, Watcher, local

PAGE = "--page", "0.0.0.0:0"
"""On a loopback address alone, the page would be served without TLS."""
FOUR = 'players = ["red", "yellow", "green", "blue"]\n[input]\nignore_seconds = 0\n'
IDLE_SECONDS = 10
SET_UP_TAPS = 9
"""After so many taps, a game is under way."""
_SIZES = "performance.getEntries().map((each) => each.transferSize ?? 0)"
_TIME_A_TAP = """() => new Promise((done) => {
    const began = performance.now();
    new MutationObserver((_, watcher) => {
        watcher.disconnect();
        requestAnimationFrame(() => done(performance.now() - began));
    }).observe(document.querySelector(".targets"), { childList: true, subtree: true });
    const wanted = ["[data-id=later]", ".choices [aria-current]", ".choices button", ".spin"];
    wanted.map((each) => document.querySelector(each)).find(Boolean).click();
})"""


def twelve_megapixels() -> bytes:
    """Makes a JPEG of noise, which is as large as a phone's photo."""
    Image.effect_noise((4000, 3000), 12).convert("RGB").save(
        content := BytesIO(), "JPEG", quality=90
    )
    return content.getvalue()


@contextmanager
def serving(bench: Bench, settings: str, game: str = "lotti") -> Iterator[tuple[int, int, str]]:
    """Starts a box with its page, and gives the ids of both and the parent's link."""
    arguments = bench.box(
        bench.data(FOUR + settings), game, "--play", "referee", "--seed", "1", *PAGE
    )
    with started(arguments) as (box, events, _):
        link = local(next(event["url"] for event in events if event["event"] == "page"))
        threading.Thread(target=_discard, args=(events,), daemon=True).start()
        children = (path.read_text() for path in Path(f"/proc/{box}/task").glob("*/children"))
        yield box, int(" ".join(children).split()[0]), link


def _discard(events: Iterator[object]) -> None:
    """Reads the box's events, so that they do not pile up in it."""
    for _ in events:
        pass


@contextmanager
def watched(link: str, count: int) -> Iterator[None]:
    """Has the table watched by `count` devices, which read all that they are sent."""
    client = Client.paired(local(link))
    for _ in range(count):
        threading.Thread(target=_read_to_the_end, args=(Watcher(client),), daemon=True).start()
    yield


def _read_to_the_end(watcher: Watcher) -> None:
    with suppress(OSError, HTTPException), watcher:  # The box has stopped.
        _discard(watcher.events())


def _wakes(pid: int) -> int:
    threads = Path(f"/proc/{pid}/task").iterdir()
    return sum(
        figure(pid, f"task/{each.name}/status", "voluntary_ctxt_switches") for each in threads
    )


def server(bench: Bench) -> tuple[float, int]:
    """The page's peak memory in MB, and how often it wakes while idle.

    Four devices watch, and every screen is opened.
    """
    with serving(bench, "") as (_, page, link), watched(link, 4):
        parent = Client.paired(link)
        for path in (
            "start",
            "people",
            "wheels",
            "voices",
            "settings",
            "layouts",
            "games",
            "checkup",
        ):
            parent.ask("GET", path)
        photo = parent.ask("POST", "uploads/picture", twelve_megapixels())
        parent.ask("POST", "people", {"name": "Owl", "photo": photo})
        parent.ask("POST", "invitation")
        for path in ("backup", "wheel/lotti/print"):
            parent.send("GET", f"/api/{path}")
        time.sleep(6)
        before = _wakes(page)
        time.sleep(IDLE_SECONDS)
        return figure(page, "status", "VmHWM") * 1024 / 1e6, _wakes(page) - before


def game_seconds(bench: Bench, game: str, devices: int, turns: int) -> float:
    """The box's processor time for so many turns at the quick pace, with the usual spin."""
    pico, port = os.openpty()
    tty.setraw(port)
    data = bench.data(f'{FOUR}{WITH_A_MAP}[referee]\npace = "quick"')
    flags = "--play", "referee", "--seed", "1", "--serial", os.ttyname(port), *PAGE
    with started(bench.box(data, game, *flags)) as (box, events, _):
        link = local(next(event["url"] for event in events if event["event"] == "page"))
        os.read(pico, 100)
        os.write(pico, b"HELLO companion 1\n")
        with watched(link, devices):
            began, spins = 0.0, 0
            os.write(pico, b"DOWN knob\nUP knob\n")
            for event in events:
                if event["event"] == "spin":
                    spins += 1
                    if spins == 1:
                        began = cpu_seconds(box)
                if spins > turns:
                    break
                if event["event"] == "choices" or (event["event"] == "turn" and not spins):
                    if spins:  # Tell the first move, or the box would put its map away.
                        os.write(pico, b"TURN 1\n")
                    os.write(pico, b"DOWN knob\nUP knob\n")
            return cpu_seconds(box) - began


def in_a_browser(bench: Bench, taps: int) -> tuple[float, float]:
    """The first view's size in KB, and the 95th percentile in ms from a tap to its frame.

    The view is a parent's or a table display's in mid-game, whichever is larger.
    """
    from playwright.sync_api import sync_playwright  # The other parts need no browser.

    with (
        serving(bench, "[spin]\nseconds = 0\n" + WITH_A_MAP, "picnic") as (_, _, link),
        sync_playwright() as driver,
    ):
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)

        def first_view(address: str) -> tuple[Any, float]:
            size: Any = {"width": 1024, "height": 768}
            page = browser.new_page(viewport=size, ignore_https_errors=True)
            page.goto(address)
            page.locator("main a, main .targets button").first.wait_for()
            time.sleep(2)
            return page, sum(page.evaluate(_SIZES)) / 1000

        page, of_a_parent = first_view(link)
        page.get_by_role("link", name="Table").click()
        times, of_a_table = [], 0.0
        for nth in range(taps):
            page.locator(".targets button").first.wait_for()
            if nth == SET_UP_TAPS:
                code = Client.paired(link).ask("POST", "invitation")["code"]
                tablet, of_a_table = first_view(f"{link.rpartition('/')[0]}/{code}")
                tablet.close()
            time.sleep(0.15)
            times.append(page.evaluate(_TIME_A_TAP))
    return max(of_a_parent, of_a_table), quantiles(times, n=20, method="inclusive")[-1]


@contextmanager
def uploading(link: str) -> Iterator[None]:
    """Keeps sending 12-megapixel photos to the page, which converts each."""
    parent, photo, is_over = Client.paired(local(link)), twelve_megapixels(), threading.Event()

    def upload() -> None:
        while not is_over.is_set():
            with suppress(OSError, HTTPException):  # The box has stopped.
                began = time.monotonic()
                parent.ask("POST", "uploads/photo", photo)
                is_over.wait(began + 60 / MOST_A_MINUTE + 0.02 - time.monotonic())

    thread = threading.Thread(target=upload)
    thread.start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()
