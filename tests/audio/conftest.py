import os
from types import SimpleNamespace

import pytest
from sound_rig import BYE, HELLO, PIPER, Rig, stand_in

from companion.audio import programs


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Starts the speaker, or starts it again."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "output.raw"))
    monkeypatch.setenv("SDL_DISKAUDIODELAY", "2")
    rigs = []

    def start(**settings):
        for rig in rigs:
            rig.speaker.close()
        rigs.append(Rig(tmp_path, **settings))
        return rigs[-1]

    yield start
    for rig in rigs:
        rig.speaker.close()


@pytest.fixture
def two_phrases(monkeypatch):
    """A language small enough to fill the cache in a moment."""
    small = SimpleNamespace(lines=lambda: iter((HELLO, BYE)))
    monkeypatch.setattr("companion.audio.voices.catalogue", lambda language: small)
    return small


@pytest.fixture
def uninstall(monkeypatch):
    gone, find = set(), programs.find
    monkeypatch.setattr(programs, "find", lambda name: None if name in gone else find(name))
    return gone.add


@pytest.fixture
def replace_svox(tmp_path, monkeypatch):
    """Gives Pico's process another library, whose `speak` has this body."""

    def replace(body):
        library = tmp_path / "library"
        library.mkdir()
        speak = f"    def speak(self, text, voice, **options):\n        {body}\n"
        (library / "py_nanotts.py").write_text(f"import os\nclass NanoTTS:\n{speak}")
        monkeypatch.setenv("PYTHONPATH", str(library))

    return replace


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
    return lambda name, source=PIPER: stand_in(tmp_path / "bin", name, source)
