"""What has to hold on every screen of the page."""

import os
from pathlib import Path

from tests.process.running import ROOT

AXE = ROOT / "tools/page_checks/node_modules/axe-core/axe.min.js"
SMALLEST_TARGET = 24
"""The least width and height of a control in CSS pixels, as in WCAG 2.2 at level AA."""
_SMALL_TARGETS = """(smallest) => [
    ...document.querySelectorAll("a[href], button, input, select, summary, textarea"),
].filter((control) => control.checkVisibility()).filter((control) => {
    // A tap on the label round a control works the control.
    const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
    return Math.min(width, height) < smallest;
}).map((control) => control.outerHTML)"""

FIND_BAD_TEXT = (ROOT / "tests/page/bad_text.js").read_text(encoding="utf-8")


def check_text(phone, name):
    """Checks that no text is clipped, overlapping, or missing from a button."""
    faults = phone.page.evaluate(FIND_BAD_TEXT)
    assert not faults, f"{name}: {faults}"


def check_screen(phone, name):
    """Checks that the screen fits, can be tapped, and does not speak of the box's files.

    With PAGE_PICTURES set to a folder, it also leaves a picture of the screen there.
    """
    page = phone.page
    if folder := os.environ.get("PAGE_PICTURES"):
        page.screenshot(path=Path(folder, f"{phone.language}-{name}.png"), full_page=True)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
    assert page.evaluate(_SMALL_TARGETS, SMALLEST_TARGET) == [], name
    check_text(phone, name)
    assert "toml" not in page.inner_text("body").lower(), name


def check_and_audit_screen(phone, name):
    """Checks the screen, and has axe-core audit its accessibility."""
    check_screen(phone, name)
    phone.page.evaluate(AXE.read_text(encoding="utf-8"))
    found = phone.page.evaluate("axe.run({rules: {'target-size': {enabled: true}}})")
    faults = [(each["id"], each["nodes"][0]["html"]) for each in found["violations"]]
    assert not faults, f"{name}: {faults}"
