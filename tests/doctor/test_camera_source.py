"""What doctor says of a camera that cannot be opened. None of this computer's own is looked at."""

import os
import sys

import pytest
from msgspec import convert

from companion.camera import finding
from companion.core.settings import Settings
from companion.doctor.camera import check_camera
from companion.doctor.findings import Checkup
from companion.storage.folders import find_folders

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it fakes Linux's devices")


@pytest.fixture
def said_of(tmp_path, monkeypatch):
    monkeypatch.setattr(finding, "WEBCAMS", tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))

    def said(source):
        settings = convert({"camera": {"source": source}}, Settings)
        checkup = Checkup(find_folders(str(tmp_path), None), None, False, settings, True)
        (found,) = check_camera(checkup)
        assert found.verdict == "MEND"
        return f"{found.text}. {found.fix}"

    return said


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("auto", "none is plugged in"),
        ("pi", "apt install rpicam-apps-lite"),
        ("987", "there is no /dev/video987"),
        ("/dev/video987", "there is no /dev/video987"),
        ("table.jpg", "table.jpg. Put a picture there"),
    ],
)
def test_what_is_missing_is_named(said_of, source, words):
    assert words in said_of(source)


def test_a_module_that_is_not_listed_has_a_loose_cable(said_of, tmp_path):
    program = tmp_path / finding.MODULE_PROGRAM
    program.write_text("#!/bin/sh\necho 'No cameras available!'\n")
    program.chmod(0o755)
    assert "ribbon cable" in said_of("pi")


def test_a_webcam_that_may_not_be_opened_needs_the_group(said_of, tmp_path, monkeypatch):
    (tmp_path / "usb-Otter-video-index0").touch()
    assert "the board has no photo" in said_of("auto")
    monkeypatch.setattr(os, "access", lambda _, mode: mode == os.F_OK)
    assert "--groups video" in said_of("auto")
