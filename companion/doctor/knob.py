"""Measures the knob's direction and edges per click, and saves them."""

from collections.abc import Mapping, Sequence

from companion.core.errors import BadInput
from companion.doctor.findings import Checkup, Findings, fault, fine
from companion.inputs.knob import RESTS, Knob
from companion.storage.settings.file import save_setting

CLICKS = 10
MISCOUNT = 0.2
"""The share by which a hand may miscount. The three kinds of knob are still told apart."""
CONTACTS = ("knob_a", "knob_b")


def judge_knob(
    checkup: Checkup, before: Mapping[str, bool], edges: Sequence[tuple[str, bool]]
) -> Findings:
    """Works out the kind of knob from a turn of `CLICKS` clockwise, and saves it if it is new.

    `before` says whether each contact was closed before the turn's `edges`.
    """
    if still := [part for part in CONTACTS if part not in dict(edges)]:
        pins = " and ".join(f"GPIO{getattr(checkup.settings.pins, part)}" for part in still)
        yield fault(f"the knob did not move {pins}", "Check its CLK, DT, + and GND wires.")
        return
    steps = _steps(dict(before), edges)
    kinds = [n for n in RESTS if abs(abs(steps) - n * CLICKS) <= MISCOUNT * n * CLICKS]
    if not kinds:
        fix = "Try again, slowly and one way only. If it stays so, a wire is loose."
        yield fault(f"{CLICKS} clicks made {abs(steps)} edges, which fits no knob", fix)
        return
    measured = {"edges_per_click": kinds[0], "knob_reversed": steps < 0}
    text = ", ".join(f"{key} = {value}".lower() for key, value in measured.items())
    if all(checkup.settings.value(("wiring", key)) == value for key, value in measured.items()):
        yield fine(f"the knob matches the settings: {text}")
        return
    try:
        save_setting(checkup.folders.settings, ("wiring",), measured)
    except (BadInput, OSError) as error:
        fix = f"Run this again with sudo, or write under [wiring]: {text}"
        yield fault(f"the knob was measured, but that cannot be saved: {error}", fix)
    else:
        yield fine(f"the knob was measured, and this is saved: {text}")


def _steps(closed: dict[str, bool], edges: Sequence[tuple[str, bool]]) -> int:
    """How many edges the knob moved clockwise, less those that it moved back."""
    knob, steps = Knob(1, closed["knob_a"], closed["knob_b"]), 0
    for part, level in edges:
        closed[part] = level
        steps += knob.move(closed["knob_a"], closed["knob_b"])
    return steps
