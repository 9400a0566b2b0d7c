"""Pairs a phone with the box's page."""

from string import ascii_uppercase

from companion.core.phrases import literal, phrase, say
from companion.core.tunes import Tune
from companion.flows.context import Context
from companion.protocol.device_events import PairingEnded
from companion.protocol.dialogue import Ask, Beat, Choice, Dialogue, ask, option, yes_or_no
from companion.protocol.effects import ForgetPhones, Invite
from companion.protocol.pairing import Invitation, PageRole
from companion.protocol.scene import Carousel, Code, Poster, Scene

COUNTRIES = ("gb", "ie", "us", "ca", "au", "nz", "de", "at", "ch", "fr", "be", "lu")
LIKELY_COUNTRY = {"de": "de", "fr": "fr"}


def connect_a_phone(context: Context) -> Dialogue[None]:
    """Shows codes until a device has paired, or the grown-up leaves."""
    role: PageRole = "parent"
    while True:
        invitation = yield from _invite(context, role)
        if invitation is None:
            yield _news("phone.failed", "warning", "no")
            return
        answer = yield from _show(invitation, role)
        if answer == "done":
            return
        if answer == PairingEnded(paired=True):
            yield _news("phone.paired", "phone", "yes")
            return
        if answer == "forget":
            yield from _forget()
            return
        if answer == "other":
            role = "table" if role == "parent" else "parent"
        else:  # A new code takes a press, or guessing could go on for as long as this is shown.
            yield from ask(say("phone.spent"), [option("phone.new_code", "again", True)])


def _news(key: str, picture: str, tune: Tune) -> Beat:
    return Beat(say(key), tune, Scene(Poster((picture,)), caption=say(key)))


def _invite(context: Context, role: PageRole) -> Dialogue[Invitation | None]:
    """Gets a new code from the page, or returns None if the page does not start."""
    invitation: Invitation | None = yield Invite(role)
    if invitation and invitation.lacks == "country":
        country = yield from _country(context)
        invitation = yield Invite(role, country)
    if invitation and invitation.lacks:
        yield Beat(say("phone.no_network"))
    return invitation


def _country(context: Context) -> Dialogue[str]:
    """Asks for the country: the law on radio channels differs, so Wi-Fi is off until it is
    known."""
    choices = [option(f"country.{code}", f"number:{code.upper()}", code) for code in COUNTRIES]
    choices.append(option("country.another", "other", ""))
    likely = LIKELY_COUNTRY.get(context.settings.language, "gb")
    code = (yield from ask(say("phone.country"), choices, likely)).upper()
    letters = [Choice(n.lower(), (literal(n),), f"number:{n}", n) for n in ascii_uppercase]
    while len(code) < 2:
        code += yield from ask(say("phone.letters"), letters)
    return code


def _show(invitation: Invitation, role: PageRole) -> Dialogue[str | PairingEnded]:
    """Shows the code, until it has been used or something else is chosen."""
    code, network = invitation.code, invitation.network
    page = Code(invitation.qr, (invitation.address, f"{code[:3]} {code[3:]}"))

    def view(value: str) -> Code | Carousel:
        if value == "other":  # Under those words, this code would seem to be the other one.
            return Carousel("", "tablet" if role == "parent" else "phone", "")
        if network and value == "wifi":
            return Code(network.qr, (network.name, network.password))
        if value == "fingerprint":
            return Code((), _in_rows(invitation.fingerprint))
        return page

    choices, focus = _choices(invitation, role), 0
    while True:
        answer: str | PairingEnded = yield Ask((), choices, focus, view, ended_by=PairingEnded)
        if answer not in ("wifi", "code", "fingerprint"):
            return answer
        focus = [choice.id for choice in choices].index("code")


def _choices(invitation: Invitation, role: PageRole) -> list[Choice[str]]:
    digits = tuple(phrase("number", digit) for digit in invitation.code)
    if role == "parent":
        other = Choice("other", say("phone.for_table"), "tablet", "other")
    else:
        other = Choice("other", say("phone.for_parent"), "phone", "other")
    warning = say("phone.warning") if invitation.fingerprint else ()
    choices = [
        Choice("code", say("phone.scan") + digits + warning, "phone", "code"),
        other,
        option("phone.forget", "no", "forget"),
        Choice("back", say("menu.back"), "play", "done"),
    ]
    if invitation.fingerprint:
        choices.insert(-1, option("phone.fingerprint", "lock", "fingerprint"))
    if invitation.network:
        choices.insert(0, option("phone.join", "wifi", "wifi"))
    return choices


def _in_rows(fingerprint: str) -> tuple[str, ...]:
    """Writes a fingerprint in rows of four groups of four."""
    groups = [fingerprint[at : at + 4] for at in range(0, len(fingerprint), 4)]
    return tuple(" ".join(groups[at : at + 4]) for at in range(0, len(groups), 4))


def _forget() -> Dialogue[None]:
    if (yield from ask(say("phone.forget"), yes_or_no(), False, can_go_back=False)):
        yield ForgetPhones()
        yield _news("phone.forgotten", "phone", "yes")
