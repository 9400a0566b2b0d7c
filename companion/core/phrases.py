"""Words as keys with countable arguments, and the catalogue that spells them out."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import chain, product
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
    """Returns one clause as `Words`, ready to be joined to others with `+`."""
    return (phrase(key, *arguments),)


def literal(text: str) -> Phrase:
    """Returns a family's own text as a clause, which no catalogue translates."""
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
    """The pieces to speak, where a person's name has a clip of its own within the clause."""

    @property
    def is_typed(self) -> bool:
        """Whether a family typed the text, so that it can be in any script."""
        return not self.id or self.id.startswith("name.")


class Name(Struct, frozen=True):
    """A person's id, and what they are called."""

    who: str
    words: Phrase


class Grammar(Struct, frozen=True):
    """What every language shares: the arguments of each phrase, and the values they can take."""

    values: Mapping[str, tuple[str, ...]]
    arguments: Mapping[str, tuple[str, ...]]


class Catalogue:
    """The phrases of one language.

    A phrase is a template, or a table of templates chosen by its first argument with `other` as
    the fallback. `{kind}` in a template is looked up under `word.kind`, and `{kind:to}` under
    `word.kind_to`, which is how a language spells out its genders and cases.
    """

    def __init__(self, language: str, entries: Mapping[str, Any], grammar: Grammar) -> None:
        self.language = language
        self._grammar = grammar
        self._entries = entries
        self._words: Mapping[str, Mapping[str, str]] = entries.get("word", {})
        self._by_table: dict[str, dict[str, str]] = {}

    @cached_property
    def templates(self) -> dict[str, str]:
        return dict(_flatten({k: v for k, v in self._entries.items() if k != "word"}))

    def _templates_beside(self, key: str) -> dict[str, str]:
        """The templates of this key's table alone, so that the others need not have been read."""
        table = key.partition(".")[0]
        if table not in self._by_table:
            self._by_table[table] = dict(_flatten({table: self._entries.get(table, {})}))
        return self._by_table[table]

    def line(self, spoken: Phrase, people: Mapping[str, Name] = {}) -> Line:
        """Spells a clause out. `people` has, by colour, the names that replace `{player}`."""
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
        line_id = ".".join((spoken.key, *spoken.arguments))
        return Line(line_id, _as_sentence(text), self.language, given.get("player", ""))

    def _with_name(self, spoken: Phrase, person: Name) -> Line:
        name = self.line(person.words)
        called = name.text.removesuffix(".") if person.words.key else name.text
        before, after = self._round_the_name(spoken)
        parts = *before, Line(f"name.{person.who}", name.text, self.language), *after
        text = self._template(spoken).replace("{player}", called)
        return Line(spoken.key, text, self.language, parts=parts)

    def _round_the_name(self, spoken: Phrase) -> tuple[list[Line], list[Line]]:
        """The words before the player's name and those after it, as one line each or none."""

        def side(which: str, text: str) -> list[Line]:
            text = text.lstrip(" ,.!?\xa0").rstrip()
            if not text:
                return []
            return [Line(f"{spoken.key}.{which}_name", _as_sentence(text), self.language)]

        before, after = self._template(spoken).split("{player}")
        return side("before", before), side("after", after)

    def _template(self, spoken: Phrase) -> str:
        templates = self._templates_beside(spoken.key)
        if spoken.arguments:
            for key in (f"{spoken.key}.{spoken.arguments[0]}", f"{spoken.key}.other"):
                if key in templates:
                    return templates[key]
        return templates[spoken.key]

    def ways(self, key: str) -> list[str]:
        """The key, and those that say the same in other words: `KEY_2`, `KEY_3` and so on."""
        keys, following = [key], f"{key}_2"
        while following in self._templates_beside(key) or following in self._grammar.arguments:
            keys.append(following)
            following = f"{key}_{len(keys) + 1}"
        return keys

    def phrases(self) -> Iterator[Phrase]:
        """Yields everything that can be said in this language."""
        for key in dict.fromkeys(map(self._phrase_key, self.templates)):
            ranges = [self._grammar.values[name] for name in self._grammar.arguments.get(key, ())]
            for arguments in product(*ranges):
                yield Phrase(key, arguments)

    def _phrase_key(self, template_key: str) -> str:
        """The key of the phrase that a template spells: for a variant, that of its table."""
        parent = template_key.rpartition(".")[0]
        return parent if parent in self._grammar.arguments else template_key

    def lines(self) -> Iterator[Line]:
        """Yields everything that has a clip, or can be recorded."""
        addressing: dict[str, Phrase] = {}
        for spoken in self.phrases():
            line = self.line(spoken)
            yield line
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
    """Spells each clause out: in its own language if it has one, and in English if none is set."""
    return tuple(
        catalogue(clause.language or language or "en").line(clause, people) for clause in words
    )


def as_caption(words: Words, texts: list[str]) -> str:
    """Joins the texts of some clauses into a caption.

    The last full stop is dropped, since it is for the voice alone. A family's own text is given
    one if more follows.
    """
    sentences = []
    for clause, text in zip(words[:-1], texts[:-1], strict=True):
        lacks_a_stop = not clause.key and text[-1:].isalnum()
        sentences.append(text + "." if lacks_a_stop else text)
    caption = " ".join([*sentences, *texts[-1:]])
    return caption.removesuffix(".") if words and words[-1].key else caption


def _as_sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def _flatten(entries: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, entry in entries.items():
        if isinstance(entry, str):
            yield prefix + key, entry
        else:
            yield from _flatten(entry, f"{prefix}{key}.")
