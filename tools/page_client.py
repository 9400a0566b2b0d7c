"""A plain client for the box's page. Tests and tools both use it."""

import http.client
import json
import ssl
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any
from urllib.parse import urlsplit

from msgspec import Struct

PATIENCE_SECONDS = 600


class Response(Struct):
    status: int
    headers: dict[str, str]
    body: bytes


def local(link: str) -> str:
    """Returns a link of a box on this machine, with the loopback address in place of its own."""
    parts = urlsplit(link)
    return parts._replace(netloc=f"127.0.0.1:{parts.port}").geturl()


class Client:
    def __init__(self, address: str, scheme: str = "http") -> None:
        self.address, self.scheme, self.cookie = address, scheme, ""

    @classmethod
    def paired(cls, link: str) -> "Client":
        """Returns a client that has followed a pairing link."""
        client = cls(urlsplit(link).netloc, urlsplit(link).scheme)
        if client.send("GET", urlsplit(link).path).status != 303:
            raise ValueError(f"{link} pairs nothing")
        return client

    def connection(self) -> http.client.HTTPConnection:
        if self.scheme == "http":
            return http.client.HTTPConnection(self.address, timeout=PATIENCE_SECONDS)
        # As a browser that has been told to go on, it takes the box's own certificate.
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
        return http.client.HTTPSConnection(self.address, timeout=PATIENCE_SECONDS, context=tls)

    def send(self, method: str, path: str, body: Any = None, **headers: str | None) -> Response:
        """Sends one request, with the cookie and origin of a browser that shows the page.

        A body that is not bytes goes as JSON. A header that is given as None is left out.
        """
        content = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        usual = {"Origin": f"{self.scheme}://{self.address}", "Cookie": self.cookie}
        named = usual | {name.replace("_", "-"): value for name, value in headers.items()}
        given = {name: value for name, value in named.items() if value}
        with closing(self.connection()) as line:
            line.request(method, path, content, given)
            answer = line.getresponse()
            self.cookie = answer.getheader("Set-Cookie", self.cookie).partition(";")[0]
            return Response(answer.status, dict(answer.getheaders()), answer.read())

    def ask(self, method: str, path: str, body: Any = None) -> Any:
        """Returns the decoded answer of a route under /api/, which has to succeed."""
        response = self.send(method, f"/api/{path}", body)
        if response.status != 200:
            raise ValueError(response)
        return json.loads(response.body)

    def refusal(self, method: str, path: str, body: Any = None, **headers: str) -> tuple[int, str]:
        """Returns the status and the reason with which a route under /api/ has to refuse."""
        response = self.send(method, f"/api/{path}", body, **headers)
        if response.status < 400:
            raise ValueError(response)
        return response.status, json.loads(response.body)["error"]

    def person(self, who: str) -> Any:
        """Returns the person with this id or this name."""
        people = self.ask("GET", "people")["people"]
        return next(person for person in people if who in (person["id"], person["name"]))

    def change(self, key: list[str], value: Any) -> None:
        """Changes one setting, as the form does."""
        fields = (field for group in self.ask("GET", "settings") for field in group["fields"])
        was = next(field["value"] for field in fields if field["key"] == key)
        self.ask("POST", "settings", {"key": key, "value": value, "was": was})


def _takes_a_tap(view: Any) -> bool:
    return bool(view["targets"]) and all(target["ready"] for target in view["targets"])


class Watcher:
    """Watches the table as a tablet does, and points at it."""

    def __init__(self, client: Client) -> None:
        self._client, self._line = client, client.connection()
        self._line.request("GET", "/api/live?watch", headers={"Cookie": client.cookie})
        self._response = self._line.getresponse()
        self.views: list[Any] = []
        """Every view that has been read so far."""
        self._stream = next(self.events())["stream"]

    def __enter__(self) -> "Watcher":
        return self

    def __exit__(self, *_: object) -> None:
        self._response.close()
        self._line.close()

    def events(self) -> Iterator[Any]:
        while line := self._response.readline():
            if line.startswith(b"data: "):
                yield json.loads(line.removeprefix(b"data: "))

    def view(self, wanted: Callable[[Any], object] = _takes_a_tap) -> Any:
        """Waits for a view that is as wanted."""
        for event in self.events():
            if event["kind"] == "view":
                self.views.append(event)
                if wanted(event):
                    return event
        raise ConnectionError("the stream has ended")

    def point(self, view: Any, **aim: object) -> None:
        self._client.ask("POST", f"live/{self._stream}", {"point": [view["question"], aim]})

    def tap(self, view: Any, name: str) -> Any:
        """Taps the target with this id, and returns the view of the next question."""
        index = next(each["index"] for each in view["targets"] if each["id"] == name)
        self.point(view, type="Tap", target=index)
        return self.view(lambda new: new["question"] != view["question"] and _takes_a_tap(new))
