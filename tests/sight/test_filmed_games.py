from collections import Counter

from tools.films.games import filmed_turns
from tools.films.scoring import outcomes


def test_filmed_races_are_followed_through_jogs_hands_mistakes_and_gaps():
    results = Counter((kind, outcome) for _, kind, outcome in outcomes(filmed_turns(20, 20)))
    right = {("legal", "followed"), ("illegal", "read"), ("unseen", "read"), ("hand", "waited")}
    assert right <= set(results) <= right | {("opening", "read"), ("hand", "followed")}
