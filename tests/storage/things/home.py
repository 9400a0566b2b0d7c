"""A data folder, worked through the keeper as the page would, and read as the box would."""

import os
import re
import tomllib
import zipfile
from contextlib import closing
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from random import Random

from companion.audio.forgetting import forget_typed_speech
from companion.core.chance import Round
from companion.core.records import Record
from companion.core.seating import seated, seating_of
from companion.storage.backup import restoring
from companion.storage.backup.saving import Backup
from companion.storage.backup.unpacking import unpack
from companion.storage.finishing import finish_work
from companion.storage.folders import Folders
from companion.storage.journal.reading import read_records
from companion.storage.journal.writer import Appender
from companion.storage.settings.file import load_settings
from companion.storage.things import requests
from companion.storage.things.deleted import items_in
from companion.storage.things.erasing import OtherHolders
from companion.storage.things.holdings import Holdings
from companion.storage.things.keeper import Keeper
from companion.storage.things.thing import new_id, person_id
from companion.storage.wheel_names import history_of
from companion.storage.wheels.building import build_wheel
from companion.storage.wheels.documents import read_document


class Home:
    """Pictures and sounds are given as any text, which stands for their bytes."""

    def __init__(self, root, config=None):
        self.root, self.data = root, root / "data"
        self.data.mkdir(parents=True, exist_ok=True)
        self.folders = Folders(self.data, config or self.data / "settings.toml", root / "boot")
        self.appender = Appender(self.folders.journal)

    def restart(self):
        self.appender.close()
        finish_work(self.folders, forget_typed_speech)
        self.appender = Appender(self.folders.journal)
        return self.appender.read_end()

    def write(self, files):
        for name, content in files.items():
            (self.data / name).parent.mkdir(parents=True, exist_ok=True)
            (self.data / name).write_bytes(content.encode())

    def ask(self, request):
        holders = OtherHolders(forget_typed_speech, self.appender.rewrite)
        return Keeper(self.folders, holders).carry_out(request)

    def upload(self, content, ending):
        if not content:
            return content
        path = self.root / "uploads" / f"{content}{ending}"
        path.parent.mkdir(exist_ok=True)
        if not path.exists():
            path.write_text(content)
        return str(path)

    def save_person(self, name, who=None, colour=None, photo=None, voice=None, **keys):
        who = who or person_id()
        seating = seated(seating_of(self.settings), who, colour) if colour else None
        media = {"photo": self.upload(photo, ".png"), "recording": self.upload(voice, ".wav")}
        return self.ask(requests.SavePerson(who, {"name": name, **keys}, seating, **media)).key

    def save_wheel(self, name, labels, pictures=(), file=None, wheel_id=None):
        sectors = [{"label": label} for label in labels]
        for sector, picture in zip(sectors, pictures, strict=False):
            sector["picture"] = self.upload(picture, ".png")
        wheel_id = wheel_id or (Holdings(self.folders).wheel(file).id if file else new_id())
        keys = {"name": name, "sector": sectors}
        return self.ask(requests.SaveWheel(wheel_id, file or f"{name}.toml", keys)).key

    def delete(self, kind, key):
        return self.ask(requests.DeleteThing(kind, key)).number

    def bring_back(self, number, **more):
        return self.ask(requests.BringBack(number, **more))

    def erase(self, number):
        self.ask(requests.EraseItem(number))

    def spin(self, file, who="", chance=Random(1).randrange):  # noqa: B008
        wheel = self.wheel(file)
        spin = Round(wheel.odds).spin(chance)
        fields = {"result": spin.label, **spin.fields} | ({"person": who} if who else {})
        assert self.appender.append(
            [Record("spin", self.history(file), "turns", fields, wheel.odds)]
        )
        return spin.label

    def backup(self):
        content = BytesIO()
        Backup(self.folders).write(content)
        return content.getvalue()

    def restore(self, backup):
        (self.root / "backup.zip").write_bytes(backup)
        return self._restore(unpack(self.root / "backup.zip", self.folders, may_use_up=True))

    def undo(self, number=None):
        return self._restore(restoring.ready_to_undo(self.folders, number or max(self.deleted)))

    def _restore(self, unpacked):
        preview = restoring.preview_restore(self.folders, unpacked)
        restoring.order_restore(self.folders, unpacked)
        self.restart()
        restoring.check_restore(self.folders)
        return preview

    @property
    def settings(self):
        return load_settings(self.folders.settings)

    @property
    def deleted(self):
        return items_in(self.folders.deleted)

    @property
    def spins(self):
        records = read_records(self.folders.journal, _never)
        return [record for _, _, record in records if record.kind == "spin"]

    @property
    def wheel_files(self):
        return sorted(path.name for path in self.data.glob("wheels/*.*"))

    def wheel(self, file):
        path = self.data / "wheels" / file
        return _wheel_in(path, path.read_bytes())

    def labels(self, file):
        return list(self.wheel(file).odds.labels)

    def pictures(self, file, wheel=None):
        faces = (wheel or self.wheel(file)).faces
        return [(self.data / "wheels" / face.picture).read_text() for face in faces if face.picture]

    def history(self, file):
        path = self.data / "wheels" / file
        return history_of(keys_in(path), path)

    def photo(self, who, settings=None):
        name = (settings or self.settings).people[who].photo
        return (self.folders.settings.parent / name).read_text() if name else None

    def voice(self, who):
        found = {path.read_text() for path in self.data.glob(f"recordings/*/name.{who}.*")}
        assert len(found) < 2
        return found.pop() if found else None

    def files(self):
        found = {}
        for folder, _, names in os.walk(self.data):
            within = folder.removeprefix(str(self.data))
            for name in names:
                found[f"{within}/{name}".lstrip("/")] = Path(folder, name).read_bytes()
        return found

    def holds(self, *words):
        """Returns those of the words that are in any file of the folder, or in a file's name."""
        return found_in(self.files(), words)


@lru_cache(maxsize=256)
def _wheel_in(path, content):
    return build_wheel(read_document(path, None).keys, path)


_parsed = lru_cache(maxsize=256)(tomllib.loads)


def keys_in(path):
    return _parsed(path.read_text()) if path.suffix == ".toml" else {}


def _never(complaint):
    raise AssertionError(complaint)


def found_in(files, words):
    everything = b"\0".join(name.encode() + b"\0" + content for name, content in files.items())
    return {word for word in words if re.search(re.escape(word.encode()), everything, re.I)}


def files_of(backup):
    with closing(zipfile.ZipFile(BytesIO(backup))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def backup_of(files):
    content = BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in {"companion-backup": "1\n", **files}.items():
            archive.writestr(name, text)
    return content.getvalue()
