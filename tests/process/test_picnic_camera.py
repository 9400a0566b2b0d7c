"""The real box and the real sight, on a rendered game of Picnic."""

from random import Random

from companion.games.picnic import documents
from companion.games.picnic.position import winners
from companion.games.seeing.overlay import overlays
from tests.process.running import QUICK, Running
from tools.films.picnic.games import any_move, true_answers
from tools.films.picnic.stage import PicnicStage


def test_a_game_is_set_up_at_one_look_and_followed_to_its_third_pineapple(tmp_path):
    stage, chance = PicnicStage(tmp_path / "data"), Random(1)
    flags, settings = ("--seed", 3, "--camera", stage.picture), stage.settings + QUICK
    with Running(stage.picture.parent, *flags, settings=settings) as box:
        while (opening := box.next("choices", "position"))["event"] == "choices":
            box.press("knob")
        found, real = documents.read_layout(opening["table"]), stage.outing.table
        [true] = overlays(found.spots, real.spots)
        assert found.kinds == tuple(real.kinds[tile] for tile in true)
        box.next("turn")
        box.press()
        while not winners(before := stage.outing):
            while (event := box.next("spin", "say"))["event"] == "say":
                if "not seen" in event["text"]:  # Its guess at the string is too long.
                    box.press()
            spin = " ".join(event["result"].values())
            after = any_move(stage.table, before, spin, chance)
            if after.pairs == before.pairs:
                stage.outing = after
                box.press()
                continue
            stage.table.let_time_pass()
            stage.show(after)
            truths = true_answers(before, after, [true.index(tile) for tile in range(17)])
            seen = answering(box, truths)["position"]
            pairs = tuple((true[each["rabbit"]], true[each["fox"]]) for each in seen["players"])
            assert (pairs, sorted(true[each] for each in seen["turned"])) == (
                after.pairs,
                list(after.turned),
            )
            if not winners(after):
                box.next("turn")
                box.press()
        assert sum(each["food"].count("pineapple") for each in seen["players"]) == 3
        assert box.all("objection", "text") == []
    assert "pineapple" in (stage.picture.parent / "our-table.toml").read_text()
    assert not (stage.picture.parent / "deleted").exists()
    assert [path.name for path in stage.picture.parent.glob("**/*.jpg")] == ["camera.jpg"]


def answering(box, truths):
    """Returns the next position, after answering whatever is asked on the way."""
    while (event := box.next("position", "choices"))["event"] == "choices":
        ids = [item["id"] for item in event["items"]]
        if ids[0] != "spin" and (true := truths.intersection(ids)):
            box.send(f"TURN {ids.index(true.pop()) - event['focus'] + len(ids)}")
            box.press("knob")
    return event
