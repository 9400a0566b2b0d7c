"""Where a phone can find the box, and the box's own Wi-Fi for when there is no network."""

import asyncio
from ipaddress import IPv4Address
from pathlib import Path

import ifaddr
import msgspec

from companion.log import log
from companion.system.hotspot import WifiOffer

HOTSPOT_SOCKET = Path("/run/companion-hotspot.socket")
"""systemd runs `hotspot.py` for whoever connects here. Only a box has it."""
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "tailscale", "wg")


def own_address() -> str:
    """Returns the address likeliest to be in a phone's reach, or "" if there is no network."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        if adapter.nice_name.startswith(_VIRTUAL):
            continue
        is_wired = not adapter.name.startswith("wl")
        for address in _outward_addresses(adapter):
            ranked.append((is_wired, not address.is_private, str(address)))
    if not ranked:
        return ""
    _, _, best = min(ranked)  # Wi-Fi comes before a cable, and private before public.
    return best


def _outward_addresses(adapter: ifaddr.Adapter) -> list[IPv4Address]:
    addresses = [IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4]
    return [each for each in addresses if not (each.is_loopback or each.is_link_local)]


class Hotspot:
    """The box's own Wi-Fi, which stays up for as long as this process holds its socket open."""

    def __init__(self) -> None:
        self.answer = WifiOffer()
        self._writer: asyncio.StreamWriter | None = None
        self._opening = asyncio.Lock()
        """A second request would end the first one's helper, which takes the Wi-Fi down."""

    async def open(self, country: str) -> WifiOffer:
        """Asks for the Wi-Fi, unless it is up already or this machine is not a box."""
        async with self._opening:
            if not self.answer.name and HOTSPOT_SOCKET.exists():
                await self._ask(country)
        return self.answer

    async def _ask(self, country: str) -> None:
        try:
            reader, self._writer = await asyncio.open_unix_connection(HOTSPOT_SOCKET)
            self._writer.write(f"{country}\n".encode())
            self.answer = msgspec.json.decode(await reader.readline(), type=WifiOffer)
            if not self.answer.name:
                self._writer.close()
        except (OSError, msgspec.DecodeError) as error:
            log.warning("no Wi-Fi of the box's own: %s", error)
