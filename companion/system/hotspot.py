"""Makes the box's own Wi-Fi through NetworkManager, until its input ends.

This is the one part that runs as root. All that it takes from the page is a country's two letters.
"""

import os
import re
import secrets
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import msgspec

CONNECTION = "companion-hotspot"
RADIO_SECONDS = 20
_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
"""None that looks like another."""
_SETTINGS = {
    "autoconnect": "no",
    "802-11-wireless.mode": "ap",
    # A Pi's radio takes only these: 2.4 GHz, and WPA2 with no protected management frames.
    "802-11-wireless.band": "bg",
    "wifi-sec.key-mgmt": "wpa-psk",
    "wifi-sec.proto": "rsn",
    "wifi-sec.pairwise": "ccmp",
    "wifi-sec.group": "ccmp",
    "wifi-sec.pmf": "disable",
    "ipv4.method": "shared",
    "ipv6.method": "disabled",
}


class Answer(msgspec.Struct, frozen=True):
    name: str = ""
    """Empty if there is no Wi-Fi."""
    password: str = ""
    needs_country: bool = False


class _Kept(msgspec.Struct):
    """So that a phone which has joined once joins again by itself."""

    name: str
    password: str
    country: str = ""


def _run(*command: str) -> str:
    done = subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        text=True,
        timeout=100,
        check=True,
    )
    return done.stdout


def _kept(path: Path) -> _Kept:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(path.read_bytes(), type=_Kept)
    password = "".join(secrets.choice(_LETTERS) for _ in range(12))
    return _Kept(f"Tabletop {secrets.randbelow(9000) + 1000}", password)


def _country_in_force() -> str:
    """The first section of the answer is the system's. A radio may have its own after it."""
    found = re.search(r"country (\w\w):", _run("iw", "reg", "get"))
    return found[1] if found and found[1].isalpha() else ""


def bring_up(country: str, path: Path) -> Answer:
    if "wifi" not in _run("nmcli", "-t", "-f", "TYPE", "device").split():
        return Answer()
    kept = _kept(path)
    if not _country_in_force():
        kept.country = country if re.fullmatch("[A-Z]{2}", country) else kept.country
        if not kept.country:
            return Answer(needs_country=True)
        _run("iw", "reg", "set", kept.country)
    with suppress(OSError):
        path.write_bytes(msgspec.json.encode(kept))
    _run("rfkill", "unblock", "wifi")
    _run("nmcli", "radio", "wifi", "on")
    settings = {**_SETTINGS, "wifi-sec.psk": kept.password}
    # Not saved: after a power cut the box must look for the family's network again.
    kind = "save", "no", "type", "wifi", "con-name", CONNECTION, "ssid", kept.name
    take_down()
    _run("nmcli", "connection", "add", *kind, *(word for pair in settings.items() for word in pair))
    _when_the_radio_is_ready()
    _run("nmcli", "connection", "up", CONNECTION)
    return Answer(kept.name, kept.password)


def _when_the_radio_is_ready() -> None:
    """It takes a few seconds after being switched on."""
    for _ in range(RADIO_SECONDS):
        if "wifi:unavailable" not in _run("nmcli", "-t", "-f", "TYPE,STATE", "device").split():
            return
        time.sleep(1)


def take_down() -> None:
    if CONNECTION in _run("nmcli", "-t", "-f", "NAME", "connection").splitlines():
        _run("nmcli", "connection", "delete", CONNECTION)


def main() -> None:
    os.environ["LC_ALL"] = "C"
    path = Path(os.environ["STATE_DIRECTORY"], "wifi.json")
    country = sys.stdin.buffer.readline(10).decode(errors="replace").strip()
    try:
        answer = bring_up(country, path)
    except (OSError, subprocess.SubprocessError) as error:
        # Not the error's own words: its command holds the password.
        print(f"no Wi-Fi: {type(error).__name__}", file=sys.stderr)
        answer = Answer()
    print(msgspec.json.encode(answer).decode(), flush=True)
    while answer.name and sys.stdin.buffer.read(1):
        pass
    with suppress(OSError, subprocess.SubprocessError):
        take_down()


if __name__ == "__main__":
    main()
