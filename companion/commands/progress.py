"""`companion progress`: prints a person's progress notes, or saves them as a PDF or a CSV."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from companion import page
from companion.core.errors import BadInput, printable, quoted, suggestion
from companion.core.people import name_of
from companion.core.phrases import Catalogue, Grammar, as_caption
from companion.core.progress.report import Reporter
from companion.core.progress.rows import as_csv, row_of
from companion.core.progress.sessions import NotedSession
from companion.core.settings import Settings, Timings
from companion.files.writing import write_whole
from companion.shipped.words import catalogue, languages, merged
from companion.storage.folders import find_folders
from companion.storage.progress.file import read_sessions
from companion.storage.settings.salvaging import usable_settings

WORDS = Path(page.__file__).parent / "words"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("person", metavar="PERSON", help="their name, or their id in the settings")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="a session a line")
    form.add_argument("-o", dest="output", metavar="FILE", type=Path, help="a .pdf or .csv to save")
    add("--paper", choices=("a4", "letter"), type=str.lower, default="a4")
    add("--lang", choices=languages(), type=str.lower, help="default: the box's language")


def main(options: argparse.Namespace) -> int:
    folders = find_folders(options.data, options.config)
    settings = usable_settings(folders.settings, folders.cache).settings
    language = options.lang or settings.language or "en"
    names = _names(settings, language)
    who = _find(options.person, names)
    try:
        sessions = read_sessions(folders.notes_of(who))
    except OSError as error:
        raise BadInput(f"{folders.notes_of(who)}: it cannot be read ({error.strerror}).") from None
    reporter, timings = reporter_in(language), settings.timings_of(who)
    if options.json:
        for session in sessions:
            print(json.dumps(row_of(names[who], session)))
    elif not sessions:
        fix = "The box notes their presses while they have a colour in the game."
        if not settings.people[who].notes:
            fix = (
                f"Switch them on under People on the page, or with notes = true in [people.{who}]."
            )
        nothing = f"{names[who]} has no progress notes yet. {fix}"
        if options.output:
            raise BadInput(nothing)
        print(printable(nothing))
    elif options.output:
        _save(options, names[who], sessions, reporter, timings)
    else:
        _print(names[who], sessions, reporter, timings)
    return 0


def reporter_in(language: str) -> Reporter:
    own = language if (WORDS / f"{language}.toml").exists() else "en"
    return Reporter(Catalogue(own, merged(own, (WORDS,)), Grammar({}, {})).templates)


def _names(settings: Settings, language: str) -> dict[str, str]:
    phrases = {who: name_of(who, person) for who, person in settings.people.items()}
    line = catalogue(language).line
    return {who: as_caption((name,), [line(name).text]) for who, name in phrases.items()}


def _find(typed: str, names: dict[str, str]) -> str:
    if typed in names:
        return typed
    wanted = typed.strip().casefold()
    found = [who for who, name in names.items() if wanted in (who, name.casefold())]
    if len(found) > 1:
        raise BadInput(f"several are called {quoted(typed)}. Give an id: {', '.join(found)}.")
    if not found:
        fix = suggestion(typed, list(names.values())) if names else "Add people on the page."
        raise BadInput(f"nobody is called {quoted(typed)}. {fix}")
    return found[0]


def _print(
    name: str, sessions: Sequence[NotedSession], reporter: Reporter, timings: Timings
) -> None:
    lines = [reporter.say("title_of", name=name)]
    for line in map(reporter.line, sessions):
        parts = filter(None, (*line.figures, line.timings, line.remark))
        lines += ["", line.title, *(f"  {part}" for part in parts)]
    if suggested := reporter.report(sessions, timings).suggestions:
        lines += ["", *suggested]
    print("\n".join(map(printable, lines)))


def _save(
    options: argparse.Namespace,
    name: str,
    sessions: Sequence[NotedSession],
    reporter: Reporter,
    timings: Timings,
) -> None:
    output: Path = options.output
    if output.suffix.lower() == ".pdf":
        from companion.paper.progress import progress_pdf

        content = progress_pdf(name, reporter.report(sessions, timings), reporter, options.paper)
    elif output.suffix.lower() == ".csv":
        content = as_csv(name, sessions, reporter.say("decimal"))
    else:
        raise BadInput(f"{output}: the name after -o must end in .pdf or .csv.")
    try:
        write_whole(output, content)
    except OSError as error:
        fix = "Choose another place after -o."
        raise BadInput(f"{output}: it cannot be written ({error.strerror}). {fix}") from None
