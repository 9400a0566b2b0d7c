"""The outing as the referee sees it."""

from msgspec.structs import asdict

from companion.core.phrases import say
from companion.games.picnic import (
    by_ear,
    commentary,
    documents,
    edit,
    measure,
    quick,
    rules,
    score,
    set_up,
    telling,
    view,
)
from companion.games.picnic.looks import LOOKS
from companion.games.picnic.marking import MARKING
from companion.games.picnic.opponent import OPPONENT
from companion.games.picnic.position import Outing, Rules, winners
from companion.games.picnic.tally import Finds
from companion.games.picnic.wheel import WHEEL
from companion.protocol.game import Commentary, Corrections, Game, Layout, QuickPace, Slide

_SLIDES = {
    "aim": "picnic",
    "turn": "wheel",
    "string": "string",
    "food": "apple",
    "turning": "pineapple",
    "end": "trophy",
    "advanced": "carrot",
}

GAME = Game[Outing](
    wheel=WHEEL,
    set_up=set_up.set_up,
    moves=rules.moves,
    winners=winners,
    view=view.view,
    describe=telling.describe,
    write=documents.write,
    read=documents.read,
    rules=asdict(Rules()),
    how_to_play=[Slide((picture,), say(f"picnic.how.{name}")) for name, picture in _SLIDES.items()],
    layout=Layout(
        key="table",
        stand_in=documents.STAND_IN,
        check=lambda layout: documents.write_table(documents.read_layout(layout)),
        teach=measure.teach,
        taught_key="string",
        picture="ruler",
        fit=documents.on_layout,
        marking=MARKING,
        move_onto=documents.moved_onto,
    ),
    corrections=Corrections(
        title=say("menu.fix_table"),
        pieces=edit.pieces,
        places=edit.places,
        put=edit.put_animal,
        arrive=edit.arrive,
        afresh=edit.afresh,
        impossible=documents.impossible,
        why_not=rules.why_not,
        kinds=edit.KINDS_OF_FIX,
        doubts=edit.doubts,
    ),
    put_back=set_up.put_back,
    score=score.score,
    opponent=OPPONENT,
    by_ear=by_ear.moves,
    quick=QuickPace(quick.result, quick.moves),
    commentary=Commentary(
        commentary.scores, commentary.remark, commentary.look_back, commentary.standing
    ),
    looks=LOOKS,
    tally=Finds,
)
