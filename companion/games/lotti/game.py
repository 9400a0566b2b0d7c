"""The race as the referee sees it."""

from msgspec.structs import asdict

from companion.core.phrases import say
from companion.games.lotti import (
    by_ear,
    commentary,
    documents,
    edit,
    objections,
    quick,
    rules,
    set_up,
    teach,
    telling,
    view,
)
from companion.games.lotti.looks import LOOKS
from companion.games.lotti.marking import MARKING
from companion.games.lotti.opponent import OPPONENT
from companion.games.lotti.position import Rules, winners
from companion.games.lotti.tally import UnmappedRace
from companion.games.lotti.wheel import WHEEL
from companion.protocol.game import Commentary, Corrections, Game, Layout, QuickPace, Slide

_SLIDES = {
    "aim": "carrot",
    "turn": "wheel",
    "counting": "hop",
    "holes": "hole",
    "planks": "plank",
    "bridge": "bridge",
    "mole": "mole",
}


GAME = Game(
    wheel=WHEEL,
    set_up=set_up.set_up,
    moves=rules.moves,
    winners=winners,
    view=view.view,
    describe=telling.describe,
    write=documents.write,
    read=documents.read,
    rules=asdict(Rules()),
    how_to_play=[Slide((picture,), say(f"lotti.how.{name}")) for name, picture in _SLIDES.items()],
    layout=Layout(
        key="board",
        stand_in=documents.STAND_IN,
        check=lambda layout: documents.write_board(documents.read_board(layout)),
        teach=teach.teach,
        taught_key="finish",
        picture="teach",
        fit=documents.on_layout,
        marking=MARKING,
    ),
    corrections=Corrections(
        title=say("menu.fix_board"),
        pieces=edit.pieces,
        places=edit.places,
        put=edit.put,
        arrive=edit.arrive,
        afresh=edit.afresh,
        impossible=documents.impossible,
        why_not=objections.why_not,
    ),
    tally=UnmappedRace,
    put_back=telling.put_back,
    looks=LOOKS,
    opponent=OPPONENT,
    by_ear=by_ear.moves,
    landing=by_ear.landing,
    quick=QuickPace(quick.result, quick.moves),
    has_it_won=say("lotti.quick.on_the_carrot"),
    commentary=Commentary(
        commentary.scores,
        commentary.remark,
        commentary.look_back,
        commentary.standing,
        clear_lead=3,
    ),
)
