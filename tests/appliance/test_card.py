"""The card builder, as far as it goes without root, a network or a real system."""

import hashlib
import json
import lzma
import os
import shutil
import struct
import subprocess
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from tools import release
from tools.card import __main__ as builder
from tools.card import chroot, image, manifest, system
from tools.card.programs import PROJECT, Refusal, run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="cards are built on Linux")
MEBIBYTE = image.MEBIBYTE
PARTS = ["--panel", "ili9341", "--amplifier", "none"]


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"{' and '.join(missing)} not installed")


def disk(kinds=(0x0C, 0x83)):
    """A disk image that has a partition table with an id, and a mebibyte for each partition."""
    table = b"".join(
        struct.pack("<B3sB3sII", 0, b"CHS", kind, b"chs", 2048 * n, 2048)
        for n, kind in enumerate(kinds, start=1)
    )
    sector = b"DISK\0\0".rjust(446, b"\0") + table.ljust(64, b"\0") + b"\x55\xaa"
    return sector.ljust((len(kinds) + 1) * MEBIBYTE, b"\0")


@pytest.fixture
def card(tmp_path):
    (tmp_path / "card.img").write_bytes(disk())
    return tmp_path / "card.img"


def put(root, name, content=b""):
    (root / name).parent.mkdir(parents=True, exist_ok=True)
    (root / name).write_bytes(content)


@pytest.fixture
def root(tmp_path):
    put(tmp_path, "usr/bin/dpkg", b"\x7fELF".ljust(18, b"\0") + b"\xb7\0")
    put(tmp_path, "etc/shadow", b"root:*:20000::::::\npi:!:20000::::::\n")
    return tmp_path


@pytest.mark.parametrize(
    ("content", "flags", "hint"),
    [
        (None, PARTS, "is no file"),
        (b"", PARTS, "Download Raspberry Pi OS Lite"),
        (b"PK\3\4" * 999, PARTS, "is no image"),
        (lzma.compress(disk())[:30], PARTS, "is no image"),
        (disk((0xEE,)), PARTS, "is no image"),
        (disk((0x0C, 0x83, 0x83)), PARTS, "is no image"),
        (disk(), PARTS[:2], "--amplifier"),
        (disk(), ["--panel", "ili9431", *PARTS[2:]], "ili9341"),
        (disk(), [*PARTS, "--url", "example.org"], "https://"),
    ],
    ids=range(9),
)
def test_bad_input_is_refused_before_anything_is_made(tmp_path, content, flags, hint):
    if content is not None:
        (tmp_path / "lite.img").write_bytes(content)
    # With -S, as under sudo, there is only the standard library.
    command = [sys.executable, "-S", "-m", "tools.card", tmp_path / "lite.img", *flags]
    done = subprocess.run(
        [*command, "-o", tmp_path / "out"], cwd=PROJECT, capture_output=True, text=True
    )
    assert (done.returncode, (tmp_path / "out").exists()) == (2, False)
    assert hint in done.stderr and "Traceback" not in done.stderr


@needs("xz")
@pytest.mark.parametrize("pack", [bytes, lzma.compress])
def test_an_image_is_unpacked_whole_or_refused(tmp_path, pack):
    source, card = tmp_path / "download", tmp_path / "card.img"
    source.write_bytes(pack(disk()))
    image.unpack(source, card)
    assert card.read_bytes() == disk()
    source.write_bytes(pack(disk())[:-20])
    with pytest.raises(Refusal, match=r"whole|again"):
        image.unpack(source, card)


def test_lengthening_changes_only_the_root_partitions_size(card):
    image.lengthen_root(card, 3 * MEBIBYTE)
    assert image.partitions(card) == ((MEBIBYTE, MEBIBYTE), (2 * MEBIBYTE, 4 * MEBIBYTE))
    content = card.read_bytes()
    assert len(content) == 6 * MEBIBYTE
    assert [at for at in range(512) if content[at] != disk()[at]] == [475]


@needs("mformat")
def test_new_and_changed_boot_files_go_back_to_the_partition(card, tmp_path):
    run("mformat", "-i", f"{card}@@{MEBIBYTE}", "-T", "2048")
    run("mmd", "-i", f"{card}@@{MEBIBYTE}", "::overlays")
    with image.boot_files(card, tmp_path / "first") as boot:
        put(boot, "config.txt", b"old")
        put(boot, "overlays/ssd1306.dtbo", b"kept")
    with image.boot_files(card, tmp_path / "second") as boot:
        put(boot, "config.txt", b"new")
        (boot / "companion/wheels").mkdir(parents=True)
    with image.boot_files(card, tmp_path / "third") as boot:
        assert (boot / "config.txt").read_bytes() == b"new"
        assert (boot / "overlays/ssd1306.dtbo").read_bytes() == b"kept"
        assert (boot / "companion/wheels").is_dir()


@needs("xz")
def test_the_manifest_describes_what_imager_will_unpack(card, tmp_path):
    packed, models = tmp_path / "box.img.xz", {"panel": "ssd1306"}
    image.pack(card, packed)
    listing = manifest.describe(
        card, packed, tmp_path / "box.svg", "https://example.org/box/", "systemd", models
    )
    (entry,), unpacked = listing["os_list"], lzma.decompress(packed.read_bytes())
    # What Imager's schema requires.
    assert entry.keys() >= {"name", "description", "icon", "release_date", "init_format"}
    assert entry["url"] == "https://example.org/box/box.img.xz"
    assert entry["extract_size"] == len(unpacked)
    assert entry["extract_sha256"] == hashlib.sha256(unpacked).hexdigest()
    assert entry["image_download_size"] == packed.stat().st_size
    assert all(set(board["tags"]) & set(entry["devices"]) for board in listing["imager"]["devices"])


@needs("xz", "dpkg")
def test_a_card_with_a_camera_gets_its_libraries_and_says_so(card, tmp_path, monkeypatch):
    """All that needs root is left out, and the real installer makes a dry run of its flags."""
    steps = []

    def dry_run(command, cwd):
        _, work, _, *flags = command[command.index("tools.card.chroot") + 1 :]
        (work / "init_format").write_text("systemd")
        steps.append(run(PROJECT / "systemd/install.sh", "--dry-run", *flags))
        return subprocess.CompletedProcess(command, 0)

    for name in ("make_room", "check_file_system", "boot_files", "root_device"):
        monkeypatch.setattr(image, name, lambda *_: nullcontext())
    monkeypatch.setattr(builder, "check_programs", lambda: None)
    monkeypatch.setattr(builder, "subprocess", SimpleNamespace(run=dry_run))
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    out = tmp_path / "out"
    monkeypatch.setattr(sys, "argv", ["card", str(card), *PARTS, "--camera", "-o", str(out)])
    builder.build(builder.read_options())
    (said,) = steps
    assert "[camera]" in said and "fonts-symbola" in said and "ili9341" in said
    name = "companion-ili9341-none-camera"
    (entry,) = json.loads((out / f"{name}.rpi-imager-manifest").read_text())["os_list"]
    assert entry["url"] == (out / f"{name}.img.xz").as_uri()
    assert "camera: yes" in entry["description"]


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("usr/bin/dpkg", b"\x7fELF".ljust(18, b"\0") + b"\x28\0", "no 64-bit"),
        ("etc/shadow", b"root:*:1::::::\nanna:$y$j9T$salt$hash:1::::::\n", "a password for anna"),
        ("etc/ssh/ssh_host_ed25519_key", b"", "/etc/ssh/ssh_host_ed25519_key"),
        ("etc/NetworkManager/system-connections/home.nmconnection", b"", "home.nmconnection"),
        ("var/lib/companion/journal.sqlite", b"", "/var/lib/companion"),
    ],
)
def test_a_32_bit_or_a_used_system_is_refused(root, name, content, said):
    system.check(root)
    put(root, name, content)
    with pytest.raises(Refusal, match=said):
        system.check(root)


def test_imager_is_told_of_cloud_init_only_if_the_system_has_it(root):
    assert system.init_format(root) == "systemd"
    put(root, "usr/bin/cloud-init")
    assert system.init_format(root) == "cloudinit-rpi"


@needs("systemctl")
def test_systemd_sees_the_first_start_wizard_masked_and_the_login_enabled(root):
    put(root, "lib/systemd/system/getty@.service", b"[Install]\nWantedBy=getty.target\n")
    system.turn_off_wizards(root)
    units = "systemd-firstboot.service", "getty@tty1.service"
    assert run("systemctl", "--root", root, "is-enabled", *units).split() == ["masked", "enabled"]


@pytest.mark.parametrize(
    ("before", "after"), [("uninitialized\n",) * 2, ("", ""), ("1f" * 16 + "\n", "")]
)
def test_no_two_boxes_get_the_same_machine_id(root, before, after):
    put(root, "etc/machine-id", before.encode())
    with system.without_machine_id(root):
        for name in ("etc/machine-id", "var/lib/dbus/machine-id"):
            put(root, name, b"2e" * 16)
    assert (root / "etc/machine-id").read_text() == after
    assert not (root / "var/lib/dbus/machine-id").exists()


def test_what_was_set_aside_comes_back_even_after_a_failure_and_no_link_is_followed(root):
    link, absent = root / "etc/resolv.conf", root / "etc/policy-rc.d"
    link.symlink_to(root / "outside")
    with pytest.raises(Refusal), system.set_aside(link), system.set_aside(absent):
        link.write_text("nameserver")
        raise Refusal
    assert link.readlink() == root / "outside"
    assert sorted(path.name for path in link.parent.iterdir()) == ["resolv.conf", "shadow"]
    assert not link.exists()


def test_the_installer_learns_the_way_to_the_network_and_nothing_else_of_the_builder(root):
    (root / "run").mkdir()
    own = {"https_proxy": "a proxy", "SUDO_USER": "anna", "HOME": "/home/anna", "TOKEN": "anna's"}
    variables = chroot.environment(root, own)
    assert variables["https_proxy"] == "a proxy"
    assert "anna" not in str(variables)


def test_a_release_from_a_wrong_image_is_refused_before_anything_is_made(tmp_path, monkeypatch):
    (tmp_path / "lite.img").write_text("not an image")
    monkeypatch.setattr(os, "geteuid", lambda: 0)  # The refusal needs no root, and so no sudo.
    monkeypatch.setattr(sys, "argv", ["release", str(tmp_path / "lite.img"), f"-o{tmp_path}/out"])
    assert (release.main(), (tmp_path / "out").exists()) == (2, False)
