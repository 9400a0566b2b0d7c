"""A family at the quick pace, with a real table by which they judge all that the box says.

They know the box only by its events, its words and the crown on its screen.
"""

import re
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from companion.core.phrases import Line
from companion.core.settings import COLOURS
from companion.games.picnic.table import KINDS, RINGS
from companion.protocol import effects
from companion.protocol.aims import Tap
from companion.protocol.device_events import Pointed
from tools.simulation.real_tables import RealPicnic, RealRace, RealTable
from tools.simulation.simulator import EventLine, Table

REACTION_SECONDS, CLICK_SECONDS = 1.0, 0.25
MOST_TURNS = 1000
SAYS_NOTHING_OF_THE_GAME = {
    "map.put_away", "match.hint", "quick.press_when_done", "referee.can_be_quicker", "menu.title",
    "referee.carry_on", "lotti.teach.stand_in", "lotti.front_of", "lotti.back_of",
    "map.old", "answer.how",
}  # fmt: skip


class Habits(NamedTuple):
    """How a family plays. Each number is a share of its turns."""

    has_a_map: bool = True
    tells: float = 1.0
    deviates: float = 0.3
    """They make any legal move, and not the first that the box lists."""
    miscounts: float = 0.0
    """A piece lands in the wrong place, and nobody notices."""
    mashes: float = 0.0
    """A child hammers on the big button."""
    flicks: float = 0.0
    """A child flicks the knob, and presses if that has not set off a spin."""
    mends: float = 0.0
    """They enter Lotti's whole board afresh, if the box has put its map away."""
    taps: bool = False
    """They tell by a tap on the choice, and not with the knob."""
    tells_until: int = MOST_TURNS
    """The turn from which they tell no more moves."""


class Family(Table):
    def __init__(self, game: str, seed: int, habits: Habits, language: str = "en") -> None:
        self.habits, self._chance = habits, Random(f"family {seed}")
        self.judged, self.false = Counter[str](), Counter[str]()
        """How many statements of each kind the box has made, and how many were false."""
        self.presses = self.clicks = self.taps = 0
        self.named = ""
        """The winner, once the family has told the box."""
        self.real: RealTable | None = None
        self._spin: Any = None
        self._is_to_move = False
        self._to_tell: Sequence[str] = ()
        players = list(COLOURS[: 2 + seed % 3])
        settings: dict[str, Any] = {
            "players": players,
            "referee": {"pace": "quick"},
            game: {"layout": "mapped" if habits.has_a_map else "free"},
        }
        super().__init__(seed, game=game, play="referee", language=language, **settings)
        while "turn" not in self.last:
            self.choose("later" if "later" in self.offered else self.focused)
        self.heard()
        self.real = RealRace(players) if game == "lotti" else self._lay_the_tiles(players)

    def _lay_the_tiles(self, players: list[str]) -> RealPicnic:
        """Copies the box's deal or, if it has no map, shuffles the tiles."""
        kinds = "picnic", *self._chance.sample(KINDS * 4, 16)
        own = [{"kind": kind, "x": x, "y": y} for kind, (x, y) in zip(kinds, RINGS, strict=True)]
        tiles = self.last["position"]["table"]["tiles"] if self.habits.has_a_map else own
        return RealPicnic(players, tiles, self._chance)

    @property
    def _real(self) -> RealTable:
        assert self.real
        return self.real

    def play(self) -> None:
        """Plays until the real game has a winner, or the box has celebrated one."""
        while not (self._real.winner() or "over" in self.last):
            assert self._real.turns < MOST_TURNS, "the game does not end"
            self._act()
            self._hear_out()

    def finish(self) -> None:
        """Tells the box of the winner, and hears it out."""
        for _ in range(100):
            if "over" in self.last:
                break
            self._act()
            self._hear_out()
        self._judge("a win is celebrated", "over" in self.last)

    def _hear_out(self) -> None:
        self.wait(600, lambda: self.lamp and not self.box.telling)

    def _act(self) -> None:
        self.wait(REACTION_SECONDS)
        if self._chance.random() < self.habits.mashes:
            self._mash()
        elif self.habits.flicks and self._chance.random() < self.habits.flicks:
            self._flick()
        elif not self.scene.place:
            self._press()
        elif "someone-won" in self.offered and self._chance.random() < self.habits.mends:
            self._mend()
        else:
            self._answer(self._wanted())

    def _mash(self) -> None:
        for _ in range(self._chance.randrange(2, 12)):
            if "over" not in self.last:
                self._press()
                self.wait(self._chance.choice((0.1, 0.3, 0.6, 1.5)))

    def _flick(self) -> None:
        spins, way = len(self.events("spinning")), self._chance.choice((1, -1))
        for _ in range(self._chance.randrange(3, 9)):
            self.turn(way)
            self.wait(self._chance.uniform(0.02, 0.1))
        self.wait(REACTION_SECONDS)
        if len(self.events("spinning")) == spins:
            self._press()

    def _press(self) -> None:
        self.tap(seconds=0)
        self.presses += 1

    def _wanted(self) -> str:
        """The choice that is true of the real table, if they care to tell it."""
        offered, winner = self.offered, self._real.winner()
        if "yes" in offered:  # Did it reach the carrot?
            self.named = winner
            return "yes" if winner else "no"
        if "nobody-yet" in offered or "tie" in offered:
            self.named = winner
            return winner or offered[0]
        told = next((name for name in self._to_tell if name in offered), "")
        if told and winner:
            self.named = winner if isinstance(self._real, RealRace) else ""
        return told or ("someone-won" if winner and "someone-won" in offered else self.focused)

    def _answer(self, wanted: str) -> None:
        offered = self.offered
        if self.habits.taps and wanted != "spin":
            self.taps += 1
            self.send(Pointed(self.box.offer().question, Tap(offered.index(wanted))))
            return
        clicks = (offered.index(wanted) - offered.index(self.focused)) % len(offered)
        for _ in range(min(clicks, len(offered) - clicks)):
            self.turn(1 if clicks <= len(offered) - clicks else -1)
            self.wait(CLICK_SECONDS)
            self.clicks += 1
        self._hear_out()
        self._press()

    def _mend(self) -> None:
        real = self._real
        if isinstance(real, RealRace) and not real.winner():
            spaces = (s for pair in real.rabbits.values() for s in sorted(pair, reverse=True))
            planks = (f"hole-{plank}" for plank in sorted(real.planks))
            rabbits = (str(space) if space else "start" for space in spaces)
            self.menu("fix", "afresh", *planks, f"site-{real.bridge}", *rabbits)
            if "yes" in self.offered:  # The old map happens to be right.
                self.choose("yes")
            self._to_tell = ("on-the-map",)

    def _move(self) -> None:
        """Makes a move on the real table, now that the box has said the spin."""
        real, habits, chance = self._real, self.habits, self._chance
        self._judge_the_crown()
        moves = real.moves(self._spin)
        by_name = {move.name: move for move in moves}
        listed = (by_name.get(name) or by_name.get(name.split("/")[0]) for name in self.offered)
        move = next(filter(None, listed), moves[0])
        if chance.random() < habits.deviates:
            move = chance.choice([other for other in moves if other != move] or moves)
        names = real.make(move, chance if chance.random() < habits.miscounts else None)
        tells = chance.random() < habits.tells and real.turns < habits.tells_until
        self._to_tell = names if tells else ()
        real.end_the_turn()

    def _report(self, report: EventLine) -> None:
        super()._report(report)
        if self.real is None:
            return
        real = self.real
        match report["event"]:
            case "spin":
                self._spin, self._is_to_move, self._to_tell = report["result"], True, ()
            case "position":
                self._judge("the map", real.looks_like(report["position"]))
            case "tally" if isinstance(real, RealPicnic):
                players = report["tally"]["players"]
                self._judge("the tally", all(_is_true_of(player, real) for player in players))
            case "over":
                self._judge("the winner", report["winners"] == [self.named] == [real.winner()])

    def _carry_out(self, asked: list[effects.Effect]) -> None:
        super()._carry_out(asked)
        if self.real is None:
            return
        for effect in asked:
            for line in effect.lines if isinstance(effect, effects.Say) else ():
                self._judge_a_clause(line)
        if self._is_to_move and self.scene.place and not self.box.telling:
            self._is_to_move = False
            if not self.real.winner():
                self._move()

    def _judge(self, kind: str, is_true: bool) -> None:
        self.judged[kind] += 1
        if not is_true:
            self.false[kind] += 1

    def _judge_the_crown(self) -> None:
        if lead := getattr(self.scene.body, "lead", None):
            self._judge("the crown", (lead.player, lead.margin) == self._real.lead())

    def _judge_a_clause(self, line: Line) -> None:
        """Judges a statement. One that the family does not know stops the run."""
        real, (key, about) = self._real, _key_and_arguments(line)
        is_a_choice = "choices" in self.last and any(line.text in each for each in self.labels)
        if key in ("quick.then", "turns.turn"):
            # A spin is said before its move is made, and spins go on until the box hears of a win.
            next_up = real.colours[(real.turn + 1) % len(real.colours)]
            expected = next_up if self._is_to_move else real.player
            is_true: bool | None = about == [expected] or bool(real.winner())
        elif key == "turns.wins":
            is_true = about == [real.winner()]
        elif key == "remark.leads":
            is_true = about == [(real.lead() or ("",))[0]]
        else:
            is_true = real.bears_out(key, about, self._spin)
        if is_true is not None:
            self._judge(key, is_true)
        else:
            is_harmless = is_a_choice or line.text.endswith("?") or key in SAYS_NOTHING_OF_THE_GAME
            assert is_harmless, f"the family cannot judge {line.id}"


def _key_and_arguments(line: Line) -> tuple[str, list[str]]:
    """Splits a clause's id. Its other wordings, such as `KEY_2`, mean the same as `KEY`."""
    parts = line.id.split(".")
    about = [part for part in parts if part in (*COLOURS, *KINDS)]
    return re.sub(r"_\d$", "", ".".join(part for part in parts if part not in about)), about


def _is_true_of(player: dict[str, Any], real: RealPicnic) -> bool:
    """Whether a tally's player has those pineapples. At the quick pace, food is not counted."""
    return player["food"] in (None, 0) and real.has_found(player["colour"], player["pineapples"])
