"""Which board a camera would watch, going by the family's files."""

from companion import games
from companion.core.settings import Settings
from companion.core.sighting import Watched, WatchedBoard, WatchedTiles
from companion.core.snapshot import Snapshot
from companion.protocol.looks import TileLooks


def watchable_game(settings: Settings) -> str:
    """Returns the game that is being played if a camera can follow it, or else one that it can."""
    watchable = [name for name in games.GAME_IDS if games.game(name).looks]
    return settings.game if settings.game in watchable else watchable[0]


def watched_board(snapshot: Snapshot) -> Watched | None:
    """Returns the tiles of the game that is being refereed, or its board if that has a photo."""
    settings = snapshot.settings
    if settings.play != "referee" or settings.game not in games.GAME_IDS:
        return None
    game, layout = games.game(settings.game), snapshot.layouts.get(settings.game, {})
    spots = tuple((x, y) for x, y in layout.get("spots", ()))
    photo = snapshot.photos.get(spots)
    if isinstance(game.looks, TileLooks):
        return WatchedTiles(game.looks.count, WatchedBoard(photo, spots) if photo else None)
    if not (photo and game.looks and game.layout):
        return None
    return WatchedBoard(photo, game.looks.places(game.layout.check(layout)))
