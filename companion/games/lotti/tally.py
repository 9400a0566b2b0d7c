"""A race that the box has no map of."""

from collections.abc import Mapping

from companion.core.phrases import Words, say
from companion.protocol.tally import Tally

TIMES_REMINDED = 2


class UnmappedRace(Tally, frozen=True):
    def reminder(self, rules: Mapping[str, bool], spin: str, times_before: int) -> Words:
        """Recalls the rules that differ from the rulebook's, the first few times that they bear."""
        reminders = {
            "lotti.why.mole_hole": spin == "mole" and not rules["mole_into_hole"],
            "lotti.longer_hop_wins": spin in ("2", "3") and not rules["exact_finish"],
            "rule.may_pass": spin != "plank" and rules["may_pass"],
        }
        due = (say(key) for key, bears in reminders.items() if bears)
        return sum(due, ()) if times_before < TIMES_REMINDED else ()
