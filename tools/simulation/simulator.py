"""The real core on a fake clock, worked in a player's verbs. Tests and tools both play on it."""

from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random
from typing import Any

from companion import games
from companion.core.chance import Chance, draws_of
from companion.core.fairness import of_wheel
from companion.core.notices import Notice, OwnWheels
from companion.core.phrases import Line
from companion.core.records import BROWSED, Chain, JournalEnd, Record
from companion.core.settings import Key, Settings
from companion.core.snapshot import Snapshot
from companion.core.wheel import Wheel
from companion.engine.box import Box
from companion.flows.context import Given
from companion.flows.main import build_box
from companion.protocol import device_events, effects, public_events
from companion.protocol.pairing import Invitation
from companion.protocol.scene import Scene
from companion.shipped.words import catalogue, languages
from companion.storage.settings.checking import check_settings

SECONDS_A_LETTER = 0.06
EventLine = dict[str, Any]


def _checked(settings: dict[str, Any]) -> Settings:
    return check_settings(settings, Path("settings.toml")).faultless().value


class Table:
    """Keyword arguments are the keys of a settings file."""

    def __init__(
        self,
        seed: int = 1,
        knob_seen: bool = True,
        journal: Iterable[Record] = (),
        wheels: Iterable[Wheel] = (),
        layouts: dict[str, Any] | None = None,
        **settings: Any,
    ) -> None:
        self.now, self.today = 100.0, "2001-01-01"
        self.notices: tuple[Notice, ...] = ()
        self.journal = [*([BROWSED] if knob_seen else []), *journal]
        self.effects: list[effects.Effect] = []
        self.reports: list[EventLine] = []
        self.on_change: Callable[[], None] = lambda: None
        self.page: Callable[[effects.Invite], Invitation | None] = lambda _: None
        self.disk_seconds, self.disk_works = 0.0, True
        self.last: dict[str, EventLine] = {}
        self.lamp = False
        self._random, self._rigged = Random(seed), deque[int]()
        self._pending: list[tuple[float, device_events.Event]] = []
        self.whim: Chance = self._random.randrange
        self._on_disk: Snapshot | None = None
        own = {wheel.id: wheel for wheel in wheels}
        self.restart(interrupted=False, files=Snapshot(_checked(settings), own, layouts or {}))

    @property
    def snapshot(self) -> Snapshot:
        return self.box.snapshot

    @property
    def settings(self) -> Settings:
        return self.box.settings

    def _draw(self, count: int) -> int:
        return self._rigged.popleft() if self._rigged else self._random.randrange(count)

    def restart(self, interrupted: bool = True, files: Snapshot | None = None) -> None:
        """Pulls the plug, and puts it back; the files may have been edited in between."""
        chains: dict[Chain, list[Record]] = {}
        for record in self.journal:
            key = record.game, record.play
            before = chains.pop(key, [])
            before.append(record)
            chains[key] = [record] if record.kind == "match" else before
        last = next(((r.game, r.play) for r in reversed(self.journal) if r.game), None)
        end = JournalEnd(chains, last if interrupted else None)
        self._pending.clear()
        self.last.clear()
        given = Given(
            end,
            catalogue,
            languages(),
            self._draw,
            lambda n: self.whim(n),
            lambda: self.today,
            can_have_a_camera=lambda: True,
        )
        self.box: Box = build_box(files or self.snapshot, given)
        self._carry_out(self.box.start(self.now))

    def reload(self, files: Snapshot, edited: frozenset[Key] = frozenset()) -> None:
        """The files now say this. The box gets SIGHUP, or hears which keys the page has edited."""
        self._on_disk = files
        self.send(device_events.ReloadAsked(edited))
        self.wait(0)

    def send(self, event: device_events.Event) -> None:
        self._carry_out(self.box.handle(event, self.now))

    def _carry_out(self, asked: list[effects.Effect]) -> None:
        self.effects += asked
        for effect in asked:
            match effect:
                case public_events.PublicEvent():
                    self._report({"t": self.now, **effect.line()})
                case effects.Say(speech_id, lines):
                    self._pending.append(
                        (self.speech_ends(lines), device_events.SpeechEnded(speech_id))
                    )
                case effects.Store(ticket, record):
                    if self.disk_works:
                        self.journal.append(record)
                    stored = device_events.Stored(ticket, self.disk_works)
                    self._pending.append((self.now + self.disk_seconds, stored))
                case effects.ListWheels(last_good):
                    self._pending.append(
                        (
                            self.now,
                            device_events.Fetched(
                                effect, OwnWheels(last_good.wheels, self.notices)
                            ),
                        )
                    )
                case effects.AuditWheel(wheel):
                    self._pending.append(
                        (self.now, device_events.Fetched(effect, self._audit(wheel)))
                    )
                case effects.Reload(last_good):
                    files, self._on_disk = self._on_disk or last_good, None
                    self._pending.append((self.now, device_events.Reloaded(effect, files)))
                case effects.Invite():
                    self._pending.append(
                        (self.now, device_events.Fetched(effect, self.page(effect)))
                    )
                case effects.Lamp(on):
                    self.lamp = on
        self.on_change()

    def speech_ends(self, lines: tuple[Line, ...]) -> float:
        return self.now + SECONDS_A_LETTER * sum(len(line.text) for line in lines)

    def _report(self, report: EventLine) -> None:
        self.reports.append(report)
        self.last[report["event"]] = report
        if report["event"] == "choices":
            self.last["focus"] = {"index": report["focus"]}

    def _audit(self, game: str) -> Any:
        return of_wheel((draw for record in self.journal for draw in draws_of(record)), game)

    def wait(self, seconds: float, until: Callable[[], object] = lambda: False) -> bool:
        """Whether what was waited for came about."""
        end = self.now + seconds
        while not until():
            self._pending.sort(key=lambda pending: pending[0])
            answer, deadline = self._pending[0][0] if self._pending else None, self.box.deadline()
            due = min((at for at in (answer, deadline) if at is not None), default=None)
            if due is None or due > end:
                self.now = end
                return False
            self.now = max(self.now, due)
            self.send(self._pending.pop(0)[1] if due == answer else device_events.Tick())
        return True

    def settle(self) -> None:
        """Until the lamp says that the box is ready for a press."""
        if not self.wait(120, lambda: self.lamp):
            raise TimeoutError(f"the box is not ready; it last reported {self.reports[-3:]}")

    def edge(self, switch: str, down: bool, source: str = "gpio") -> None:
        self.send(device_events.Edge(source, switch, down, self.now))

    def tap(self, switch: str = "button", seconds: float = 0.05) -> None:
        self.edge(switch, True)
        self.wait(seconds)
        self.edge(switch, False)

    def press(self, switch: str = "button") -> None:
        """As a patient player does: once the box is ready, and then until it is ready again."""
        self.settle()
        self.tap(switch)
        self.wait(0.01)
        self.settle()

    def turn(self, clicks: int) -> None:
        self.send(device_events.Turn(clicks, self.now))

    def rig(self, label: str) -> None:
        """The next draw is the first integer that belongs to this sector."""
        name = self.settings.game
        odds = (games.shipped_wheel(name, self.settings) or self.snapshot.wheels[name]).odds
        self._rigged.append(sum(odds.weights[: odds.labels.index(label)]))

    def spin(self, label: str) -> None:
        self.rig(label)
        self.press()

    @property
    def offered(self) -> list[str]:
        return [item["id"] for item in self.last["choices"]["items"]]

    @property
    def labels(self) -> list[str]:
        return [item["label"] for item in self.last["choices"]["items"]]

    @property
    def focused(self) -> str:
        return self.offered[self.last["focus"]["index"]]

    def browse_to(self, wanted: str) -> None:
        """By id, or by some of its words."""
        self.settle()
        ids, labels = self.offered, self.labels
        matches = [i for i, label in enumerate(labels) if wanted.lower() in label.lower()]
        if wanted not in ids and not matches:
            raise LookupError(f"{wanted!r} is not among {list(zip(ids, labels, strict=True))}")
        self.turn((ids.index(wanted) if wanted in ids else matches[0]) - ids.index(self.focused))

    def choose(self, *wanted: str) -> None:
        for each in wanted:
            self.browse_to(each)
            self.press("knob")

    def menu(self, *wanted: str) -> None:
        """Opens the menu and chooses, by way of "More things" if the first choice is there."""
        self.press("back")
        if wanted and wanted[0] not in self.offered and "more" in self.offered:
            self.choose("more")
        self.choose(*wanted)

    def heard(self) -> str:
        """All that has been said, or is about to be, since this was last asked."""
        self.wait(120, lambda: not self.box.telling)
        said = self.events("say", "text")
        self.reports = [report for report in self.reports if report["event"] != "say"]
        return " ".join(said)

    def events(self, name: str, field: str = "t") -> list[Any]:
        return [report[field] for report in self.reports if report["event"] == name]

    @property
    def position(self) -> Any:
        return self.last["position"]["position"]

    @property
    def scene(self) -> Scene:
        return self.box.scene()


def mid_game(game: str, question: dict[str, Any], **settings: Any) -> Table:
    """A refereed match, resumed at the position of a `companion moves` question, or at a tally."""
    rules = games.game(game)
    if "tally" in question:
        fields = {**question, "rules": {**rules.rules, **question.get("rules", {})}}
    else:
        fields = rules.write(rules.read(question))
    opening = Record("match", game, "referee", fields)
    return Table(journal=[opening], **{"game": game, "play": "referee", **settings})
