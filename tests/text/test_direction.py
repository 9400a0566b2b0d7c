from random import Random

import pytest
from bidi import get_display

from companion.text.runs import Run, runs

PIECES = ["קבוצה", "فريق", "Team", "12", "3.5", "٣٤", "🐇", *"()[]«»  -+%:/!؟،."]
# python-bidi mirrors brackets from 0.7 on. Runs leave that to the font's shaping.
EITHER_WAY_ROUND = str.maketrans(")]»", "([«")


def as_seen(line, right_to_left):
    """Returns a line's characters as its runs place them, from left to right."""
    parts = runs(line, right_to_left)
    return "".join(run.text[::-1] if run.right_to_left else run.text for run in parts)


@pytest.mark.parametrize(("right_to_left", "base"), [(False, "L"), (True, "R")])
def test_numbering_the_letters_does_not_change_their_order(right_to_left, base):
    random = Random(1)
    for length in [*range(1, 13)] * 20 + [400]:
        line = "".join(random.choices(PIECES, k=length))
        ours, theirs = as_seen(line, right_to_left), get_display(line, base_dir=base)
        assert ours.translate(EITHER_WAY_ROUND) == theirs.translate(EITHER_WAY_ROUND)


def test_brackets_stay_with_the_words_that_they_hold():
    assert runs("קבוצה Team (A)", True)[0].text == "Team (A)"
    assert [run.right_to_left for run in runs("(קבוצה)", True)] == [True] * 3


@pytest.mark.parametrize("after", ["", " ", "\t", "\u2029"])
def test_a_word_stays_in_one_run_with_its_vowels_so_that_it_can_be_joined_up(after):
    rabbit = "أَرْنَب"
    assert Run(rabbit, "Arab", right_to_left=True) in runs(f"Fox {rabbit}{after}", False)
