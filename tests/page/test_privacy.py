"""TLS, the box's own certificate, and the little that plain HTTP gets."""

import errno
import ssl
import zipfile
from datetime import UTC, datetime
from hashlib import sha256
from http.cookies import SimpleCookie
from io import BytesIO
from urllib.parse import urlsplit

import pytest
from cryptography import x509
from playwright.sync_api import expect

from companion.page.routes.signpost import _browser
from companion.page.server import identity
from companion.page.server.address import Address
from tests.page.served import OVER_TLS, Served
from tests.page.test_guards import every_route
from tools.page_client import Client, Watcher


@pytest.fixture
def box(tmp_path):
    with Served(tmp_path / "data", page=OVER_TLS) as served:
        yield served


def certificate_of(box):
    shown = ssl.get_server_certificate(("127.0.0.1", urlsplit(box.links["url"]).port))
    return ssl.PEM_cert_to_DER_cert(shown)


def test_plain_http_pairs_nobody_and_gives_out_nothing(box, parent):
    parent.ask("POST", "people", {"name": "Wren"})
    plain, code = Client(box.address), box.code_from_the_menu()
    plain.cookie = parent.cookie
    signpost = plain.send("GET", "/")
    assert signpost.status == 200
    assert f'href="https://{box.address}"'.encode() in signpost.body
    ways_in = [("GET", f"/pair/{code}"), ("GET", urlsplit(box.links["url"]).path)]
    for method, path in ways_in + [(method, example) for method, _, example in every_route()]:
        answer = plain.send(method, path, None if method == "GET" else f"code={code}".encode())
        assert (answer.body, answer.headers.get("Set-Cookie")) == (signpost.body, None)
    assert plain.send("GET", "/", Host="other.example").body == b""
    assert "We are connected!" not in box.all("say", "text")


def test_the_key_is_private_and_outlasts_a_new_address_and_any_clock(tmp_path):
    with Served(tmp_path, page=OVER_TLS) as box:
        assert box.scheme == "https"
        first, parent = certificate_of(box), box.client("parent")
        (cookie,) = SimpleCookie(parent.send("GET", "/").headers["Set-Cookie"]).values()
        assert cookie["secure"]
        assert parent.ask("POST", "invitation")["fingerprint"] == sha256(first).hexdigest().upper()
        with zipfile.ZipFile(BytesIO(parent.send("GET", "/api/backup").body)) as backup:
            assert not any(b"PRIVATE KEY" in backup.read(name) for name in backup.namelist())
    assert (tmp_path / ".page-key.pem").stat().st_mode & 0o077 == 0
    with Served(tmp_path, page=OVER_TLS) as box:
        assert certificate_of(box) == first
    read = x509.load_der_x509_certificate(first)
    assert read.not_valid_before_utc == datetime(1970, 1, 1, tzinfo=UTC)
    assert read.not_valid_after_utc.year == 9999


def test_a_damaged_key_is_replaced_and_a_full_card_still_has_one(tmp_path, monkeypatch):
    (path := tmp_path / "key.pem").write_bytes(b"\0" * 700)
    mended = identity.own_identity(path).fingerprint
    assert identity.own_identity(path).fingerprint == mended
    write_whole = identity.write_whole

    def full(where, content):
        if where.parent == tmp_path:
            raise OSError(errno.ENOSPC, "No space left on device")
        write_whole(where, content)

    monkeypatch.setattr(identity, "write_whole", full)
    assert identity.own_identity(tmp_path / "another.pem").fingerprint != mended


@pytest.mark.parametrize(
    ("host", "port", "typed", "link"),
    [
        ("10.42.0.1", 443, "10.42.0.1", "https://10.42.0.1"),
        ("10.42.0.1", 80, "10.42.0.1", "https://10.42.0.1:80"),
        ("fd00::1", 8080, "[fd00::1]:8080", "https://[fd00::1]:8080"),
        ("127.0.0.1", 8080, "127.0.0.1:8080", "http://127.0.0.1:8080"),
        ("::1", 80, "[::1]", "http://[::1]"),
    ],
)
def test_only_a_loopback_address_goes_without_tls(host, port, typed, link):
    assert (Address(host, port).typed(), Address(host, port).link()) == (typed, link)


def test_the_signpost_shows_the_warning_of_the_browser_in_hand():
    agents = {
        "safari": "Mozilla/5.0 (iPhone) Version/17.4 Mobile/15E148 Safari/604.1",
        "chrome": "Mozilla/5.0 (Linux; Android 10) Chrome/124.0.0.0 Mobile Safari/537.36",
        "firefox": "Mozilla/5.0 (Android 14; Mobile) Gecko/125.0 Firefox/125.0",
    }
    assert [_browser(agent) for agent in agents.values()] == list(agents)


def go_on_as_the_signpost_shows(device):
    """Follows its link, and taps in Chromium's real warning what its two pictures have marked."""
    first, then = device.page.locator("mark").all_inner_texts()
    device.tap("Go to the box", "link")
    device.page.get_by_text(first, exact=True).click()
    device.page.get_by_text(then, exact=True).click()


def test_typing_the_bare_address_leads_past_the_warning_to_the_page(box, phone, check):
    parent = phone(f"http://{box.address}", goes_on=False)
    check(parent, "signpost")
    go_on_as_the_signpost_shows(parent)
    parent.type("The code", box.code_from_the_menu())
    parent.tap("Connect")
    parent.sees("Add a person")


def test_a_tablet_whose_browser_has_forgotten_its_exception_is_told_how_to_go_on(tmp_path, phone):
    with Served(tmp_path, page=OVER_TLS) as box:
        tablet = phone(f"http://{box.address}", goes_on=False)
        tablet.page.clock.install()
        go_on_as_the_signpost_shows(tablet)
        tablet.sees("Connect to the box")
        tablet.page.goto(box.links["table_url"])
        expect(tablet.find("Spin")).to_be_visible()
    # To a browser, another certificate is the same as a forgotten exception.
    (tmp_path / ".page-key.pem").unlink()
    with Served(tmp_path, page=box.everywhere):
        tablet.sees("out of reach")
        tablet.page.clock.fast_forward(15_000)
        tablet.tap("Show me how to go on", "link")
        tablet.sees("Your browser will warn you")
        go_on_as_the_signpost_shows(tablet)
        expect(tablet.find("Spin")).to_be_visible()


def test_a_box_that_had_a_table_display_serves_it_again_by_itself(tmp_path):
    with Served(tmp_path, page=OVER_TLS) as box, Watcher(tablet := box.client("table")) as table:
        table.view()
    with Served(tmp_path, page=None), Watcher(tablet) as table:
        assert table.view()["targets"][0]["id"] == "spin"


def test_the_table_keeps_its_screen_awake_and_the_forms_do_not(box, phone):
    parent = phone(box.links["url"])
    parent.sees("Add a person")
    parent.context.grant_permissions(["screen-wake-lock"])
    parent.page.evaluate("""() => {
        const ask = navigator.wakeLock.request.bind(navigator.wakeLock);
        navigator.wakeLock.request = async (kind) => (window.held = await ask(kind));
    }""")
    parent.tap("Table", "link")
    parent.page.wait_for_function("() => window.held?.released === false")
    parent.tap("People", "link")
    parent.page.wait_for_function("() => window.held.released")
