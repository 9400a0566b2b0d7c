"""Makes the codes and links that pair a device, and tells the box what became of them."""

import asyncio
from typing import Any

from companion.log import log
from companion.page.link import messages
from companion.page.server.network import Hotspot, own_address
from companion.page.server.pairing import CODE_SECONDS
from companion.page.server.site import Site
from companion.protocol.pairing import Invitation, OwnNetwork, PageRole, QrCode

EVERYWHERE = ("0.0.0.0", "::")


class Inviter:
    def __init__(self, site: Site, listening: tuple[Any, ...]) -> None:
        self._site, self._hotspot = site, Hotspot()
        self._host: str = listening[0]
        self._port: int = listening[1]
        self._expiry: asyncio.TimerHandle | None = None
        self._answering: asyncio.Task[None] | None = None

    def _address(self) -> str:
        host = (own_address() or "127.0.0.1") if self._host in EVERYWHERE else self._host
        return (f"[{host}]" if ":" in host else host) + f":{self._port}" * (self._port != 80)

    def announce(self) -> None:
        links, address = self._site.pairing.links, self._address()
        url, table_url = (f"http://{address}/pair/{links[role]}" for role in ("parent", "table"))
        self._site.box.send(messages.Serving(url, table_url))
        log.info('the page is at http://%s. "Connect a phone" in the menu gives a code', address)

    def heard(self, message: messages.CodeWanted | messages.ForgetAll) -> None:
        self._site.used()
        if isinstance(message, messages.ForgetAll):
            self.forget_all()
        else:
            self._answering = asyncio.create_task(self._answer(message))

    async def _answer(self, wanted: messages.CodeWanted) -> None:
        if self._host in EVERYWHERE and not own_address():
            wifi = await self._hotspot.open(wanted.country)
            if wifi.needs_country and not wanted.country:
                self._site.box.send(messages.CodeMade(Invitation("", "", (), lacks="country")))
                return
        self._site.box.send(messages.CodeMade(self.invitation(wanted.role)))

    def invitation(self, role: PageRole) -> Invitation:
        address, code, wifi = (
            self._address(),
            self._site.pairing.new_code(role),
            self._hotspot.answer,
        )
        network = None
        if wifi.name:
            qr = qr_code(f"WIFI:T:WPA;S:{wifi.name};P:{wifi.password};;")
            network = OwnNetwork(wifi.name, wifi.password, qr)
        if self._expiry:
            self._expiry.cancel()
        self._expiry = asyncio.get_running_loop().call_later(CODE_SECONDS, self._tell, False)
        alone = self._host in EVERYWHERE and not own_address()
        qr = qr_code(f"http://{address}/pair/{code}")
        return Invitation(address, code, qr, network, "network" if alone else "")

    def pair(self, typed: str) -> str | None:
        """Gives the device's cookie, if that is a good code or link."""
        pairing = self._site.pairing
        had_a_code, role = pairing.has_a_code, pairing.role_for(typed)
        if had_a_code and (role or not pairing.has_a_code):
            self._tell(paired=bool(role))
        return pairing.admit(role) if role else None

    def _tell(self, paired: bool) -> None:
        self._site.box.send(messages.CodeEnded(paired))

    def forget_all(self) -> None:
        self._site.pairing.forget_all()
        self._site.live.drop_all()
        self.announce()


def qr_code(text: str) -> QrCode:
    import segno

    matrix = segno.make_qr(text, error="L").matrix
    return tuple("".join(map(str, row)) for row in matrix)
