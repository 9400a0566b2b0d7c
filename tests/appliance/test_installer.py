"""The units and scripts, as the system's own tools judge them. The installer only dry-runs."""

import configparser
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from companion.camera import keeper
from companion.doctor.groups import GROUPS
from companion.page.link.connection import SERVICE_SOCKET
from companion.page.server.network import HOTSPOT_SOCKET
from companion.storage.folders import APPLIANCE_DATA

SYSTEMD = Path(__file__).resolve().parents[2] / "systemd"
UNITS = [*SYSTEMD.glob("*.service"), *SYSTEMD.glob("*.path"), *SYSTEMD.glob("*.socket")]

pytestmark = pytest.mark.skipif(not shutil.which("dpkg"), reason="the installer is for Debian")


def needs(program, package):
    reason = f"{program} is not installed (apt install {package})"
    return pytest.mark.skipif(not shutil.which(program), reason=reason)


def run(*command):
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    return done.returncode, done.stdout


def dry_run(*flags):
    return run(SYSTEMD / "install.sh", "--dry-run", *flags)


def unit(name):
    parser = configparser.ConfigParser(strict=False, interpolation=None)
    parser.read(SYSTEMD / name)
    return parser


@needs("systemd-analyze", "systemd")
def test_systemd_finds_nothing_wrong_with_the_units(tmp_path):
    for path in UNITS:
        # It insists that each program exists, and this computer is no installed box.
        text = re.sub(r"(?m)^(ExecStart=-?)\S+", r"\1/bin/true", path.read_text())
        (tmp_path / path.name).write_text(text)
    status, output = run("systemd-analyze", "verify", *tmp_path.iterdir())
    assert (status, [line for line in output.splitlines() if "companion" in line]) == (0, [])


@needs("systemd-analyze", "systemd")
@pytest.mark.parametrize(
    "name", ["companion", "companion-page@", "companion-hotspot@", "companion-sight@"]
)
def test_a_services_exposure_is_4_or_less(name):
    _, output = run("systemd-analyze", "security", "--offline=yes", SYSTEMD / f"{name}.service")
    assert float(re.search(r"exposure level for \S+ ([\d.]+)", output)[1]) <= 4


@needs("shellcheck", "shellcheck")
def test_shellcheck_finds_nothing_wrong_with_the_scripts():
    assert run("shellcheck", *SYSTEMD.glob("*.sh")) == (0, "")


def test_the_units_and_the_program_agree_on_folders_and_groups():
    service = unit("companion.service")["Service"]
    assert Path("/var/lib", service["StateDirectory"]) == APPLIANCE_DATA
    assert service["SupplementaryGroups"].split() == list(GROUPS)
    watched = unit("companion-power-off.path")["Path"]["PathExists"]
    sockets = (unit(f"companion-{n}.socket")["Socket"]["ListenStream"] for n in ("page", "hotspot"))
    assert tuple(map(Path, sockets)) == (SERVICE_SOCKET, HOTSPOT_SOCKET)
    assert service["PrivateNetwork"] == "yes"
    assert watched == f"/run/{service['RuntimeDirectory']}/power-off"


def test_systemd_ends_a_frozen_sight_once_the_box_has_given_it_up():
    service = unit("companion-sight@.service")["Service"]
    assert (service["Type"], service["WatchdogSignal"]) == ("notify", "SIGKILL")
    assert keeper.STALLED_SECONDS < int(service["WatchdogSec"]) < 2 * keeper.STALLED_SECONDS
    assert int(service["TimeoutStartSec"]) > keeper.STARTING_SECONDS


def test_sights_unit_has_no_network_and_nowhere_to_write():
    service = unit("companion-sight@.service")["Service"]
    assert (service["PrivateNetwork"], service["ProtectSystem"]) == ("yes", "strict")
    assert {"/run", "-/dev/shm"} <= set(service["ReadOnlyPaths"].split())
    assert not {"StateDirectory", "ReadWritePaths", "PrivateTmp"} & set(service)
    assert Path(unit("companion-sight.socket")["Socket"]["ListenStream"]) == keeper.SERVICE_SOCKET


@pytest.mark.skipif(os.access("/opt/companion", os.F_OK), reason="it may have the libraries")
def test_the_cameras_libraries_are_installed_only_when_asked_for():
    assert "[camera]" not in dry_run()[1]
    assert re.search(r"(?s)pip install.*\[camera\]\n.*companion.sight", dry_run("--camera")[1])


def test_packages_that_are_there_are_not_upgraded():
    assert re.search(r"(?m)^\+ apt-get .* install --no-upgrade .* wpasupplicant", dry_run()[1])


def test_files_made_by_a_typed_command_may_be_written_by_the_group(tmp_path):
    wrapper = (SYSTEMD / "companion.sh").read_text()
    wrapper = wrapper.replace("/opt/companion/bin/companion", "touch")
    subprocess.run(["sh", "-c", wrapper, "companion", tmp_path / "a file"], umask=0o077, check=True)
    assert (tmp_path / "a file").stat().st_mode & 0o777 == 0o660


def test_every_file_beside_the_installer_is_installed_and_uninstalled():
    status, output = dry_run()
    installed = re.findall(r"(?m)^\+ install -D -m \d+ (.+) (\S+)$", output)
    beside = {path for path in SYSTEMD.iterdir() if path.suffix != ".py" and path.is_file()}
    assert status == 0
    assert {Path(source) for source, _ in installed} == beside - {SYSTEMD / "install.sh"}
    removals = " ".join(re.findall(r"(?m)^\+ rm -r?f (.*)", dry_run("--uninstall")[1]))
    folders = "/opt/companion", "/var/lib/companion-hotspot"
    assert set(removals.split()) == {*folders, *(target for _, target in installed)}


@pytest.mark.skipif(os.access("/boot/firmware/config.txt", os.F_OK), reason="it may have the lines")
def test_a_dry_run_shows_the_lines_for_the_parts_that_are_named():
    status, output = dry_run("--panel=ssd1306", "--amplifier", "max98357a")
    assert status == 0
    assert re.findall(r"\+dtoverlay=(\w+)", output) == ["ssd1306", "max98357a"]


@pytest.mark.parametrize(
    ("flags", "hint"),
    [
        (["--pannel", "ili9341"], "--help"),
        (["--panel"], "needs a model"),
        (["--panel", "ili9431"], "ili9341"),
        (["--amplifier="], "max98357a"),
        (["--uninstall", "--panel", "ssd1306"], "takes no"),
        (["--uninstall", "--camera"], "takes no"),
    ],
)
def test_a_wrong_flag_is_refused_before_the_first_step(flags, hint):
    status, output = dry_run(*flags)
    assert status == 2
    assert hint in output
    assert not re.search(r"(?m)^\+ ", output)


@pytest.mark.parametrize("architecture", ["armhf", "i386"])
def test_a_32_bit_system_is_refused_but_may_uninstall(tmp_path, monkeypatch, architecture):
    (tmp_path / "dpkg").write_text(f"#!/bin/sh\necho {architecture}\n")
    (tmp_path / "dpkg").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    status, output = dry_run()
    assert (status, output.count("\n")) == (2, 1)
    assert architecture in output and "Lite (64-bit)" in output
    assert dry_run("--uninstall")[0] == 0


def test_only_wheels_are_installed_and_are_imported_before_the_service_is_enabled():
    steps = re.search(r"(?s)pip install(.*?)\n.* -c (import .*?)\n.* enable ", dry_run()[1])
    assert "--only-binary :all:" in steps[1]
    # evdev comes from apt.
    assert run(sys.executable, "-c", steps[2].replace(" evdev,", "")) == (0, "")
