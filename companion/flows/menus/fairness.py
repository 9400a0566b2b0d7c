"""Shows whether the wheel has been fair, for the child who says that the box cheats."""

from companion.core.fairness import Audit, ResultCount
from companion.core.phrases import literal, say
from companion.core.wheel import Face, Wheel
from companion.flows.context import Context
from companion.protocol.dialogue import Choice, Dialogue, ask
from companion.protocol.effects import AuditWheel
from companion.protocol.scene import Bar, Chart

VERDICT_PICTURES = {"too-few": "timer", "fair": "yes", "suspect": "warning"}


def show_fairness(context: Context) -> Dialogue[None]:
    wheel = context.wheel()
    audit: Audit | None = yield AuditWheel(wheel.history)
    verdict = audit.verdict if audit else "too-few"
    rows = audit.rows if audit else _never_spun(wheel)
    bars = tuple(Bar(_faces(wheel, row.label), row.count, row.due) for row in rows)
    words = say(f"fair.{verdict.replace('-', '_')}")
    choices: list[Choice[int | None]] = [Choice(verdict, words, VERDICT_PICTURES[verdict], None)]
    if audit:
        choices += [_bar_choice(index, bar) for index, bar in enumerate(bars)]
    yield context.prepare(tuple(clause for choice in choices for clause in choice.words))
    yield from ask(say("menu.fair"), choices, view=lambda focus: Chart(bars, focus))


def _never_spun(wheel: Wheel) -> tuple[ResultCount, ...]:
    return tuple(ResultCount(sector.label, 0, 0.0) for sector in wheel.sectors if sector.weight)


def _bar_choice(index: int, bar: Bar) -> Choice[int | None]:
    words = tuple(face.name for face in bar.faces)
    words += say("fair.came_up") + say("number", bar.count)
    words += say("fair.expected") + say("number", int(bar.expected + 0.5))
    return Choice(f"row-{index}", words, bar.faces[0].picture, index)


def _faces(wheel: Wheel, label: str) -> tuple[Face, ...]:
    """The faces of a result. One that is no longer on the wheel shows its label."""
    sector = wheel.labelled(label)
    return wheel.shown(sector) if sector else (Face(literal(label)),)
