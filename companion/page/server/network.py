"""Where a phone can find the box, and the box's own Wi-Fi for when there is no network."""

import asyncio
import ipaddress
from pathlib import Path

import ifaddr
import msgspec

from companion.log import log
from companion.system.hotspot import Answer

HOTSPOT_SOCKET = Path("/run/companion-hotspot.socket")
"""systemd runs `hotspot.py` for whoever connects here. Only a box has it."""
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "tailscale", "wg")


def own_address() -> str:
    """The likeliest to be in a phone's reach; empty if there is no network."""
    found = [
        (not adapter.name.startswith("wl"), not address.is_private, str(address))
        for adapter in ifaddr.get_adapters()
        if not adapter.nice_name.startswith(_VIRTUAL)
        for address in (ipaddress.ip_address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str))
        if not (address.is_loopback or address.is_link_local)
    ]
    return min(found)[-1] if found else ""


class Hotspot:
    """It stays up for as long as this process holds its connection open."""

    def __init__(self) -> None:
        self.answer = Answer()
        self._writer: asyncio.StreamWriter | None = None

    async def open(self, country: str) -> Answer:
        if not self.answer.name and HOTSPOT_SOCKET.exists():
            try:
                reader, self._writer = await asyncio.open_unix_connection(HOTSPOT_SOCKET)
                self._writer.write(f"{country}\n".encode())
                self.answer = msgspec.json.decode(await reader.readline(), type=Answer)
                if not self.answer.name:
                    self._writer.close()
            except (OSError, msgspec.DecodeError) as error:
                log.warning("no Wi-Fi of the box's own: %s", error)
        return self.answer
