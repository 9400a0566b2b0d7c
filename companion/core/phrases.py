"""Words as keys with countable arguments, and the catalogue that spells them out."""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import chain, count, product, takewhile
from typing import Any

from msgspec import Struct

_PLACEHOLDER = re.compile(r"\{(\w+)(?::(\w+))?\}")


class Phrase(Struct, frozen=True):
    """One whole clause. With no key, it is a user's own text, held in the one argument."""

    key: str
    arguments: tuple[str, ...] = ()
    language: str = ""
    """Set only where a phrase keeps its own language, as in the list of languages."""


Words = tuple[Phrase, ...]


def phrase(key: str, *arguments: object) -> Phrase:
    return Phrase(key, tuple(map(str, arguments)))


def say(key: str, *arguments: object) -> Words:
    """One clause, ready to be joined to others with `+`."""
    return (phrase(key, *arguments),)


def literal(text: str) -> Phrase:
    return Phrase("", (text,))


class Line(Struct, frozen=True):
    """A clause spelled out, ready to be spoken."""

    id: str
    """What a family's recording of it is called, as `turn.red`. Empty for a user's own text."""
    text: str
    language: str
    player: str = ""
    """The colour that it addresses, so that a recording of the child's name can go first."""
    parts: tuple["Line", ...] = ()
    """What is spoken, where a person's name has a clip of its own within the clause."""

    @property
    def is_typed(self) -> bool:
        """By a family, so it can be in any script."""
        return not self.id or self.id.startswith("name.")


class Name(Struct, frozen=True):
    who: str
    words: Phrase


class Grammar(Struct, frozen=True):
    """What every language shares: the arguments of each phrase, and the values they can take."""

    values: Mapping[str, tuple[str, ...]]
    arguments: Mapping[str, tuple[str, ...]]


class Catalogue:
    """One language.

    A phrase is a template, or a table of templates chosen by its first argument with `other` as
    the fallback. `{kind}` in a template is looked up under `word.kind`, and `{kind:to}` under
    `word.kind_to`, which is how a language spells out its genders and cases.
    """

    def __init__(self, language: str, entries: Mapping[str, Any], grammar: Grammar) -> None:
        self.language = language
        self._grammar = grammar
        self._words: Mapping[str, Mapping[str, str]] = entries.get("word", {})
        self.templates = dict(_flatten({k: v for k, v in entries.items() if k != "word"}))

    def line(self, spoken: Phrase, people: Mapping[str, Name] = {}) -> Line:
        """`people` has the names that take the place of `{player}`, by colour."""
        if not spoken.key:
            return Line("", spoken.arguments[0], self.language)
        names = self._grammar.arguments.get(spoken.key, ())
        given = dict(zip(names, spoken.arguments, strict=True))
        if person := people.get(given.get("player", "")):
            return self._with_name(spoken, person)

        def fill(match: re.Match[str]) -> str:
            name, form = match.groups()
            if form:
                return self._words[f"{name}_{form}"][given[name]]
            return self._words[name][given[name]] if name in self._words else given[name]

        text = _PLACEHOLDER.sub(fill, self._template(spoken))
        name = ".".join((spoken.key, *spoken.arguments))
        return Line(name, text[:1].upper() + text[1:], self.language, given.get("player", ""))

    def _with_name(self, spoken: Phrase, person: Name) -> Line:
        name = self.line(person.words)
        called = name.text.removesuffix(".") if person.words.key else name.text
        before, after = self._round_the_name(spoken)
        parts = *before, Line(f"name.{person.who}", name.text, self.language), *after
        text = self._template(spoken).replace("{player}", called)
        return Line(spoken.key, text, self.language, parts=parts)

    def _round_the_name(self, spoken: Phrase) -> list[list[Line]]:
        """The words before it and after it, where there are any."""
        pieces = (
            piece.lstrip(" ,.!?\xa0").rstrip() for piece in self._template(spoken).split("{player}")
        )
        return [
            [Line(f"{spoken.key}.{side}_name", piece[:1].upper() + piece[1:], self.language)]
            * bool(piece)
            for side, piece in zip(("before", "after"), pieces, strict=True)
        ]

    def _template(self, spoken: Phrase) -> str:
        for variant in spoken.arguments[:1]:
            for key in (f"{spoken.key}.{variant}", f"{spoken.key}.other"):
                if key in self.templates:
                    return self.templates[key]
        return self.templates[spoken.key]

    def ways(self, key: str) -> list[str]:
        """The key, and those that say the same in other words: `KEY_2`, `KEY_3` and so on."""
        others = (f"{key}_{nth}" for nth in count(2))
        known = takewhile(lambda k: k in self.templates or k in self._grammar.arguments, others)
        return [key, *known]

    def phrases(self) -> Iterator[Phrase]:
        """Everything that can be said in this language."""
        parents = (key.rpartition(".")[0] for key in self.templates)
        keys = (
            parent if parent in self._grammar.arguments else key
            for key, parent in zip(self.templates, parents, strict=True)
        )
        for key in dict.fromkeys(keys):
            ranges = [self._grammar.values[name] for name in self._grammar.arguments.get(key, ())]
            for arguments in product(*ranges):
                yield Phrase(key, arguments)

    def lines(self) -> Iterator[Line]:
        """Everything that has a clip, or can be recorded."""
        addressing: dict[str, Phrase] = {}
        for spoken in self.phrases():
            yield (line := self.line(spoken))
            if line.player:
                addressing[spoken.key] = spoken
        for spoken in addressing.values():
            yield from chain(*self._round_the_name(spoken))


def spell(
    words: Words,
    language: str,
    catalogue: Callable[[str], Catalogue],
    people: Mapping[str, Name] = {},
) -> tuple[Line, ...]:
    return tuple(catalogue(c.language or language or "en").line(c, people) for c in words)


def as_caption(words: Words, texts: list[str]) -> str:
    """The last full stop is for the voice alone. A family's words get one if more follow."""
    stops = (
        "." * (not c.key and text[-1:].isalnum()) for c, text in zip(words, texts, strict=True)
    )
    text = " ".join(
        [*(text + stop for text, stop in zip(texts[:-1], stops, strict=False)), *texts[-1:]]
    )
    return text.removesuffix(".") if words and words[-1].key else text


def _flatten(entries: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, entry in entries.items():
        if isinstance(entry, str):
            yield prefix + key, entry
        else:
            yield from _flatten(entry, f"{prefix}{key}.")
