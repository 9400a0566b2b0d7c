"""A form's fields, made from the definitions that the box checks its settings file by."""

from typing import Annotated, Any, Literal, get_args, get_origin

from msgspec import Struct

from companion.core import checks
from companion.core.errors import BadInput
from companion.core.phrases import Catalogue, say
from companion.core.settings import Key
from companion.page.server.refusals import Refused
from companion.page.server.wording import caption, page_words
from companion.shipped.words import catalogue

_BOX_TABLES = ("set", "switch", "rule", "mode", "pace", "play")
"""The tables of the box's words in which its menu names settings and their values."""


class Field(Struct, omit_defaults=True):
    key: Key
    label: str
    type: Literal["flag", "whole", "number", "choice", "text", "order"]
    value: Any
    least: float | None = None
    most: float | None = None
    options: list[tuple[Any, str]] = []
    """Each value that can be chosen, with its label."""
    hint: str = ""


class FieldMaker:
    """Makes fields that are labelled in one language."""

    def __init__(self, language: str) -> None:
        self.box_words: Catalogue = catalogue(language)
        self.page_words = page_words(language)

    def label(self, name: object, page_table: str) -> str:
        """Names a setting or a value in the page's words, or else in those of the box's menu."""
        key = str(name).replace("-", "_")
        if own := self.page_words.get(f"{page_table}.{key}"):
            return own
        in_the_menu = (f"{table}.{key}" for table in _BOX_TABLES)
        known = next(each for each in in_the_menu if each in self.box_words.templates)
        return caption(self.box_words, say(known))

    def field(self, key: Key, kind: Any, value: Any, label: str = "") -> Field:
        """Makes the field for a setting whose type annotation is `kind`."""
        label = label or self.label(key[-1], "setting")
        hint = self.page_words.get(f"hint.{key[-1]}", "")
        if type(None) in get_args(kind):
            kind = get_args(kind)[0]
        if get_origin(kind) is Annotated:
            plain, limits = get_args(kind)
            number: Literal["whole", "number"] = "whole" if plain is int else "number"
            return Field(key, label, number, value, limits.ge, limits.le, hint=hint)
        if get_origin(kind) is Literal:
            options = [(option, self._option_label(option)) for option in get_args(kind)]
            return Field(key, label, "choice", value, options=options, hint=hint)
        return Field(key, label, "flag" if kind is bool else "text", value, hint=hint)

    def _option_label(self, option: object) -> str:
        return str(option) if type(option) is int else self.label(option, "option")

    def section(
        self, kind: type[Struct], key: Key, values: Struct, but: tuple[str, ...] = ()
    ) -> list[Field]:
        """Makes a field for each setting in the section at `key`, except those in `but`."""
        return [
            self.field((*key, name), kind.__annotations__[name], getattr(values, name))
            for name in kind.__struct_fields__
            if name not in but
        ]


def check_value(field: Field, value: Any) -> None:
    """Refuses the wrong values that the box's own check of its settings would let through."""
    if isinstance(value, dict):  # It would be taken for more keys.
        raise checks.wrong(field.label, value, "one value")
    # The box takes the nearest timing that works, which suits a file but not a form.
    if field.least is not None and field.most is not None:
        try:
            checks.number(value, field.label, field.least, field.most)
            if field.type == "whole":
                checks.whole(value, field.label, int(field.least), int(field.most))
        except BadInput:
            name = ".".join(field.key)
            raise Refused(422, field.type, field=name, least=field.least, most=field.most) from None
