"""Carries out each request for a change to the family's things: all of it, or none."""

from msgspec.structs import replace

from companion.core.errors import BadInput
from companion.files.changes import finish_change
from companion.log import log
from companion.storage.folders import Folders
from companion.storage.things import people, wheels
from companion.storage.things.deleted import Deleted, items_in, pushed_out
from companion.storage.things.documents import media_keys
from companion.storage.things.erasing import OtherHolders, begin_erasing, finish_erasing
from companion.storage.things.holdings import Holdings
from companion.storage.things.ownerless import take_over
from companion.storage.things.rearranging import Rearrangement
from companion.storage.things.requests import (
    BringBack,
    DeleteThing,
    EraseItem,
    EraseStray,
    KeepBoard,
    KeeperAnswer,
    KeeperRequest,
    SaveBoard,
    SavePerson,
    SaveRecording,
    SaveRemark,
    SaveSeating,
    SaveWheel,
)
from companion.storage.things.strays import strays
from companion.storage.things.thing import Owned, Thing

_GONE = KeeperAnswer(refusal="gone")


class Keeper:
    """Only one may work on a data folder at a time: the box's, on the thread for its files."""

    def __init__(self, folders: Folders, holders: OtherHolders) -> None:
        self._folders, self._holders = folders, holders

    def carry_out(self, request: KeeperRequest, playing: str = "") -> KeeperAnswer:
        """`playing` is the wheel in play, where a flag may have overruled the settings."""
        own = self.tidied()
        if isinstance(request, EraseItem):
            return self._erase(request.number)
        work = Rearrangement(own)
        if isinstance(request, EraseStray):
            found = [t for t in strays(own, playing) if t.ref == (request.kind, request.key)]
            number = work.keep(Deleted("found", found)) if found else 0
            work.commit()
            return self._erase(number)
        answer = self._arrange(work, request, playing or own.settings.game)
        if answer.refusal:
            return answer
        has_changed = bool(work.change or work.settings)
        settings = work.commit()
        self.erase_the_oldest()
        edited = tuple(work.settings)
        return replace(answer, edited=edited, settings=settings, has_changed=has_changed)

    def tidied(self) -> Holdings:
        """What the box holds, once nothing is half done and every file has an owner."""
        finish_change(self._folders.data)
        own = Holdings(self._folders)
        return Holdings(self._folders) if take_over(own) else own

    def erase_the_oldest(self) -> None:
        """A card that is too full for this is no reason to refuse the change that came before."""
        try:
            numbers = pushed_out(self._folders.deleted)
            begin_erasing(self._folders, numbers, is_asked_for=False)
            finish_erasing(self._folders, self._holders)
        except (OSError, BadInput) as error:
            log.warning("an erasure is not finished (%s); it is tried again later", error)

    def _erase(self, number: int) -> KeeperAnswer:
        if (self._folders.deleted / str(number)).is_dir():  # It may be too damaged to be read.
            begin_erasing(self._folders, [number], is_asked_for=True)
        finish_erasing(self._folders, self._holders)
        return KeeperAnswer(has_changed=True)

    def _arrange(self, work: Rearrangement, request: KeeperRequest, playing: str) -> KeeperAnswer:
        match request:
            case SavePerson():
                return people.save_person(work, request)
            case SaveSeating(seating, for_next_game):
                people.seat(work, seating, for_next_game)
                if not for_next_game:
                    work.settings["players",] = tuple(seating)
            case SaveRecording():
                return people.save_recording(work, request)
            case SaveRemark():
                return people.save_remark(work, request)
            case SaveWheel():
                return wheels.save_wheel(work, request, playing)
            case SaveBoard():
                return _save_board(work, request)
            case KeepBoard(file_name) if board := work.own.board(file_name):
                work.keep(Deleted("replaced", [board]))
            case DeleteThing():
                return _delete(work, request, playing)
            case BringBack():
                return _bring_back(work, request, playing)
        return KeeperAnswer()


def _save_board(work: Rearrangement, request: SaveBoard) -> KeeperAnswer:
    number = None
    if old := work.own.board(request.file_name):
        work.take_out(old)
        number = work.keep(Deleted("replaced", [replace(old, label=request.label)]))
    media = {copy: Owned(copy) for _, _, copy in media_keys(request.keys)}
    work.put(Thing("board", request.file_name, media=media), request.keys)
    work.settings |= dict(request.settings)
    return KeeperAnswer(request.file_name, number)


def _delete(work: Rearrangement, request: DeleteThing, playing: str) -> KeeperAnswer:
    """Deleting what is already deleted gives the same answer as the first time."""
    own = work.own
    if request.kind == "person" and (person := own.things.get(("person", request.key))):
        return people.delete_person(work, person, request.for_next_game)
    if request.kind == "wheel" and (wheel := own.wheel(request.key)):
        return wheels.delete_wheel(work, wheel, playing) if wheels.may_change(wheel, own) else _GONE
    for number, item in items_in(own.folders.deleted).items():
        first = [(thing.kind, thing.key) for thing in item.things[:1]]
        if item.why == "deleted" and first == [(request.kind, request.key)]:
            return KeeperAnswer(request.key, number)
    return _GONE


def _bring_back(work: Rearrangement, request: BringBack, playing: str) -> KeeperAnswer:
    item = items_in(work.folders.deleted).get(request.number)
    if not item or item.is_a_whole_box or not item.can_come_back:
        return _GONE
    work.change.remove(work.folders.deleted / str(request.number))
    match item.things[0].kind:
        case "person":
            return people.bring_back_person(work, item, request.for_next_game)
        case "wheel":
            return wheels.bring_back_wheel(work, item, playing)
    return _bring_back_in_place(work, item.things[0], request.may_swap)


def in_the_place_of(thing: Thing, own: Holdings) -> Thing | None:
    """The photo, recording or board that is now where this one was. There is room for only one."""
    if thing.kind == "photo":
        person = own.things.get(thing.owner)
        return person if person and person.media else None
    if thing.kind == "board":
        return own.board(thing.key)
    return own.things.get(thing.ref) if thing.kind == "recording" else None


def _bring_back_in_place(work: Rearrangement, thing: Thing, may_swap: bool) -> KeeperAnswer:
    if thing.owner[0] == "person" and thing.owner not in work.own.things:
        return KeeperAnswer(refusal="no_owner")
    number, present = None, in_the_place_of(thing, work.own)
    if present and not may_swap:
        return KeeperAnswer(refusal="taken")
    if present and thing.kind == "photo":
        number = people.retire_photo(work, present)
    elif present:
        work.take_out(present)
        number = work.keep(
            Deleted("replaced", [replace(present, label=present.label or thing.label)])
        )
    placed = work.put(thing)
    if thing.kind == "photo":
        work.settings["people", thing.key, "photo"] = placed.table["photo"]
    return KeeperAnswer(thing.key, number)
