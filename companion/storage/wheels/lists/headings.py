"""What the words around a list mean, in English, German and French."""

import re
import unicodedata
from typing import Literal, cast

Heading = Literal["first", "last", "name", "person", "long", "count", "other"]

_PERSON = (
    "(?:pupil|student|child|children|player|participant|learner|schuler|schulerin|schulerinnen"
    "|schuler in|schuler innen|kinder|kindes|spieler|teilnehmer|eleve|enfant|joueur|etudiant)s?"
)
_FIRST = (
    "(?:premier |1er |erster |legal )?"
    "(?:first ?name|given ?name|forename|christian name|vorname|rufname|prenom)[sn]?(?: 1| usuel)?"
)
_LAST = (
    "(?:legal )?"
    "(?:last ?name|surname|family ?name|nachname|familienname|zuname|noms? de famille)[sn]?"
)
_NAME = "(?:name[sn]?|noms?)"
_PART = f"{_FIRST}|{_LAST}|{_NAME}"
_BOTH = f"(?!nom nom)(?:vor|first|{_PART}) (?:and |und |et )?(?:{_PART})"
_WHOLE = f"full ?names?|vollstandiger name|nom complet|schulername|{_NAME}|{_BOTH}"
_OF_PERSON = f"(?:{_PERSON} (?:s )?)?(?:{{}})(?: s| (?:of |of the |des |der |de l |du )?{_PERSON})?"
_HEADINGS: dict[Heading, str] = {
    "first": _OF_PERSON.format(_FIRST),
    "last": _OF_PERSON.format(_LAST),
    "name": _OF_PERSON.format(_WHOLE),
    "person": f"{_PERSON}|labels?",
    "long": "long ?name|langname",
    "count": "(?:count|weight|weighting|quantity|qty)s?|copies|how many|odds|anzahl|gewicht"
    "|gewichtung|menge|nombre|poids|quantite|ponderation",
    "other": (
        "#|n|no|nr|lfd nr|id|num|number|nummer|numero|kind|group|gruppe|groupe|class|klasse|classe"
        "|team|equipe|age|alter|born|birthday|date of birth|dob|geburtstag|geburtsdatum|date|datum"
        "|date de naissance|gender|sex|geschlecht|sexe|score|points|punkte"
        "|notes?|remarks?|comments?|bemerkung|bemerkungen|remarques?|e ?mail"
    ),
}
_ANY_HEADING = "|".join(f"(?P<{kind}>{form})" for kind, form in _HEADINGS.items())
_CATEGORY = (
    "place|animal|thing|country|city|town|food|colou?r|job|age|hobby|stadt|land|fluss|tier|beruf"
    "|pflanze|alter|ville|pays|m[eé]tier|objet|couleur"
)
_RELATIVE = (
    "child|mum|mummy|mom|mommy|mother|dad|daddy|father|parent|granny|grandma|grandpa|grandad"
    "|enfant|maman|papa|m[eè]re|p[eè]re|mamie|papi"
)
_KIND_OF_LIST = r"\w{3,}ing|guest|wish|party|word|job|chore|school|attendance"
_NO_PUPIL = "points possible|student, test|test student"
"""Canvas puts these among the pupils of a gradebook."""
_TITLE = (
    r"^# |:$|\b(?:class|klasse|classe|year|grade|jahrgang)\b.*\d"
    r"|\b(?:list|\w*liste|register|roster|export\w*)\b"
)
_FOOT = (
    r"(?:(?:grand )?totals?|sum|summe|gesamt|insgesamt|average|durchschnitt|moyenne)\W*\d*"
    r"|(?:printed|exported|gedruckt|stand|imprim[eé]|page|seite):?(?: on| am| le)? \d+"
    r"(?:[-./: ]+\d+| of| von| sur)*"
)


def heading(cell: str) -> Heading | None:
    """What kind of column this cell would head, if any.

    A `person` column has the names only where no better one does; an `other` never has. A `long`
    one is Untis's last name, beside which its `name` is a login.
    """
    if len(cell) > 60:
        return None
    bare = cell.casefold()
    if not bare.isascii():
        bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", bare))
    found = re.fullmatch(_ANY_HEADING, " ".join(re.findall(r"[^\W_]+|#", bare)))
    return cast(Heading, found.lastgroup) if found else None


def heads_names(cell: str) -> bool:
    return heading(cell) in ("first", "last", "name")


def is_category(cell: str) -> bool:
    """Whether it is a category of a game such as "Name, Place, Animal, Thing"."""
    return bool(re.fullmatch(_CATEGORY, cell.strip(), re.IGNORECASE))


def are_words_to_spell(first: str, others: list[str]) -> bool:
    """Whether all are in small letters, as "name" is above "game" and "same"."""
    return first.islower() and all(other.islower() for other in others)


def is_relative(cell: str) -> bool:
    return bool(re.fullmatch(_RELATIVE, cell, re.IGNORECASE))


def is_kind_of_list(word: str) -> bool:
    return bool(re.fullmatch(_KIND_OF_LIST, word, re.IGNORECASE))


def is_no_pupil(label: str) -> bool:
    return bool(re.fullmatch(_NO_PUPIL, label, re.IGNORECASE))


def is_title(cell: str) -> bool:
    return bool(re.search(_TITLE, cell[:200], re.IGNORECASE))


def is_foot(cell: str) -> bool:
    return bool(re.fullmatch(_FOOT, cell[:200], re.IGNORECASE))
