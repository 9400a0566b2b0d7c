"""Where the page listens, and how a browser is told to get there."""

from ipaddress import ip_address

from msgspec import Struct

from companion.page.server.network import own_address

HTTP_PORT, HTTPS_PORT = 80, 443


class Address(Struct, frozen=True):
    host: str
    """The IP address to which the page is bound."""
    port: int

    @property
    def is_loopback(self) -> bool:
        """Whether nothing crosses a network. Only then is the page served without TLS."""
        return ip_address(self.host).is_loopback

    @property
    def lacks_a_network(self) -> bool:
        return ip_address(self.host).is_unspecified and not own_address()

    def typed(self, host: str = "") -> str:
        """Returns what a parent would type: this name for the box, or else its address."""
        host = self._in_a_link(host)
        return host if self.port in (HTTP_PORT, HTTPS_PORT) else f"{host}:{self.port}"

    def link(self, host: str = "") -> str:
        """Returns the start of a link to the page, up to its port."""
        scheme, usual_port = ("http", HTTP_PORT) if self.is_loopback else ("https", HTTPS_PORT)
        port = "" if self.port == usual_port else f":{self.port}"
        return f"{scheme}://{self._in_a_link(host)}{port}"

    def _in_a_link(self, host: str) -> str:
        if not host and ip_address(self.host).is_unspecified:
            return own_address() or "127.0.0.1"
        host = host or self.host
        return f"[{host}]" if ":" in host else host
