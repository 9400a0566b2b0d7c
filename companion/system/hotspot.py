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
PASSWORD_LENGTH = 12
_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
"""The letters of a password, of which none looks like another."""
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


class WifiOffer(msgspec.Struct, frozen=True):
    """What the page is told: how to join the Wi-Fi, or that a country is needed first."""

    name: str = ""
    """The network's name, or the empty string if there is no Wi-Fi."""
    password: str = ""
    needs_country: bool = False


class _KeptWifi(msgspec.Struct):
    """What is stored between uses, so that a phone which has joined once joins again by itself."""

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


def _kept(path: Path) -> _KeptWifi:
    """Reads the stored name and password, or makes up new ones."""
    with suppress(OSError, ValueError):
        return msgspec.json.decode(path.read_bytes(), type=_KeptWifi)
    password = "".join(secrets.choice(_LETTERS) for _ in range(PASSWORD_LENGTH))
    return _KeptWifi(f"Tabletop {secrets.randbelow(9000) + 1000}", password)


def _country_in_force() -> str:
    """The country whose radio rules apply, or the empty string if none is set.

    The first section of `iw`'s answer is the system's. A radio may have its own after it.
    """
    found = re.search(r"country (\w\w):", _run("iw", "reg", "get"))
    return found[1] if found and found[1].isalpha() else ""


def bring_up(country: str, path: Path) -> WifiOffer:
    """Starts the Wi-Fi, and keeps its name and password in the file at `path`."""
    if "wifi" not in _run("nmcli", "-t", "-f", "TYPE", "device").split():
        return WifiOffer()
    kept = _kept(path)
    if not _country_in_force():
        if re.fullmatch("[A-Z]{2}", country):
            kept.country = country
        if not kept.country:
            return WifiOffer(needs_country=True)
        _run("iw", "reg", "set", kept.country)
    with suppress(OSError):
        path.write_bytes(msgspec.json.encode(kept))
    _run("rfkill", "unblock", "wifi")
    _run("nmcli", "radio", "wifi", "on")
    take_down()
    _add_connection(kept)
    _wait_for_the_radio()
    _run("nmcli", "connection", "up", CONNECTION)
    return WifiOffer(kept.name, kept.password)


def _add_connection(kept: _KeptWifi) -> None:
    # Not saved: after a power cut the box must look for the family's network again.
    words = ["save", "no", "type", "wifi", "con-name", CONNECTION, "ssid", kept.name]
    for key, value in {**_SETTINGS, "wifi-sec.psk": kept.password}.items():
        words += [key, value]
    _run("nmcli", "connection", "add", *words)


def _wait_for_the_radio() -> None:
    """Waits until the radio can be used, which takes a few seconds after it is switched on."""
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
        answer = WifiOffer()
    print(msgspec.json.encode(answer).decode(), flush=True)
    while answer.name and sys.stdin.buffer.read(1):  # Until the page lets go.
        pass
    with suppress(OSError, subprocess.SubprocessError):
        take_down()


if __name__ == "__main__":
    main()
