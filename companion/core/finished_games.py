"""Who won the latest games, and after how many spins, from the journal's records."""

from collections import defaultdict

from msgspec import Struct

from companion.core.records import NEW_GAME, Chain, Record

MOST_GAMES = 50


class FinishedGame(Struct, frozen=True):
    game: str
    time: float
    winners: dict[str, str]
    """Each winning colour, with the id of the person who had it, if anyone did."""
    spins: int


class _GameSoFar(Struct):
    spins: int = 0
    people: dict[str, str] = {}
    """Who last spun for each colour."""
    result: FinishedGame | None = None


class FinishedGames:
    """Give it the records in their order."""

    def __init__(self) -> None:
        self.latest_first: list[FinishedGame] = []
        self._games: defaultdict[Chain, _GameSoFar] = defaultdict(_GameSoFar)

    def note(self, record: Record, time: float) -> None:
        chain, fields = (record.game, record.play), record.fields
        game = self._games[chain]
        if record.kind == "spin":
            game.spins += 1
            game.people[fields.get("player", "")] = fields.get("person", "")
        elif record.kind in ("undo", "fix", "over"):  # A referee's winner can be taken back.
            self.latest_first = [each for each in self.latest_first if each is not game.result]
        if record.kind == "over":
            people = fields.get("people", game.people)
            winners = {colour: people.get(colour, "") for colour in fields["winners"]}
            game.result = FinishedGame(record.game, time, winners, game.spins)
            self.latest_first = [game.result, *self.latest_first[: MOST_GAMES - 1]]
        has_ended_for_good = record.kind == "over" and record.play != "referee"
        if has_ended_for_good or record.kind in ("match", NEW_GAME):
            del self._games[chain]
