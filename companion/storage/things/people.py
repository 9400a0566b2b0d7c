"""Saves, deletes and brings back people, with their photos, recorded names and notes."""

import unicodedata
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from companion.core.seating import (
    Seating,
    changes_for_next_game,
    changes_to_seat,
    colour_of,
    coming_seating,
    seated,
    seating_of,
)
from companion.core.settings import COLOURS, Settings
from companion.storage.folders import NAME_OF, NAMES_FOLDER
from companion.storage.progress.file import with_remark
from companion.storage.things.deleted import Deleted
from companion.storage.things.rearranging import Rearrangement
from companion.storage.things.requests import KeeperAnswer, SavePerson, SaveRecording, SaveRemark
from companion.storage.things.thing import Owned, Thing, are_one_person, person_id


def save_person(work: Rearrangement, request: SavePerson) -> KeeperAnswer:
    who, number = request.who, None
    old = work.own.things.get(("person", who), Thing("person", who))
    table = {"colour": old.table.get("colour", "none"), **request.table}
    if request.photo is None and "photo" in old.table:
        table["photo"] = old.table["photo"]
    elif request.photo is not None:
        number = retire_photo(work, old)
    if request.photo:
        media = {request.photo: Owned(request.photo)}
        table |= work.put(Thing("photo", who, table={"photo": request.photo}, media=media)).table
    work.set_table(("people", who), old.table, table)
    for key, jack in work.own.settings.jacks.items():
        if jack == table.get("jack") and key[:2] != ("people", who):
            work.settings[key] = 0
    work.settings |= dict.fromkeys(request.removed_settings)
    name, sound = table.get("name", ""), request.recording
    if sound is None and old.table and not _sound_alike(old.label, name):
        sound = ""  # It says the old name.
    if sound is not None:
        recording = SaveRecording(f"{NAME_OF}{who}", name, sound)
        number = save_recording(work, recording).number or number
    if request.seating is not None:
        seat(work, request.seating, request.for_next_game)
    return KeeperAnswer(who, number)


def _sound_alike(one: str, other: str) -> bool:
    def letters(name: str) -> list[str]:
        return [each for each in unicodedata.normalize("NFKD", name).casefold() if each.isalnum()]

    return letters(one) == letters(other)


def retire_photo(work: Rearrangement, person: Thing) -> int | None:
    if not person.media:
        return None
    photo = replace(person, kind="photo", table={"photo": person.table["photo"]})
    work.take_out(photo)
    return work.keep(Deleted("replaced", [photo]))


def save_recording(work: Rearrangement, request: SaveRecording) -> KeeperAnswer:
    number = None
    place = request.key if "/" in request.key else f"{NAMES_FOLDER}/{request.key}"
    if old := work.own.things.get(("recording", request.key)):
        if Path(request.sound) in old.paths:
            return KeeperAnswer(request.key)
        work.take_out(old)
        labelled = replace(old, label=old.label or request.label)
        number = work.keep(Deleted("replaced" if request.sound else "deleted", [labelled]))
    if request.sound:
        media = {place: Owned(request.sound, f"{place}.wav")}
        work.put(Thing("recording", request.key, media=media))
    return KeeperAnswer(request.key, number)


def save_remark(work: Rearrangement, request: SaveRemark) -> KeeperAnswer:
    notes = work.own.things.get(("notes", request.who))
    content = with_remark(Path(notes.file), request.session, request.text) if notes else None
    if not (notes and content):
        return KeeperAnswer(refusal="gone")
    work.change.write(Path(notes.file), content)
    return KeeperAnswer(request.who)


def seat(work: Rearrangement, seating: Seating, for_next_game: bool) -> None:
    changes = changes_for_next_game if for_next_game else changes_to_seat
    work.settings |= changes(work.own.settings, seating)


def delete_person(work: Rearrangement, person: Thing, for_next_game: bool) -> KeeperAnswer:
    """If their seat is to go only next game, their colour plays this one to its end."""
    settings, who = work.own.settings, person.key
    seating = coming_seating(settings)
    colour = colour_of(seating, who)
    things = [replace(person, table=person.table | {"colour": colour})]
    if recording := work.own.things.get(("recording", f"{NAME_OF}{who}")):
        things.append(recording)
    if notes := work.own.things.get(("notes", who)):
        things.append(notes)
    for thing in things:
        work.take_out(thing)
    others = replace(settings, people={k: p for k, p in settings.people.items() if k != who})
    without = seated(seating, who, "none")
    if for_next_game or (settings.next_game and without == seating):
        today = replace(others, players=tuple(seating_of(settings)))
        if colour_of(seating_of(settings), who) != "none" and not settings.players:
            work.settings["players",] = today.players
        work.settings |= changes_for_next_game(today, without)
    else:
        work.settings |= changes_to_seat(others, without)
    work.settings["people", who] = None
    place = list(seating).index(colour) if colour in seating else None
    return KeeperAnswer(who, work.keep(Deleted("deleted", things, place=place)))


def bring_back_person(work: Rearrangement, item: Deleted, for_next_game: bool) -> KeeperAnswer:
    """They get their seat and their socket again, unless somebody else has those now."""
    person, *belongings = item.things
    who, settings = person.key, work.own.settings
    if namesake := work.own.things.get(person.ref):
        if are_one_person(person, namesake):
            return KeeperAnswer(refusal="is_back")
        who = person_id()
    table: dict[str, Any] = work.put(person).table | {"colour": "none"}
    if table.get("jack") in settings.jacks.values():
        del table["jack"]
    work.set_table(("people", who), {}, table)
    for thing in belongings:
        work.put(replace(thing, key=who) if thing.kind == "notes" else as_name_of(who, thing))
    if seating := seating_once_back(settings, item, who):
        seat(work, seating, for_next_game)
    return KeeperAnswer(who)


def seating_once_back(settings: Settings, item: Deleted, who: str) -> Seating | None:
    """The line-up with a deleted person in their old place; None if they would not be playing."""
    seating, colour = coming_seating(settings), item.things[0].table.get("colour")
    if colour not in COLOURS or seating.get(colour):
        return None
    seats = list(seating.items())
    if colour not in seating:
        seats.insert(len(seats) if item.place is None else item.place, (colour, who))
    return dict(seats) | {colour: who}


def as_name_of(who: str, recording: Thing) -> Thing:
    """The recording of a name, for the same person under this id."""
    if recording.owner == ("person", who):
        return recording
    key, owned = f"{NAME_OF}{who}", next(iter(recording.media.values()))
    place = f"{NAMES_FOLDER}/{key}{Path(owned.place).suffix}"
    return replace(recording, key=key, media={place: replace(owned, place=place)})
