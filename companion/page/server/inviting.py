"""Makes the codes and links that pair a device, and tells the box what became of them."""

import asyncio

import segno

from companion.log import log
from companion.page.link import messages
from companion.page.server.address import Address
from companion.page.server.box_link import BoxLink
from companion.page.server.live import Live
from companion.page.server.network import Hotspot
from companion.page.server.pairing import CODE_SECONDS, Pairing
from companion.page.server.table_note import TableNote, Whereabouts
from companion.protocol.pairing import Invitation, OwnNetwork, PageRole, QrCode

NETWORK_SECONDS = 40
"""After a start, a Pi gets this long to join a network before it makes its own Wi-Fi again."""


class Inviter:
    def __init__(
        self,
        pairing: Pairing,
        box: BoxLink,
        live: Live,
        note: TableNote,
        address: Address,
        fingerprint: str,
    ) -> None:
        self._pairing, self._box, self._live, self._note = pairing, box, live, note
        self._address, self._fingerprint = address, fingerprint
        self._hotspot = Hotspot()
        self._expiry: asyncio.TimerHandle | None = None
        self._answering: asyncio.Task[None] | None = None
        """The task is held here because asyncio itself keeps only a weak reference to it."""

    def announce(self) -> None:
        """Tells the box where the page is, and the links that pair a device with no code."""
        links, page = self._pairing.links, self._address.link()
        start = f"{page}/pair/"
        self._box.send(messages.Serving(start + links["parent"], start + links["table"]))
        log.info('the page is at %s. "Connect a phone" in the menu gives a code', page)

    def note_a_table(self) -> None:
        """Notes where a device shows the table, so that it finds the page after a restart."""
        if not self._address.is_loopback:
            self._note.write(Whereabouts(self._address, bool(self._hotspot.answer.name)))

    async def meet_the_table_again(self) -> None:
        """Opens the box's own Wi-Fi, if a table display was on it and there is still no other."""
        if self._note.says and self._note.says.on_own_wifi:
            await asyncio.sleep(NETWORK_SECONDS)
            if self._address.lacks_a_network:
                await self._hotspot.open("")

    def heard(self, message: messages.CodeWanted | messages.ForgetAll) -> None:
        if isinstance(message, messages.ForgetAll):
            self.forget_all()
        else:
            self._answering = asyncio.create_task(self._answer(message))

    async def _answer(self, wanted: messages.CodeWanted) -> None:
        """Sends the box a code. With no network, it first opens the box's own Wi-Fi."""
        if self._address.lacks_a_network:
            wifi = await self._hotspot.open(wanted.country)
            if wifi.needs_country and not wanted.country:
                self._box.send(messages.CodeMade(Invitation("", "", (), lacks="country")))
                return
        self._box.send(messages.CodeMade(self.invitation(wanted.role)))

    def invitation(self, role: PageRole) -> Invitation:
        """Makes a new code, with all that a device needs in order to use it."""
        code = self._pairing.new_code(role)
        if self._expiry:
            self._expiry.cancel()
        self._expiry = asyncio.get_running_loop().call_later(CODE_SECONDS, self._code_ended, False)
        qr = qr_code(f"{self._address.link()}/pair/{code}")
        return Invitation(
            self._address.typed(),
            code,
            qr,
            self._own_network(),
            lacks="network" if self._address.lacks_a_network else "",
            fingerprint=self._fingerprint,
        )

    def _own_network(self) -> OwnNetwork | None:
        wifi = self._hotspot.answer
        if not wifi.name:
            return None
        qr = qr_code(f"WIFI:T:WPA;S:{wifi.name};P:{wifi.password};;")
        return OwnNetwork(wifi.name, wifi.password, qr)

    def role_for(self, typed: str) -> PageRole | None:
        """Returns the role that a code or a link gives. The box hears if the tries run out."""
        had_a_code = self._pairing.has_a_code
        role = self._pairing.role_for(typed)
        if had_a_code and not self._pairing.has_a_code:
            self._code_ended(paired=False)
        return role

    def pair(self, role: PageRole, old_cookie: str) -> str:
        """Admits a device, and returns its cookie."""
        if self._pairing.has_a_code:
            self._code_ended(paired=True)
        return self._pairing.admit(role, old_cookie)

    def _code_ended(self, paired: bool) -> None:
        if self._expiry:
            self._expiry.cancel()
        self._box.send(messages.CodeEnded(paired))

    def forget_all(self) -> None:
        """Shuts out every device at once, and tells the box the new links."""
        self._pairing.forget_all()
        self._note.remove()
        self._live.drop_all()
        self.announce()


def qr_code(text: str) -> QrCode:
    matrix = segno.make_qr(text, error="L").matrix
    return tuple("".join(map(str, row)) for row in matrix)
