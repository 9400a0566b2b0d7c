"""Codes and links, the role that each gives, and how long a device stays paired."""

import json
from hashlib import sha256
from http.cookies import SimpleCookie
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from companion.page.server import pairing
from companion.page.server.pairing import MOST_DEVICES
from tests.page.served import Served, code_in


@pytest.fixture
def devices(tmp_path):
    return pairing.Pairing(tmp_path / "devices.json")


def test_a_code_lasts_five_minutes(devices, monkeypatch):
    clock = SimpleNamespace(now=1000)
    monkeypatch.setattr(pairing, "time", SimpleNamespace(monotonic=lambda: clock.now))
    code = devices.new_code("table")
    clock.now += 299
    assert devices.role_for(f"{code[:3]} {code[3:]}") == "table"
    clock.now += 2
    assert devices.role_for(code) is None


def test_a_code_outlives_four_wrong_tries(devices):
    code = devices.new_code("parent")
    assert [devices.role_for("wrong") for _ in range(4)] == [None] * 4
    assert devices.role_for(code) == "parent"


def test_forgetting_all_devices_also_ends_the_code_and_the_links(devices):
    ways_in = [devices.new_code("parent"), *devices.links.values()]
    devices.forget_all()
    assert [devices.role_for(each) for each in ways_in] == [None] * 3


def test_a_code_for_a_table_display_pairs_no_parent(box, parent):
    def role_from(code):
        device = box.client()
        assert device.send("GET", f"/pair/{code}").status == 303
        return device.ask("GET", "start")["role"]

    assert role_from(parent.ask("POST", "invitation")["code"]) == "table"
    box.press("back")
    box.choose("connect", "other")
    assert role_from(code_in(box.next("choices"))) == "table"


def test_a_code_is_spent_once_it_has_paired_a_device(box):
    code = box.code_from_the_menu()
    assert [box.client().send("GET", f"/pair/{code}").status for _ in range(2)] == [303, 403]


def test_a_parents_phone_stays_one_and_leaves_the_tables_code_to_the_tablet(box, parent):
    code, tablet = parent.ask("POST", "invitation")["code"], box.client()
    for device, role in ((parent, "parent"), (tablet, "table")):
        assert device.send("GET", f"/pair/{code}").status == 303
        assert device.ask("GET", "start")["role"] == role


def test_a_phone_that_pairs_again_and_again_does_not_push_the_tablet_out(box, parent):
    tablet, link = box.client("table"), urlsplit(box.links["url"]).path
    for _ in range(MOST_DEVICES):
        parent.send("GET", link)
    assert [each.ask("GET", "start")["role"] for each in (parent, tablet)] == ["parent", "table"]


def test_a_cookie_from_before_tls_is_void(tmp_path):
    path = tmp_path / "paired-devices.json"
    path.write_text(json.dumps({sha256(b"overheard").hexdigest(): "parent"}))
    assert pairing.Pairing(path).role_of("overheard") is None


def test_the_cookie_outlasts_the_browser_and_no_script_or_other_site_can_use_it(box):
    response = box.client().send("GET", f"/pair/{box.code_from_the_menu()}")
    (cookie,) = SimpleCookie(response.headers["Set-Cookie"]).values()
    assert int(cookie["max-age"]) >= 365 * 24 * 3600
    assert (cookie["httponly"], cookie["samesite"]) == (True, "Lax")


def test_a_device_keeps_its_role_over_a_restart_until_all_are_forgotten(tmp_path):
    with Served(tmp_path) as box:
        parent, table = box.client("parent"), box.client("table")
    assert parent.cookie.partition("=")[2] not in (tmp_path / "paired-devices.json").read_text()
    with Served(tmp_path) as box:
        parent.address = table.address = box.address
        assert table.ask("GET", "start")["role"] == "table"
        parent.ask("DELETE", "devices")
        for device in (parent, table):
            assert device.refusal("GET", "start") == (401, "unpaired")
    assert not (tmp_path / "paired-devices.json").exists()


def test_a_code_dies_after_five_wrong_tries_and_a_new_one_takes_a_press(box):
    code, guesser = box.code_from_the_menu(), box.client()
    for step in range(1, 6):
        wrong = f"{(int(code) + step) % 10**6:06}"
        assert guesser.send("POST", "/pair", f"code={wrong}".encode()).status == 403
    assert guesser.send("GET", f"/pair/{code}").status == 403
    box.choose("new-code")
    assert guesser.send("GET", f"/pair/{code_in(box.next('choices'))}").status == 303
    assert guesser.ask("GET", "start")["role"] == "parent"
