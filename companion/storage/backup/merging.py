"""Works out what a restore changes. The box's own things stay, and what is replaced is kept."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from companion import games
from companion.core.settings import Key, wheel_key
from companion.storage.backup.journals import RestoredJournal
from companion.storage.backup.matching import Arrival, Matcher
from companion.storage.backup.sources import RestoreSource
from companion.storage.journal.copying import games_in, replace_journal
from companion.storage.journal.opening import UnreadableJournal, reading
from companion.storage.settings.checking import check_settings
from companion.storage.settings.salvaging import UsableSettings, usable_settings
from companion.storage.things.deleted import Deleted, items_in
from companion.storage.things.holdings import Holdings
from companion.storage.things.places import stays_inside
from companion.storage.things.rearranging import Rearrangement
from companion.storage.things.thing import Thing
from companion.storage.typed.toml import parse_toml
from companion.storage.typed.toml_edit import with_changes

Tables = dict[str, dict[str, Any]]


class RestorePreview(Struct):
    added: list[Thing] = []
    replaced: list[Thing] = []
    removed: list[Thing] = []
    """Only undoing a restore removes anything."""
    staying: list[Thing] = []
    """The people and wheels that only the box has."""
    ownerless: int = 0
    """How many pictures and recordings belong to nothing in it, and go to the deleted list."""
    replaces_settings: bool = False
    replaces_games: bool = False
    spins_lost: int = 0
    settings_have_mistakes: bool = False
    journal_is_damaged: bool = False
    missing: int = 0
    """How many pictures, sounds and boards the backup names outside itself, and does not hold."""

    @property
    def changes_nothing(self) -> bool:
        things = self.added or self.replaced or self.removed or self.ownerless
        return not (things or self.replaces_settings or self.replaces_games)


class Merge:
    """Making one changes nothing. Its `work` is what is left to commit."""

    def __init__(self, own: Holdings, source: RestoreSource) -> None:
        self._own, self._source = own, source
        self.work, self.preview = Rearrangement(own), RestorePreview()
        self._waiting = list(items_in(own.folders.deleted).values())
        self._arrivals = list(
            filter(self._has_its_owner, Matcher(own, self._waiting, source).arrivals())
        )
        self._tables: dict[tuple[str, str], dict[str, Any]] = {}
        """What the settings are to say of each person and wheel that arrives."""
        self._move_things()
        text = self._merged_settings()
        journal = self._merged_journal()
        self.preview.missing += self.work.dropped
        if not self.preview.changes_nothing:
            self._keep_and_replace(text, journal)

    def _has_its_owner(self, arrival: Arrival) -> bool:
        """If not, as when a person has been deleted since the restore, it is put on the list."""
        thing, undone = arrival.thing, self._source.undoes
        if not undone or thing.owner == thing.ref:
            return True
        is_staying = thing.owner in self._own.things and thing.owner not in undone.added
        if is_staying or any(each.ref == thing.owner for each in undone.things):
            return True
        self.work.keep(Deleted("replaced", [thing]))
        return False

    def _move_things(self) -> None:
        own, preview, undone = self._own, self.preview, self._source.undoes
        coming = [each for each in self._arrivals if not each.is_unchanged]
        preview.added = [each.thing for each in coming if not (each.own or each.is_ownerless)]
        preview.ownerless = sum(each.is_ownerless for each in coming)
        preview.replaced = [each.own for each in coming if each.own]
        if undone:
            present = own.things | {file.ref: file for file in own.loose_files()}
            added = set(undone.added)
            preview.removed = [t for t in present.values() if t.ref in added or t.owner in added]
        settled = {each.thing.ref for each in self._arrivals} | {t.ref for t in preview.removed}
        named = (*own.of_kind("person"), *own.of_kind("wheel"))
        preview.staying = [thing for thing in named if thing.ref not in settled]
        for thing in (*preview.replaced, *preview.removed):
            self.work.take_out(thing)
        for each in self._arrivals:
            table = each.thing.table
            if not each.is_unchanged:
                table = self.work.put(each.thing, is_trusted=self._source.is_trusted).table
            elif each.own and each.own.kind == "person":
                others = {key: value for key, value in each.own.table.items() if key != "colour"}
                table = others | {key: table[key] for key in table.keys() & {"colour"}}
            self._tables[each.thing.kind, each.thing.key] = table

    def _of_kind(self, kind: str) -> list[Arrival]:
        return [each for each in self._arrivals if each.thing.kind == kind]

    def _merged_settings(self) -> bytes | Path | None:
        """The backup's settings with the box's own people and wheels; None if the box has those."""
        own, path = self._own, self._source.settings
        base = usable_settings(path, own.cache) if path else own.usable
        self.preview.settings_have_mistakes = bool(path) and base.has_mistakes
        changes = _differences("people", base.document, self._people(base))
        changes |= _differences("wheels", base.document, self._wheels(base))
        if base.settings.next_game and any(
            a.theirs.key != a.thing.key for a in self._of_kind("person")
        ):
            changes["next_game",] = None
        changes |= self._game(base) | self._boards(base) | self._camera(base)
        text = with_changes(base.text, changes) if changes else base.text
        document = parse_toml(text)
        check_settings(document, own.folders.settings)
        mends_mistakes = path and own.usable.has_mistakes and not base.has_mistakes
        if _filled(document) == _filled(own.usable.document) and not mends_mistakes:
            return None
        self.preview.replaces_settings = bool(path)
        return path if path and not (changes or base.has_mistakes) else text.encode()

    def _people(self, base: UsableSettings) -> Tables:
        """Those who stay give up a seat or a socket that the backup's settings give to another."""
        people = {who: table for (kind, who), table in self._tables.items() if kind == "person"}
        if not self._source.settings:
            return {t.key: t.table for t in self.preview.staying if t.kind == "person"} | people
        jacks = {own.get("jack") for own in (*base.settings.own_input.values(), *people.values())}
        before = base.document.get("people", {}) if self._source.undoes else {}
        for person in (thing for thing in self.preview.staying if thing.kind == "person"):
            table = dict(person.table)
            if "colour" in table or "colour" in before.get(person.key, {}):
                table["colour"] = before.get(person.key, {}).get("colour", "none")
            if table.get("jack") and table["jack"] in jacks:
                del table["jack"]
            people[person.key] = table
        return people

    def _wheels(self, base: UsableSettings) -> Tables:
        tables: Tables = dict(base.document.get("wheels", {}))
        arrivals = self._of_kind("wheel")
        for gone in (*(each.theirs for each in arrivals), *self.preview.removed):
            if gone.kind == "wheel" and (self._source.settings or gone in self.preview.removed):
                tables.pop(wheel_key(gone.key), None)
        if self._source.settings:
            tables |= {wheel_key(each.thing.key): each.thing.table for each in arrivals}
        staying = (thing for thing in self.preview.staying if thing.kind == "wheel")
        tables |= {wheel_key(wheel.key): wheel.table for wheel in staying}
        had = base.document.get("wheels", {})
        return {name: table for name, table in tables.items() if table or had.get(name) == {}}

    def _camera(self, base: UsableSettings) -> dict[Key, Any]:
        """The box keeps its own, or another box's backup would open a laptop's webcam unasked."""
        if base.settings.camera.source == self._own.settings.camera.source:
            return {}
        return {("camera", "source"): self._own.settings.camera.source}

    def _game(self, base: UsableSettings) -> dict[Key, Any]:
        typed = base.settings.game
        name = Path(typed.replace("\\", "/")).name
        if any(thing.key == name for thing in self.preview.removed):
            return {("game",): None}
        for each in self._of_kind("wheel"):
            was = each.theirs if self._source.settings else each.own
            if was and was.key == name:
                is_as_here = each.is_unchanged and typed == self._own.settings.game
                is_right = typed == each.thing.key or (is_as_here and name == each.thing.key)
                return {} if is_right else {("game",): each.thing.key}
        if not typed or self._source.is_trusted or typed == self._own.settings.game:
            return {}
        return {} if stays_inside(typed) else self._dropped([("game",)])

    def _boards(self, base: UsableSettings) -> dict[Key, Any]:
        """A box whose settings name a board that it lacks would not start."""
        names = {each.theirs.key: each.thing.key for each in self._of_kind("board")}
        removed = {thing.key for thing in self.preview.removed}
        changes: dict[Key, Any] = {}
        for game, own in base.settings.games.items():
            typed = own.layout_file
            keys = [
                (game, key) for key in games.game(game).layout_keys if key in base.document[game]
            ]
            if typed in names:
                changes |= {key: names[typed] for key in keys if names[typed] != typed}
            elif typed and self._source.settings and not self._may_go_on_naming(game, typed):
                changes |= self._dropped(keys)
            elif typed in removed:
                changes |= dict.fromkeys(keys)
        return changes

    def _may_go_on_naming(self, game: str, board: str) -> bool:
        is_own = board == self._own.settings.of_game(game).layout_file
        may_name = is_own or self._source.is_trusted or stays_inside(board)
        return may_name and bool(self._own.board(board))

    def _dropped(self, keys: Sequence[Key]) -> dict[Key, Any]:
        self.preview.missing += 1
        return dict.fromkeys(keys)

    def _merged_journal(self) -> RestoredJournal | None:
        source, own = self._source, self._own
        if not source.journal:
            return None
        try:
            with reading(source.journal) as opened:
                has_games = opened and any(opened.summary.heads)
        except UnreadableJournal:
            self.preview.journal_is_damaged = True
            return None
        if not (has_games or source.undoes):
            return None
        wheels = {each.theirs.history: each.thing.history for each in self._of_kind("wheel")}
        people = {each.theirs.key: each.thing.key for each in self._of_kind("person")}
        here = [*own.things.values(), *(t for item in self._waiting for t in item.things)]
        staying = {thing.history for thing in here if thing.kind == "wheel"} - {*wheels.values()}
        if source.undoes:
            staying -= {name for _, name in (*source.undoes.added, *source.undoes.shared)}
        else:
            # The backup's journal may have these names for things that it no longer holds.
            namesakes = staying & games_in(source.journal)
            wheels = {name: f"{name} (backup)" for name in namesakes} | wheels
            people = {thing.key: "" for thing in here if thing.kind == "person"} | people
        journal = RestoredJournal(source.journal, own.folders.journal, wheels, people, staying)
        if journal.is_unchanged():
            return None
        self.preview.replaces_games = True
        self.preview.spins_lost = journal.spins_lost()
        return journal

    def _keep_and_replace(self, text: bytes | Path | None, journal: RestoredJournal | None) -> None:
        preview, folders, change = self.preview, self._own.folders, self.work.change
        shared = [each.thing.ref for each in self._of_kind("wheel")]
        if self._source.undoes:
            shared += self._source.undoes.shared
        added = [thing.ref for thing in preview.added]
        item = Deleted("restore", [*preview.replaced, *preview.removed], added=added, shared=shared)
        kept = folders.deleted / str(self.work.keep(item))
        if text is not None:
            change.write(kept / "settings.toml", _content_of(folders.settings))
            change.write(folders.settings, text)
        if journal:
            change.write(kept / folders.journal.name, _content_of(folders.journal))
            if (log := Path(f"{folders.journal}-wal")).exists():
                change.write(kept / log.name, log)
            replace_journal(change, folders.journal, journal.write)


def _content_of(path: Path) -> Path | bytes:
    return path if path.exists() else b""


def _filled(document: dict[str, Any]) -> dict[str, Any]:
    """The settings without a `[people]` or `[wheels]` that has nothing in it."""
    return {key: value for key, value in document.items() if value != {}}


def _differences(section: str, document: dict[str, Any], wanted: Tables) -> dict[Key, Any]:
    had: Tables = document.get(section, {})
    changes: dict[Key, Any] = {(section, name): None for name in had.keys() - wanted.keys()}
    for name, table in wanted.items():
        old = had.get(name, {})
        if not table and name not in had:
            table = {"colour": "none"}  # A person with no keys at all could not be written.
        for key in old | table:
            if old.get(key) != table.get(key):
                changes[section, name, key] = table.get(key)
    return changes
