"""Finds the clips for a line, best voice first, and has the missing ones made."""

import os
import re
import shutil
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal

from msgspec import Struct

from companion.audio import programs, svox
from companion.audio.clips import ClipStore, made_clip, shipped_clip
from companion.audio.respelling import as_spoken, respelled
from companion.audio.scripts import by_voice
from companion.audio.worker import Notices, Worker
from companion.core.errors import quoted
from companion.core.phrases import Line
from companion.shipped.words import catalogue
from companion.storage.folders import Folders

PIPER_NAME = re.compile(r"([a-z]{2,3})_([A-Z]{2})-(\w+)-(x_low|low|medium|high)")
PACING_SECONDS = 0.3
_WITHOUT = {
    "espeak-ng": "phrases that have no clip get a chime",
    "svox": "espeak-ng speaks in place of SVOX Pico",
    "piper": "phrases that the chosen voice lacks are said in another",
    "sox": "speech_rate changes only what SVOX Pico and espeak-ng say",
}


class SpeechStyle(Struct, frozen=True):
    """The settings that change how a clip sounds: the Piper voice, if any, and the rate."""

    voice: str = ""
    rate: float = 1.0


class ClipSource(Struct, frozen=True):
    """Where one voice's clip for a line is kept, and the program that can make it, if any."""

    path: Path
    maker: Literal["", "piper", "svox", "espeak-ng"]
    paced: Path | None = None
    """Where the same clip is kept at the chosen rate."""


def piper_model(folders: Folders, voice: str) -> Path:
    return folders.voices / voice / f"{voice}.onnx"


def piper_clip(folders: Folders, voice: str, text: str) -> Path:
    return made_clip(folders.voices / voice / "clips", as_spoken(text, voice.partition("_")[0]))


class Voices:
    """All the box's voices.

    A clip's path spells out its rate, voice, language and text, so none can go stale.
    """

    def __init__(self, folders: Folders, notice: Notices) -> None:
        self.maker = Worker("speech maker")
        self._folders = folders
        self._notice = notice
        self._store = ClipStore(notice)
        self._programs = programs.Programs()
        self._broken: set[tuple[str, str]] = set()
        self._beyond_svox: set[Path] = set()
        self._filling: tuple[str, SpeechStyle] | None = None
        self._typed_orders: set[Line] = set()
        """The names and labels that have been ordered since the last erasure."""
        self._storing = threading.Lock()
        self._closed = False

    def clips(self, line: Line, style: SpeechStyle) -> Iterator[bytes]:
        """Yields the clips that a line has, best first, and orders a better one for next time."""
        ordered = False
        for source in self._sources(line, style):
            plain = self._store.get(source.path)
            paced = self._store.get(source.paced) if plain and source.paced else None
            needs_making = not plain and source.maker
            needs_pacing = plain and source.paced and not paced
            if (needs_making or needs_pacing) and not ordered:
                ordered = True
                done = threading.Event()
                self._note_order(line)
                self.maker.soon(partial(self._make_now, line, style, done))
                # Whoever has just changed the rate should hear the change, and sox is quick.
                if plain and source.paced and done.wait(PACING_SECONDS):
                    paced = self._store.get(source.paced)
            yield from filter(None, (paced, plain))

    def prepare(self, lines: Iterable[Line], style: SpeechStyle) -> None:
        """Has these lines made in their order, ahead of the rest of the language."""
        for line in reversed(list(lines)):
            self._note_order(line)
            self.maker.later(partial(self._make, line, style), first=True)

    def cancel_typed_orders(self) -> None:
        """Sees to it that no name or label that is ordered by now is written after an erasure."""
        with self._storing:
            self._typed_orders.clear()

    def _note_order(self, line: Line) -> None:
        if line.is_typed:
            self._typed_orders.add(line)

    def _is_cancelled(self, line: Line) -> bool:
        return self._closed or (line.is_typed and line not in self._typed_orders)

    def _keep(self, line: Line, path: Path, clip: bytes) -> None:
        with self._storing:
            if not self._is_cancelled(line):
                self._store.put(path, clip)

    def fill(self, language: str, style: SpeechStyle) -> None:
        """Starts making all that the box can say, in place of whatever was being made before."""
        if self._filling != (language, style):
            self._filling = (language, style)
            self._broken.clear()
            self._beyond_svox.clear()
            if language and self._filling != ("en", SpeechStyle()):
                self.maker.later(partial(self._begin_filling, language, style))

    def close(self) -> None:
        with self._storing:  # The box may be starting again in order to erase everything.
            self._closed = True
        self.maker.close()
        self._programs.stop()

    def _cache(self, style: SpeechStyle) -> Path:
        return self._folders.cache / "speech" / f"rate-{style.rate:g}"

    def _sources(self, line: Line, style: SpeechStyle) -> Iterator[ClipSource]:
        """Yields the places that a line's clip may come from, best first."""

        def cached(voice: str) -> Path:
            return made_clip(self._cache(style) / voice, as_spoken(line.text, line.language))

        if line.is_typed and not line.text.isascii():
            voices = dict.fromkeys(voice for voice, _ in by_voice(line.text, line.language))
            if list(voices) != [line.language]:  # A Piper voice would spell it.
                yield ClipSource(cached(f"espeak-{'+'.join(voices)[:60]}"), "espeak-ng")
                return
        paced = style.rate != 1
        name = PIPER_NAME.fullmatch(style.voice)
        if name and name[1] == line.language:
            path = piper_clip(self._folders, style.voice, line.text)
            yield ClipSource(path, "piper", cached(style.voice) if paced else None)
        if line.language == "en":
            yield ClipSource(shipped_clip(line.text), "", cached("shipped") if paced else None)
        yield from self._synthesised(line, style)

    def _synthesised(self, line: Line, style: SpeechStyle) -> list[ClipSource]:
        """The sources that need no download, best first.

        SVOX Pico is the clearer, but espeak-ng can name an emoji or a sign that it passes over.
        """

        def source(maker: Literal["svox", "espeak-ng"]) -> ClipSource:
            folder = self._cache(style) / f"{maker.removesuffix('-ng')}-{line.language}"
            return ClipSource(made_clip(folder, respelled(line.text, maker, line.language)), maker)

        espeak, pico = source("espeak-ng"), source("svox")
        if line.language not in svox.VOICES or pico.path in self._beyond_svox:
            return [espeak]
        return [pico, espeak] if svox.says_all_of(line.text) else [espeak, pico]

    def _begin_filling(self, language: str, style: SpeechStyle) -> None:
        """Deletes the clips of rates that are no longer used, and starts on the language."""
        if self._filling != (language, style):
            return
        if style.voice and not self._is_fetched(style.voice):
            self._notice(
                f"the voice {quoted(style.voice)} has not been fetched, so the usual one speaks. "
                "Fetch it with: companion voice NAME"
            )
        with suppress(OSError):
            for folder in self._cache(style).parent.glob("rate-*"):
                if folder not in (self._cache(style), self._cache(SpeechStyle())):
                    shutil.rmtree(folder, ignore_errors=True)
        self._fill_on(catalogue(language).lines(), language, style)

    def _fill_on(self, lines: Iterator[Line], language: str, style: SpeechStyle) -> None:
        """Makes the next line and queues the rest, so that an urgent line can go first."""
        if self._filling == (language, style) and self._store.writable:
            line = next(lines, None)
            if line:
                self.maker.later(partial(self._fill_on, lines, language, style))
                self._make(line, style)

    def _is_fetched(self, voice: str) -> bool:
        folder = piper_model(self._folders, voice).parent
        return bool(PIPER_NAME.fullmatch(voice)) and os.access(folder, os.R_OK)

    def _make_now(self, line: Line, style: SpeechStyle, done: threading.Event) -> None:
        self._make(line, style, urgent=True)
        done.set()

    def _make(self, line: Line, style: SpeechStyle, urgent: bool = False) -> None:
        """Makes a line's best clip that can be made, unless it is there.

        Only an urgent call reads the clip, and so notices a torn one.
        """
        has = self._store.get if urgent else self._store.has
        for source in self._sources(line, style):
            if not has(source.path) and source.maker:
                self._run(source.maker, source, line, style, urgent)
            if has(source.path):
                if source.paced and not has(source.paced):
                    self._run("sox", source, line, style, urgent)
                return

    def _run(
        self, program: str, source: ClipSource, line: Line, style: SpeechStyle, urgent: bool
    ) -> None:
        """Has a program make a clip if it can. A program that fails is not asked again."""
        if not self._may_run(program, line, style):
            return
        self._programs.urgent = urgent and program != "piper"
        try:
            self._store_output(program, source, line, style)
        except (programs.ProgramFailed, OSError) as error:
            if not line.is_typed:  # An odd label says nothing about the program.
                self._broken.add((program, line.language))
            if not self._closed:
                self._notice(f"{error}; {_WITHOUT[program]}")

    def _may_run(self, program: str, line: Line, style: SpeechStyle) -> bool:
        if (program, line.language) in self._broken or self._is_cancelled(line):
            return False
        if program == "piper" and not self._store.has(piper_model(self._folders, style.voice)):
            return False
        if not programs.find(program):
            if program != "svox":  # Some computers cannot have it, and espeak-ng stands in.
                self._notice(f"{program} is not installed, so {_WITHOUT[program]}")
            return False
        return True

    def _store_output(
        self, program: str, source: ClipSource, line: Line, style: SpeechStyle
    ) -> None:
        if program == "svox":
            self._beyond_svox.add(source.path)  # If it fails, it is not to be tried each time.
            if clip := self._programs.svox(line.text, line.language, style.rate):
                self._keep(line, source.path, clip)
                self._beyond_svox.discard(source.path)  # A change of language may have emptied it.
        elif program == "espeak-ng":
            clip = self._programs.espeak(line.text, line.language, style.rate)
            self._keep(line, source.path, clip)
        elif program == "piper":
            (clip,) = self._programs.piper([line.text], piper_model(self._folders, style.voice))
            self._keep(line, source.path, clip)
        elif source.paced and (plain := self._store.get(source.path)):
            self._keep(line, source.paced, self._programs.paced(plain, style.rate))
