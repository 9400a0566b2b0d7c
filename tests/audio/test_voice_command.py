import socket
import threading
import tomllib
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from sound_rig import BYE, HELLO, pitch, seconds

from companion.commands import main, voice
from companion.shipped.words import catalogue

NAME = "de_DE-test-low"
FOLDER = "rhasspy/piper-voices/resolve/main/de/de_DE/test/low"


class Hub(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def copyfile(self, source, outputfile):
        outputfile.write(source.read().removesuffix(b"lost on the way"))


@pytest.fixture
def hub(tmp_path, monkeypatch, install, two_phrases):
    """The folder of one voice, served on the loopback interface."""
    install("piper")
    folder = tmp_path / "hub" / FOLDER
    folder.mkdir(parents=True)
    (folder / f"{NAME}.onnx").write_text("700")
    (folder / f"{NAME}.onnx.json").write_text("{}")
    server = HTTPServer(("127.0.0.1", 0), partial(Hub, directory=tmp_path / "hub"))
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(voice, "catalogue", lambda language: two_phrases)
    monkeypatch.setattr(voice, "languages", lambda: ("en", "de"))
    yield folder
    server.shutdown()
    server.server_close()


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.commands._set_up_output", lambda: None)
    return lambda *words: main([*words, "--data", str(tmp_path / "data")])


def test_a_voice_is_fetched_made_selected_and_then_heard(hub, command, start, tmp_path, uninstall):
    assert command("voice", NAME) == 0
    chosen = tomllib.loads((tmp_path / "data" / "settings.toml").read_text())["sound"]["voice"]
    uninstall("piper")
    rig = start(voice=chosen)
    for line in (HELLO, BYE):
        heard = rig.hear(line)
        assert pitch(heard[4800:14400]) == pytest.approx(700, rel=0.05)
        assert seconds(heard) == pytest.approx(len(line.text) / 50, abs=0.045)


def test_a_second_run_makes_only_what_is_missing_and_fetches_nothing(hub, command, tmp_path):
    command("voice", NAME)
    torn, whole = (tmp_path / "data").rglob("*.clip")
    torn.write_bytes(b"x")
    made = whole.stat().st_mtime_ns
    for path in hub.iterdir():
        path.unlink()
    assert command("voice", NAME) == 0
    assert torn.stat().st_size > 1000
    assert whole.stat().st_mtime_ns == made


@pytest.fixture
def refused(command, capsys, tmp_path):
    def refused(name=NAME):
        assert command("voice", name) == 2
        assert not (tmp_path / "data" / "settings.toml").exists()
        return capsys.readouterr().err

    return refused


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("thorsten", "looks like de_DE-thorsten-medium"),
        ("de_DE-../x-low", "is not the name of a Piper voice"),
        ("de_DE-nobody-low", 'offers no voice "de_DE-nobody-low"'),
        ("fi_FI-harri-low", "one of: en, de"),
    ],
)
def test_a_wrong_name_is_explained_and_leaves_nothing(hub, refused, tmp_path, name, message):
    assert message in refused(name)
    assert not (tmp_path / "data").exists()


def test_no_network_is_explained(hub, refused, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        assert "Check the network" in refused()


@pytest.mark.parametrize(
    ("suffix", "content"), [("onnx", "7lost on the way"), ("onnx.json", "<html>Please sign in")]
)
def test_a_bad_download_is_not_kept(hub, refused, tmp_path, suffix, content):
    (hub / f"{NAME}.{suffix}").write_text(content)
    assert "could not be fetched" in refused()
    assert not list((tmp_path / "data").rglob(f"*.{suffix}"))


def test_no_piper_is_explained_before_anything_is_fetched(hub, refused, monkeypatch, tmp_path):
    monkeypatch.setattr(voice, "find", lambda program: None)
    assert "pip install piper-tts" in refused()
    assert not (tmp_path / "data").exists()


def test_a_piper_that_fails_is_quoted(hub, refused, install):
    install("piper", "raise SystemExit('the model is damaged')")
    assert "piper failed: the model is damaged" in refused()


def test_a_data_folder_that_cannot_be_written_is_named(hub, refused, tmp_path):
    (tmp_path / "data").write_text("a file")
    assert "cannot be written" in refused()


def test_phrases_lists_each_recordings_name_and_words(command, capsys):
    assert command("phrases", "--lang", "en") == 0
    listed = [tuple(row.split("\t")) for row in capsys.readouterr().out.splitlines()]
    assert listed[0][0] == "name.red"
    assert listed[8:] == [(line.id, line.text) for line in catalogue("en").lines()]
    assert len({name.lower() for name, _ in listed}) == len(listed)
