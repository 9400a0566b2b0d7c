"""Makes the codes and links that pair a device, and tells the box what became of them."""

import asyncio

import segno

from companion.log import log
from companion.page.link import messages
from companion.page.server.box_link import BoxLink
from companion.page.server.live import Live
from companion.page.server.network import Hotspot, own_address
from companion.page.server.pairing import CODE_SECONDS, Pairing
from companion.protocol.pairing import Invitation, OwnNetwork, PageRole, QrCode

EVERYWHERE = ("0.0.0.0", "::")
HTTP_PORT = 80


class Inviter:
    def __init__(self, pairing: Pairing, box: BoxLink, live: Live, host: str, port: int) -> None:
        self._pairing, self._box, self._live = pairing, box, live
        self._host, self._port = host, port
        self._hotspot = Hotspot()
        self._expiry: asyncio.TimerHandle | None = None
        self._answering: asyncio.Task[None] | None = None
        """The task is held here because asyncio itself keeps only a weak reference to it."""

    def _address(self) -> str:
        """Returns the page's address as a parent would type it."""
        host = self._host
        if host in EVERYWHERE:
            host = own_address() or "127.0.0.1"
        if ":" in host:
            host = f"[{host}]"
        return host if self._port == HTTP_PORT else f"{host}:{self._port}"

    def _lacks_a_network(self) -> bool:
        return self._host in EVERYWHERE and not own_address()

    def announce(self) -> None:
        """Tells the box where the page is, and the links that pair a device with no code."""
        links, address = self._pairing.links, self._address()
        start = f"http://{address}/pair/"
        self._box.send(messages.Serving(start + links["parent"], start + links["table"]))
        log.info('the page is at http://%s. "Connect a phone" in the menu gives a code', address)

    def heard(self, message: messages.CodeWanted | messages.ForgetAll) -> None:
        if isinstance(message, messages.ForgetAll):
            self.forget_all()
        else:
            self._answering = asyncio.create_task(self._answer(message))

    async def _answer(self, wanted: messages.CodeWanted) -> None:
        """Sends the box a code. With no network, it first opens the box's own Wi-Fi."""
        if self._lacks_a_network():
            wifi = await self._hotspot.open(wanted.country)
            if wifi.needs_country and not wanted.country:
                self._box.send(messages.CodeMade(Invitation("", "", (), lacks="country")))
                return
        self._box.send(messages.CodeMade(self.invitation(wanted.role)))

    def invitation(self, role: PageRole) -> Invitation:
        """Makes a new code, with all that a device needs in order to use it."""
        address, code = self._address(), self._pairing.new_code(role)
        if self._expiry:
            self._expiry.cancel()
        self._expiry = asyncio.get_running_loop().call_later(CODE_SECONDS, self._code_ended, False)
        qr = qr_code(f"http://{address}/pair/{code}")
        network = self._own_network()
        return Invitation(address, code, qr, network, "network" if self._lacks_a_network() else "")

    def _own_network(self) -> OwnNetwork | None:
        wifi = self._hotspot.answer
        if not wifi.name:
            return None
        qr = qr_code(f"WIFI:T:WPA;S:{wifi.name};P:{wifi.password};;")
        return OwnNetwork(wifi.name, wifi.password, qr)

    def pair(self, typed: str) -> str | None:
        """Admits a device and returns its cookie, or None if that is no good code or link."""
        had_a_code = self._pairing.has_a_code
        role = self._pairing.role_for(typed)
        if had_a_code and (role or not self._pairing.has_a_code):
            self._code_ended(paired=bool(role))
        return self._pairing.admit(role) if role else None

    def _code_ended(self, paired: bool) -> None:
        self._box.send(messages.CodeEnded(paired))

    def forget_all(self) -> None:
        """Shuts out every device at once, and tells the box the new links."""
        self._pairing.forget_all()
        self._live.drop_all()
        self.announce()


def qr_code(text: str) -> QrCode:
    matrix = segno.make_qr(text, error="L").matrix
    return tuple("".join(map(str, row)) for row in matrix)
