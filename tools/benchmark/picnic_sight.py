"""How well the box sets up and follows rendered games of Picnic, and what that costs."""

import os
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from statistics import median_high, quantiles

import tomlkit

from companion.core.marking import BadMarks, layout_from
from companion.games.picnic.documents import read_layout, write_table
from companion.games.picnic.looks import LOOKS
from companion.games.picnic.marking import MARKING
from companion.games.picnic.position import winners
from companion.games.picnic.wheel import WHEEL
from companion.sight.loose.eye import LooseEye
from companion.sight.loose.taps import flattened
from companion.sight.pictures import decode
from tools.benchmark.sight import AT_ONCE, PictureCosts, plug_in, rate_row, watching
from tools.benchmark.subjects import Bench
from tools.films.picnic.games import any_move, filmed_game, true_answers
from tools.films.picnic.scoring import Family, as_the_box_has_it, miscounted_tiles, seen
from tools.films.picnic.stage import PicnicStage
from tools.films.picnic.table import HELD_OUT, TUNED_ON, FilmedPicnic
from tools.measure.marked_tables import compared, taps_on

GAMES, MOST_TURNS = 2, 80
"""Every family plays so many games, each for at most so long."""
_MISTAKES = "kind occupied both anothers"


def _set_ups(title: str, seeds: Sequence[int]) -> Iterator[str]:
    verdicts, inputs = Counter[str](), {"the first time": list[int](), "later": list[int]()}
    counted = 0
    for seed in seeds:
        table, chance, family = FilmedPicnic(seed), Random(seed), Family()
        for _ in range(GAMES):
            [opening] = seen(filmed_game(table, chance, 0))
            when = "later" if family.file else "the first time"
            outing, count = family.set_up(opening)
            if outing:
                inputs[when].append(count)
                counted += not miscounted_tiles(outing, opening.shot.after)
                verdicts.update(compared(opening.shot.after.table, outing.table, chance))
    right, spreads = sum(map(len, inputs.values())), GAMES * len(seeds)
    yield rate_row(f"{title}: spreads set up with no correction", right, spreads, 0.9)
    yield rate_row(f"{title}: the same, with every counter right too", counted, spreads, 0.9)
    for (when, counts), most in zip(inputs.items(), (6, 2), strict=True):
        usual, more = median_high(counts), sum(count > most for count in counts)
        verdict = f"{most}: {'met' if usual <= most else 'MISSED'}"
        figures = f"{usual} | more in {more} of {len(counts)}"
        yield f"| {title}: inputs for that, {when}, median | {figures} | | {verdict} |"
    yield from _verdict_rows(title, verdicts)


def _marked(title: str, seeds: Sequence[int]) -> Iterator[str]:
    """The photo is marked by hand. Where sight cannot help, the taps count as they are."""
    verdicts, loose = Counter[str](), MARKING.loose
    assert loose
    for seed in seeds:
        table, chance = FilmedPicnic(seed), Random(seed)
        for _ in range(GAMES):
            photo = decode(table.picture(outing := table.spread()))
            marks = taps_on(outing.table, table.on_the_photo, chance)
            with suppress(BadMarks):  # The page says so, and the parent drags a point.
                layout = layout_from(MARKING, marks, 1)
                if flat := flattened(photo, *loose.taps(marks)):
                    layout = loose.layout(loose.moved(marks, flat))
                verdicts.update(compared(outing.table, read_layout(layout), chance))
    return _verdict_rows(f"{title}, marked by hand", verdicts)


def _verdict_rows(title: str, verdicts: Counter[str]) -> Iterator[str]:
    wrong = verdicts["wrong yes"] + verdicts["wrong no"]
    yield rate_row(f'{title}: verdicts that are "try"', verdicts["try"], verdicts.total(), 0.15)
    yield rate_row(f"{title}: verdicts that are wrong", wrong, verdicts.total(), 0.01)


def _following(title: str, seeds: Sequence[int]) -> Iterator[str]:
    results = Counter[tuple[str, str]]()
    for seed in seeds:
        table, chance, family = FilmedPicnic(seed), Random(seed), Family()
        for _ in range(GAMES):
            for each, how in family.follow(list(seen(filmed_game(table, chance, MOST_TURNS)))):
                shot = each.shot
                is_a_pass = shot.kind == "legal" and shot.before.pairs == shot.after.pairs
                results["pass" if is_a_pass else shot.kind, how] += 1

    def count(kinds: str, how: str = "") -> int:
        of_the_kinds = (key for key in results if key[0] in kinds.split())
        return sum(results[key] for key in of_the_kinds if how in ("", key[1]))

    moves, followed, mistakes = count("legal"), count("legal", "followed"), count(_MISTAKES)
    learning, harmless = count("legal", "asked, to learn"), "legal pass hand put_back"
    for measure, part, whole, target in (
        ("moves followed with no question", followed, moves, 0.95),
        ("the same, but for learning the pineapple", followed, moves - learning, 0.95),
        ("a wrong move taken", count(f"{harmless} {_MISTAKES}", "wrong"), moves + mistakes, 0.005),
        ("a legal move objected to", count(harmless, "objected"), moves, 0.005),
    ):
        yield rate_row(f"{title}: {measure}", part, whole, target)
    objected = count(_MISTAKES, "objected")
    figure = f"{objected / max(1, mistakes):.2%} | {objected} of {mistakes}"
    yield f"| {title}: broken rules objected to | {figure} | | |"


def rows(share: float) -> Iterator[str]:
    for title, seeds in (("Picnic, tuned on", TUNED_ON), ("Picnic, never tuned on", HELD_OUT)):
        for measure in (_set_ups, _marked, _following):
            yield from measure(title, seeds[: round(len(seeds) * share)])


def processor_times(families: int) -> tuple[float, float, float]:
    costs = PictureCosts()
    for seed in range(families):
        table, chance = FilmedPicnic(seed), Random(seed)
        outing = table.spread()
        onlooker = LOOKS.onlooker(outing, {})
        costs.begin(LooseEye(LOOKS.count), onlooker, photo := table.picture(outing))
        costs.see([photo], [outing])
        for _ in range(24):
            spin, before = chance.choice(WHEEL.odds.labels), outing
            outing = any_move(table, before, spin, chance)
            known = as_the_box_has_it(before, before)
            expected = [known, *(move.after for move in LOOKS.moves(known, spin))]
            table.let_time_pass()
            scene = table.scene(outing)
            costs.see([table.shoot(scene) for _ in range(6)], expected)
    return costs.means()


def answer_and_memory(bench: Bench, turns: int) -> tuple[float, float]:
    """As for Lotti. A question about the move is an answer too."""
    data, chance, waits = bench.data(), Random(1), []
    stage = PicnicStage(data)
    (data / "table.toml").write_text(tomlkit.dumps(write_table(stage.outing.table)))
    (data / "settings.toml").write_text(f'{stage.settings}{AT_ONCE}[picnic]\ntable = "table.toml"')
    plug_in(bench, stage.picture)
    with watching(bench, data, "picnic") as box:
        for _ in range(turns):
            before, spin = stage.outing, " ".join(box.until("spin")["result"].values())
            after = any_move(stage.table, before, spin, chance)
            if winners(after):
                break
            if after.pairs != before.pairs:
                stage.show(before, hand_over=8)
                time.sleep(1)
                stage.show(after)
                left, truths = time.monotonic(), true_answers(before, after, range(LOOKS.count))
                answered = []
                while (event := box.until("position", "choices"))["event"] == "choices":
                    ids = [item["id"] for item in event["items"]]
                    if ids[0] != "spin" and (true := truths.intersection(ids)):
                        answered.append(event["t"])
                        clicks = ids.index(true.pop()) - event["focus"] + len(ids)
                        os.write(box.pico, f"TURN {clicks}\n".encode())
                        box.press("knob")
                waits.append(min([*answered, event["t"]]) - left)
                box.until("turn")
            stage.outing = after
            box.press()
        return quantiles(waits, n=20, method="inclusive")[-1], box.sights_peak()
