"""Who may use what, and what is refused before it can do harm."""

import os
import re
import signal
import socket
import subprocess
import sys
from io import BytesIO

import pytest
from PIL import ExifTags, Image

from companion.page.routes.index import ENDPOINTS
from companion.page.server import uploads
from tests.page.served import SETTINGS, Served, draft, photo, until
from tests.process.running import ROOT, Running
from tests.storage.things.home import backup_of
from tools.page_client import Watcher

OPEN_TO_ANYONE = {"/", "/pair", "/pair/{code}"}
OPEN_TO_A_TABLE = {
    "/static/{name}",
    "/art/{name}",
    "/media/{id}",
    "/api/start",
    "/api/live",
    "/api/live/{id}",
    "/{anything:.*}",
}
EXAMPLES = {"name": "main.js", "kind": "picture", "ending": "pdf", "id": "owl"}


def every_route():
    for method, path, _, _ in ENDPOINTS:
        example = re.sub(r"\{(\w+)[^}]*\}", lambda m: EXAMPLES.get(m[1], "x"), path)
        yield method.replace("*", "GET"), path, example


def test_every_route_unpaired_and_as_a_table_device(box, parent):
    parent.ask("POST", "people", {"name": "Owl"})
    stranger, table = box.client(), box.client("table")
    before = box.files()
    for method, path, example in every_route():
        body = None if method == "GET" else draft("A", "B")
        unpaired = stranger.send(method, example, body)
        if path == "/api/live":  # A stream has no end to wait for.
            assert unpaired.status == 401
            continue
        as_table = table.send(method, example, body)
        if path in OPEN_TO_ANYONE:
            assert b"Connect to the box" in unpaired.body
        else:
            assert (path, unpaired.status) == (path, 401)
            assert (path, as_table.status == 403) == (path, path not in OPEN_TO_A_TABLE)
        assert b"Owl" not in unpaired.body + re.sub(rb"face.owl.{13}Owl", b"", as_table.body)
    assert box.files() == before


def test_every_route_checks_the_host_and_the_origin(box, parent):
    port = box.address.partition(":")[2]
    for method, _, example in every_route():
        other = {"Host": f"other.example:{port}", "Origin": f"http://other.example:{port}"}
        assert parent.send(method, example, **other).status == 403
        assert parent.send(method, example, Origin="http://127.0.0.1:1").status == 403
        assert method == "GET" or parent.send(method, example, Origin=None).status == 403
    assert parent.send("GET", "/", Origin=None, Host=f"localhost:{port}").status == 200


def test_a_browser_is_told_to_run_only_the_pages_own_scripts_and_never_in_a_frame(box, parent):
    for device, path, scripts in (
        (parent, "/", "'self'"),
        (parent, "/art/wheel", "'self'"),
        (box.client(), "/", "'none'"),
    ):
        headers = device.send("GET", path).headers
        rules = headers["Content-Security-Policy"].split("; ")
        policy = dict(rule.split(" ", 1) for rule in rules)
        assert policy.get("script-src", policy["default-src"]) == scripts
        assert (policy["default-src"], policy["frame-ancestors"]) == ("'none'", "'none'")
        assert headers["X-Content-Type-Options"] == "nosniff"
    assert parent.send("GET", "/api/people").headers["Cache-Control"] == "no-store"


def test_a_table_device_chooses_what_is_played_but_reaches_no_settings(box):
    with Watcher(box.client("table")) as table:
        before = box.files()
        menu = table.tap(table.view(), "menu")
        ids = [item["id"] for item in box.next("choices")["items"]]
        assert set(ids) - {t["id"] for t in menu["targets"]} == {"settings", "connect", "shut-down"}
        for barred in ("settings", "connect", "shut-down"):
            table.point(menu, type="Tap", target=ids.index(barred))
        shown = menu
        for name in ("game", "wheels-and-cards", "yes-no", "spin"):
            shown = table.tap(shown, name)
        box.process.send_signal(signal.SIGHUP)
        box.next("reloaded")
        box.press("back")
        box.choose("settings")
        box.next("choices")
        shown = table.view(lambda view: "busy" in view["scene"]["caption"])
        table.point(shown, type="Tap", target=0)
    box.press("back")
    assert "connect" in [item["id"] for item in box.next("choices")["items"]]
    assert box.all("spin", "game") == ["yes-no"]
    before["settings.toml"] = before["settings.toml"].replace(b'"die"', b'"yes-no"')
    assert box.files() == before


def test_a_table_display_is_not_kept_waiting_by_a_parent_who_has_left(box, parent):
    with Watcher(box.client("table")) as table:
        with Watcher(parent) as phone:
            phone.tap(phone.tap(phone.view(), "menu"), "settings")
            busy = table.view(lambda view: "busy" in view["scene"]["caption"])
            table.point(busy, type="Tap", target=0)  # A child was still tapping.
        assert table.view()["targets"][0]["id"] == "spin"


def test_several_devices_watch_at_once_and_none_is_shown_the_pairing_code(box, parent):
    with Watcher(parent) as phone, Watcher(box.client("table")) as table:
        for device in (phone, table):
            device.view()
        code = box.code_from_the_menu()
        for device in (phone, table):
            device.view(lambda view: "busy" in view["scene"]["caption"])
    assert f"{code[:3]} {code[3:]}" not in str(phone.views + table.views)


def test_a_late_tap_answers_nothing_and_no_view_gives_the_spin_away(tmp_path):
    with (
        Served(tmp_path, settings='game = "die"\n[spin]\nseconds = 1') as box,
        Watcher(box.client("table")) as table,
    ):
        first = table.view()
        second = table.tap(first, "spin")
        table.point(first, type="Tap", target=0)
        table.tap(second, "menu")
    turning = [view["scene"]["body"] for view in table.views if not view["targets"]]
    assert len(box.all("spin", "result")) == 1
    assert turning
    assert all(body["dials"][0]["angles"] == [] for body in turning)


def test_a_tap_on_what_a_lost_stream_showed_is_refused(box):
    with Watcher(box.client("table")) as table:
        shown = table.view()

    def is_refused():
        try:
            table.point(shown, type="Rest", target=None)
        except ValueError as refusal:
            return "gone" in str(refusal)

    until(is_refused)


def test_a_photo_loses_its_location_and_an_svg_becomes_pixels(box, parent):
    tags = Image.Exif()
    tags.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "OUR-GARDEN"
    located = photo(exif=tags, comment=b"OUR-GARDEN")
    drawing = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">'
    drawing += b'<script>OUR-GARDEN()</script><rect width="9" height="9"/></svg>'
    assert located.count(b"OUR-GARDEN") == 2
    for kind, content in (("photo", located), ("picture", located), ("picture", drawing)):
        medium = parent.ask("POST", f"uploads/{kind}?name=a.svg", content)
        served = parent.send("GET", f"/media/{medium}")
        assert served.headers["Content-Type"] in ("image/png", "image/jpeg")
        assert not Image.open(BytesIO(served.body)).getexif()
        if kind == "picture":
            parent.ask("POST", "people", {"name": "Owl", "photo": medium})
    assert not any(b"OUR-GARDEN" in p.read_bytes() for p in box.data.rglob("*") if p.is_file())


def test_an_upload_past_its_size_or_rate_is_refused_before_it_is_sent(box, parent):
    too_big = str(uploads.MOST_MEGABYTES["picture"] * 2**20 + 1)
    assert parent.refusal("POST", "uploads/picture", Content_Length=too_big) == (413, "too_big")
    assert parent.refusal("POST", "people", b" " * 2**21)[0] == 413
    answers = [parent.refusal("POST", "uploads/sound", b"x")[0] for _ in range(121)]
    assert answers == [422] * 120 + [429]


def test_an_upload_that_is_cut_off_leaves_nothing(box, parent):
    before, (host, _, port) = box.files(), box.address.partition(":")
    headers = f"Host: {box.address}\r\nOrigin: http://{box.address}\r\nCookie: {parent.cookie}"
    with socket.create_connection((host, int(port))) as line:
        line.sendall(
            f"POST /api/backup HTTP/1.1\r\n{headers}\r\nContent-Length: 9999\r\n\r\nPK".encode()
        )
        until(lambda: list(box.data.glob("cache/uploads/*/in/*")))
    until(lambda: not list(box.data.glob("cache/uploads/*")))
    assert box.files() == before


def test_no_name_in_a_backup_or_an_upload_reads_outside_the_data_folder(box, parent, tmp_path):
    (secret := tmp_path / "secret.jpg").write_bytes(photo())
    paths = secret, "../../secret.jpg"
    wheel = "".join(f'[[sector]]\nlabel = "A"\npicture = "{path}"\n' for path in paths)
    imported = parent.ask("POST", "wheels/import?name=../../../x.toml", wheel.encode())
    assert imported["missing"] == 2
    assert [row["picture"] for row in imported["draft"]["parts"][0]] == ["", ""]
    settings = f'{SETTINGS}[people.owl]\nphoto = "../secret.jpg"'
    files = {"wheels/a.toml": wheel, "settings.toml": settings, "paired-devices.json": "{}"}
    assert parent.ask("POST", "backup", backup_of(files)) == {"missing": 3}
    until(lambda: len(box.all("ready", "t")) == 2)
    assert not any(b"secret" in content for content in box.files().values())
    assert parent.refusal("GET", "wheel/..%2F..%2Fsecret.jpg") == (404, "gone")
    assert parent.send("GET", "/static/..%2F..%2Fwords%2Fen.toml").status == 404
    assert parent.refusal("POST", "people", {"name": "Owl", "photo": str(secret)})[0] == 404


@pytest.mark.parametrize("mishap", [signal.SIGSTOP, signal.SIGKILL])
def test_the_box_plays_on_when_the_page_stalls_or_dies(box, mishap):
    with Watcher(box.client("table")) as table:
        table.view()
        os.kill(box.page_pid, mishap)
        for _ in range(300):
            box.press()
            box.next("spin")
        if mishap == signal.SIGSTOP:
            os.kill(box.page_pid, signal.SIGCONT)
            table.view(lambda view: view["scene"]["body"].get("serial") == 300)
    assert len(box.code_from_the_menu()) == 6


def test_a_page_that_is_killed_as_soon_as_it_is_up_is_started_again(box):
    os.kill(box.page_pid, signal.SIGKILL)
    until(lambda: len(box.all("page", "url")) == 2)


def test_the_page_ends_with_the_box(tmp_path):
    with Served(tmp_path) as box:
        box.process.kill()
    with pytest.raises(ConnectionRefusedError):
        until(lambda: box.client().send("GET", "/") is None)


def test_a_port_that_is_taken_is_named_and_play_goes_on(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        with Running(tmp_path, "--page", address, settings=SETTINGS) as box:
            box.press("back")
            box.choose("connect")
            until(lambda: "I could not start my page." in box.all("say", "text"))
    assert f"no page at {address}" in box.errors
    assert "started again" not in box.errors


def test_the_box_loads_none_of_the_pages_libraries():
    program = "import sys, companion.commands.run, companion.page.link.session; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True
    )
    assert "companion.page.link.session" in loaded.stdout.split()
    assert not {"aiohttp", "segno", "ifaddr", "asyncio"} & set(loaded.stdout.split())
