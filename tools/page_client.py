"""A plain HTTP client for the box's page. Tests and tools both use it."""

import http.client
import json
from contextlib import closing
from typing import Any
from urllib.parse import urlsplit

from msgspec import Struct

PATIENCE_SECONDS = 600


class Response(Struct):
    status: int
    headers: dict[str, str]
    body: bytes


class Client:
    def __init__(self, address: str) -> None:
        self.address, self.cookie = address, ""

    @classmethod
    def paired(cls, link: str) -> "Client":
        """Returns a client that has followed a pairing link."""
        client = cls(urlsplit(link).netloc)
        if client.send("GET", urlsplit(link).path).status != 303:
            raise ValueError(f"{link} pairs nothing")
        return client

    def send(self, method: str, path: str, body: Any = None, **headers: str | None) -> Response:
        """Sends one request, with the cookie and origin of a browser that shows the page.

        A body that is not bytes goes as JSON. A header that is given as None is left out.
        """
        content = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        usual = {"Origin": f"http://{self.address}", "Cookie": self.cookie}
        named = usual | {name.replace("_", "-"): value for name, value in headers.items()}
        given = {name: value for name, value in named.items() if value}
        with closing(http.client.HTTPConnection(self.address, timeout=PATIENCE_SECONDS)) as line:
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
        return next(person for person in self.ask("GET", "people")["people"] if person["id"] == who)

    def change(self, key: list[str], value: Any) -> None:
        """Changes one setting, as the form does."""
        fields = (field for group in self.ask("GET", "settings") for field in group["fields"])
        was = next(field["value"] for field in fields if field["key"] == key)
        self.ask("POST", "settings", {"key": key, "value": value, "was": was})
