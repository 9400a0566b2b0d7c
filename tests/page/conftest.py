import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.page.served import Served
from tests.process.running import PATIENCE, ROOT

AXE = ROOT / "tools/page_checks/node_modules/axe-core/axe.min.js"
QUIET_NETWORK = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture
def box(tmp_path):
    with Served(tmp_path / "data") as served:
        yield served


@pytest.fixture
def parent(box):
    return box.client("parent")


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not (program and AXE.exists()):
        pytest.skip("it needs Chromium, and: npm install --prefix tools/page_checks")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET_NETWORK)


class Phone:
    """Counts its taps, and fails on any error in the console or any request to another host."""

    def __init__(self, browser, url, size=(360, 740), language="en"):
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.context = browser.new_context(viewport=viewport, has_touch=True, locale=language)
        self.page, self.taps, self.errors, self._language = self.context.new_page(), 0, [], language
        self.page.set_default_timeout(PATIENCE * 1000)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._logged)
        home = "/".join(url.split("/")[:3])
        self.page.on("request", lambda r: r.url.startswith(home) or self.errors.append(r.url))
        self.page.goto(url)

    def _logged(self, message):
        expected = ("Failed to load resource", "WebSocket connection")
        if message.type == "error" and not message.text.startswith(expected):
            self.errors.append(message.text)

    def find(self, name, role="button"):
        return self.page.get_by_role(role, name=name, exact=True)

    def tap(self, name, role="button"):
        self.taps += 1
        self.find(name, role).tap()

    def open(self, title):
        self.taps += 1
        self.page.locator("summary", has_text=title).first.tap()

    def type(self, label, text):
        self.taps += 1
        self.page.get_by_label(label, exact=True).fill(text)

    def pick(self, label, files):
        """One tap to open the phone's picker, one for each file, and one to close it."""
        self.taps += 2 + len(files)
        with self.page.expect_file_chooser() as chooser:
            self.page.locator("label", has_text=label).first.tap()
        chooser.value.set_files(
            [{"name": name, "mimeType": "", "buffer": content} for name, content in files.items()]
        )

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def check(self, name):
        """With PAGE_PICTURES set to a folder, it also leaves a picture of the screen there."""
        self.page.evaluate(AXE.read_text())
        found = self.page.evaluate("axe.run({rules: {'target-size': {enabled: true}}})")
        if folder := os.environ.get("PAGE_PICTURES"):
            self.page.screenshot(path=Path(folder, f"{self._language}-{name}.png"), full_page=True)
        faults = [(each["id"], each["nodes"][0]["html"]) for each in found["violations"]]
        assert faults == []
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert "toml" not in self.page.inner_text("body").lower()


@pytest.fixture
def phone(browser):
    phones = []

    def opened(*arguments, **more):
        phones.append(Phone(browser, *arguments, **more))
        return phones[-1]

    yield opened
    for each in phones:
        each.context.close()
        assert each.errors == []
