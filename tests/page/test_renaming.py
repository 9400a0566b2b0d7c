"""A wheel and its sectors stay themselves, whatever they are called."""

from urllib.parse import quote

from tests.page.served import Served, draft, until
from tests.process.running import QUICK


def edit(box, parent, file, name=None, **labels):
    wheel, reloads = parent.ask("GET", f"wheel/{quote(file)}"), len(box.all("reloaded", "t"))
    for sector in wheel["parts"][0]:
        sector["label"] = labels.get(sector["label"], sector["label"])
    saved = parent.ask("POST", "wheels", wheel | {"name": name or wheel["name"]})
    until(lambda: len(box.all("reloaded", "t")) > reloads)
    return saved["id"]


def spin(box):
    box.press()
    return box.next("spin")["result"]


def test_a_round_and_a_chart_follow_a_list_whose_name_and_labels_are_all_changed(tmp_path):
    names = {"Owl": "Tawny", "Fox": "Vixen", "Hare": "Leveret", "Mole": "Digger"}
    (tmp_path / "wheels").mkdir()
    (tmp_path / "wheels/Prizes {1}.txt").write_text("\n".join(names))
    settings = f'game = "Prizes {{1}}.txt"\n{QUICK}[wheels."Prizes {{1}}.txt"]\nno_repeats = true\n'
    with Served(tmp_path, settings=settings) as box:
        parent = box.client("parent")
        box.press("back")
        box.choose("leave-out", "sector-0", "done")
        drawn = [names[spin(box)]]
        file = edit(box, parent, "Prizes {1}.txt", "Rewards", **names)
        assert parent.ask("GET", f"wheel/{quote(file)}")["takes"] == "sector"
        drawn.append(spin(box))
        (earlier,) = parent.ask("GET", "deleted")
        parent.ask("DELETE", f"deleted/{earlier['id']}")
    with Served(tmp_path) as box:
        parent = box.client("parent")
        drawn.append(spin(box))
        (chart,) = parent.ask("GET", "games")["audits"]
        assert (
            "Rewards.toml"
            in parent.send("GET", f"/api/wheel/{quote(file)}/export").headers["Content-Disposition"]
        )
        parent.ask("DELETE", f"wheel/{quote(file)}")
        assert [item["label"] for item in parent.ask("GET", "deleted")] == ["Rewards"]
        assert parent.ask("GET", "games")["audits"] == []
    assert sorted(drawn) == ["Digger", "Leveret", "Vixen"]
    assert (chart["name"], sorted(chart["rows"])) == (
        "Rewards",
        [[name, 1, 1] for name in sorted(drawn)],
    )


def test_no_repeats_from_the_box_is_changed_only_by_changing_it_in_the_form(box, parent):
    file = parent.ask("POST", "wheels", draft("A", "B"))["id"]
    parent.change(["spin", "no_repeats"], True)
    for takes in ("sector", "", "sector"):
        parent.ask("POST", "wheels", parent.ask("GET", f"wheel/{file}") | {"takes": takes})
        assert parent.ask("GET", f"wheel/{file}")["takes"] == takes
