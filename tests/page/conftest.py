import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.page.phone import Phone
from tests.page.screen_checks import AXE, check_and_audit_screen, check_screen
from tests.page.served import Served

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
QUIET_NETWORK = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def cannot_run(reason):
    """Skips the test, or fails it where everything should have been installed."""
    if os.environ.get("REQUIRE_BROWSER_TESTS"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


@pytest.fixture
def box(tmp_path):
    with Served(tmp_path / "data") as served:
        yield served


@pytest.fixture
def parent(box):
    return box.client("parent")


@pytest.fixture(scope="module")
def browser():
    programs = [path for name in CHROMIUM_NAMES if (path := shutil.which(name))]
    if not programs:
        cannot_run(f"it needs one of these on the PATH: {', '.join(CHROMIUM_NAMES)}")
    with sync_playwright() as playwright:
        flags = [*QUIET_NETWORK, "--use-fake-device-for-media-stream"]
        yield playwright.chromium.launch(executable_path=programs[0], args=flags)


@pytest.fixture
def phone(browser):
    """Opens a `Phone`. The test fails if any that it opened has noted an error."""
    phones = []

    def opened(*arguments, **more):
        phones.append(Phone(browser, *arguments, **more))
        return phones[-1]

    yield opened
    for each in phones:
        each.context.close()
        assert each.errors == []


@pytest.fixture(params=["audited"] if AXE.exists() else ["audited", "unaudited"])
def check(request):
    """Checks the screen that a phone shows.

    The audited test checks all that the unaudited one does, and its accessibility too. So the
    unaudited one exists only where the other cannot run, and no screen is walked twice.
    """
    if request.param == "unaudited":
        return check_screen
    if not AXE.exists():
        cannot_run("the accessibility audit needs axe-core: npm install --prefix tools/page_checks")
    return check_and_audit_screen
