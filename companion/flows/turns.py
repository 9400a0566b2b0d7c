"""The wheel, and whose turn it is."""

from companion.core.records import Record
from companion.core.wheel import Sector
from companion.flows.context import Context
from companion.flows.menus.choose_players import choose_players, nobody_plays, take_waiting_seats
from companion.flows.spinner import Spinner
from companion.flows.way_to_play import (
    MenuItem,
    ask_who_won,
    ask_whose_turn,
    celebrate,
    naming_the_winners,
)
from companion.protocol.dialogue import Dialogue, option


class Turns(Spinner):
    name = "turns"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        last = self.records[-1] if self.records else Record("")
        self._player: str = last.fields.get("player", "")
        self._order = context.players
        """The order of play when the turn was last given."""
        if last.kind == "spin" and self._player in context.players and not self._turn_is_open:
            self.pass_the_turn(self._sector(-1))

    @property
    def player(self) -> str:
        players, before = self.context.players, self._order
        if self._player in players or self._player not in before:
            return self._player if self._player in players else players[0]
        # The page has taken this colour away: its player has a new one, or the next one is up.
        place = before.index(self._player)
        if len(players) == len(before) and players[place] not in before:
            return players[place]
        return next((c for c in (*before[place:], *before) if c in players), players[0])

    @property
    def players(self) -> tuple[str, ...]:
        return self.context.players

    def pass_the_turn(self, result: Sector | None) -> None:
        if result and result.turn_to in self.players:
            self._player = result.turn_to
        else:
            self._move_on(0 if result and result.again else 1)

    def hand_the_turn_back(self, result: Sector) -> None:
        self._move_on(0 if result.again else -1)

    def _move_on(self, seats: int) -> None:
        players = self.players
        self._player = players[(players.index(self.player) + seats) % len(players)]
        self._order = players

    def players_changed(self) -> None:
        self._player, self._turn_is_open, self._goes_again = "", False, False

    def begin_anew(self) -> Dialogue[None]:
        yield from take_waiting_seats(self.context)
        self.players_changed()

    def run(self) -> Dialogue[None]:
        settings = self.context.settings
        if not (settings.players or settings.lock) or nobody_plays(settings, self.players):
            yield from choose_players(self.context)
        if self._player:
            self._player = self.player
        self._order = self.players
        yield from super().run()

    def menu_items(self) -> list[MenuItem]:
        items: list[MenuItem] = [option("menu.someone_won", "trophy", self._someone_won)]
        if not self.context.settings.lock:  # It would buy a new spin.
            items.append(option("menu.whose_turn", "turns", self._whose_turn))
        more = super().menu_items()
        if self.context.settings.next_game and all(item.id != "new-game" for item in more):
            items.append(option("menu.new_game", "new", self._new_game))
        return items + more

    def _someone_won(self) -> Dialogue[None]:
        winner = yield from ask_who_won(self.players, self._owner)
        self._player = ""
        over = Record("over", self.context.wheel().history, self.name, {"winners": [winner]})
        yield naming_the_winners(over, self.context)
        yield from self.start_afresh()
        yield from celebrate((winner,), self.boxes)
        yield from take_waiting_seats(self.context)

    def _whose_turn(self) -> Dialogue[None]:
        self._player = yield from ask_whose_turn(self.players, self.player)
        self._turn_is_open = self._goes_again = False
        yield self.note("turn")
