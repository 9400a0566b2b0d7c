"""Which board a camera would watch, going by the family's files."""

from companion import games
from companion.core.sighting import WatchedBoard
from companion.core.snapshot import Snapshot


def watched_board(snapshot: Snapshot) -> WatchedBoard | None:
    """Returns the board of the game that is being refereed, if it has a marked photo."""
    settings = snapshot.settings
    if settings.play != "referee" or settings.game not in games.GAME_IDS:
        return None
    game, layout = games.game(settings.game), snapshot.layouts.get(settings.game, {})
    photo = snapshot.photos.get(tuple((x, y) for x, y in layout.get("spots", ())))
    if not (photo and game.looks and game.layout):
        return None
    return WatchedBoard(photo, game.looks.places(game.layout.check(layout)))
