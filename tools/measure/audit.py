"""Simulates the audit's false alarms and power: python -m tools.measure.audit"""

from collections.abc import Callable, Sequence
from random import Random

from companion.core.fairness import judge
from companion.core.records import Draw, Odds

GAMES, SPINS_A_GAME = 50, 40


def odds_of(weights: Sequence[int]) -> Odds:
    return Odds(tuple(map(str, range(len(weights)))), tuple(weights))


def spun(
    chance: Random, weights: Sequence[int], spins: int, truly: Sequence[float] = ()
) -> list[Draw]:
    """Spins a wheel that claims to have `weights`, but has the weights `truly` if they are
    given."""
    odds = odds_of(weights)
    draws = [Draw("game", odds, sector) for sector in range(len(weights))]
    return chance.choices(draws, truly or weights, k=spins)


def spun_without_repeats(
    chance: Random, weights: Sequence[int], spins: int, truly: Sequence[float] = ()
) -> list[Draw]:
    """Spins as `spun` does, but takes each result off the wheel until all have come up."""
    draws: list[Draw] = []
    left: list[int] = []
    for _ in range(spins):
        if not any(left):
            left = list(weights)
        real = [weight if on else 0 for weight, on in zip(truly or weights, left, strict=True)]
        (sector,) = chance.choices(range(len(left)), real)
        draws.append(Draw("game", odds_of(left), sector))
        left[sector] = 0
    return draws


def spun_with_changes(chance: Random, weights: Sequence[int], spins: int) -> list[Draw]:
    """Spins a fair wheel of which the family changes one weight every 200 spins."""
    parts = (spun(chance, [chance.randint(0, 4), *weights[1:]], 200) for _ in range(spins // 200))
    return [draw for part in parts for draw in part]


def accused(draws: Sequence[Draw]) -> bool:
    return judge(draws)[0].verdict == "suspect"


def ever_accused(draws: Sequence[Draw]) -> bool:
    """Whether a family that asks after every game is ever told that the wheel is suspect."""
    return any(accused(draws[:end]) for end in range(SPINS_A_GAME, len(draws) + 1, SPINS_A_GAME))


def report_false_alarms(chance: Random) -> None:
    print(f"Fair wheels ever accused in {GAMES} games of {SPINS_A_GAME} spins")
    spin: Callable[[Random, Sequence[int], int], list[Draw]]
    for name, spin, weights, trials in [
        ("2 equal", spun, [1] * 2, 2000),
        ("5 equal", spun, [1] * 5, 4000),
        ("16 equal", spun, [1] * 16, 2000),
        ("200 equal", spun, [1] * 200, 500),
        ("1000 : 100 : 10 : 1", spun, [1000, 100, 10, 1], 2000),
        ("5, changing", spun_with_changes, [1] * 5, 1000),
        ("6, no repeats", spun_without_repeats, [1] * 6, 500),
    ]:
        journals = (spin(chance, weights, GAMES * SPINS_A_GAME) for _ in range(trials))
        print(f"  {name}: {sum(map(ever_accused, journals))} of {trials}", flush=True)


def report_power(chance: Random) -> None:
    trials = 500
    print(f"Loaded wheels caught by one audit, of {trials}")
    for sectors, factor, lengths in [
        (5, 3, (60, 95, 120)),
        (5, 2, (150, 200, 300)),
        (5, 0, (40, 60)),
        (5, 1.1, (6700, 20000)),
        (16, 2, (400, 800)),
        (200, 3, (2600, 3200)),
    ]:
        truly = [factor] + [1] * (sectors - 1)
        for spins in lengths:
            caught = sum(accused(spun(chance, [1] * sectors, spins, truly)) for _ in range(trials))
            print(f"  one of {sectors} times {factor}, {spins} spins: {caught / trials:.0%}")


def main() -> None:
    chance = Random(1)
    report_false_alarms(chance)
    report_power(chance)


if __name__ == "__main__":
    main()
