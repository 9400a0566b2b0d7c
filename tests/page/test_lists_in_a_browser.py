"""Importing and pasting lists, and picking photos and recordings, in Chromium."""

import tomllib
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from companion.page.server.wording import page_words
from tools.samples.files import write_sound, write_xlsx

EXPORT = (
    "Woodland school;;;;\n"
    "Login;Surname;Forename;Stars;Den\n"
    "brown1;Brown;Owl;1;The hollow oak by the old mill pond\n"
    "red2;Red;Fox;5;Under the hedge\n"
    "grey3;Grey;Hare;lots;The long field\n"
    "visitor;Heron;;;\n"
)
MARKUP = '<img src=x onerror="alert(1)"> & "{x}"'


def importing(phone, box, files, **more):
    parent, words = phone(box.links["url"], **more), page_words(more.get("language", "en"))
    parent.tap(words["tab.wheels"], "link")
    parent.pick(words["wheels.import"], files)
    return parent


def new_wheel(phone, box, name="Ours"):
    parent = phone(box.links["url"])
    parent.tap("Wheels", "link")
    parent.tap("New wheel", "link")
    parent.type("The wheel's name", name)
    return parent


def shows(parent, *labels):
    """Waits until the table has these labels, and the wheel beside it has them too."""
    expect(parent.page.locator(".rows tr:not(.out) .grow")).to_have_text(list(labels))
    dial = parent.page.locator(".preview")
    expect(dial.locator("g:has(> text)")).to_have_count(len(labels))
    for label in labels:
        expect(dial).to_contain_text(label.split()[0])


def saved(parent, box, save="Save"):
    parent.tap(save)
    parent.page.wait_for_url("**#wheels")
    (path,) = (box.data / "wheels").glob("*.toml")
    return tomllib.loads(path.read_text())["sector"]


@pytest.mark.parametrize(("language", "size"), [("de", (360, 740)), ("en", (1024, 768))])
def test_one_tap_changes_a_column_or_a_row_and_the_wheel_follows(box, phone, check, language, size):
    words = page_words(language)

    def tap_column(kind, number):
        parent.tap(f"{words[kind]}: {words['list.column'].format(number=number)}")

    parent = importing(phone, box, {"2b.csv": EXPORT.encode()}, size=size, language=language)
    shows(parent, "Owl Brown", "Fox Red", "Hare Grey", "Heron")
    parent.sees(words["list.doubt"])
    check(parent, f"list-{size[0]}")
    parent.tap("Heron", "checkbox")
    shows(parent, "Owl Brown", "Fox Red", "Hare Grey")
    expect(parent.page.get_by_text(words["list.doubt"])).to_have_count(0)
    parent.tap("Heron", "checkbox")
    tap_column("list.name", 2)
    shows(parent, "Owl", "Fox", "Hare")
    parent.sees(words["list.nameless"].format(count=1))
    tap_column("list.count", 4)
    parent.sees(words["list.odds"].format(column="Stars"))
    parent.sees(words["list.not_a_count"].format(cell="lots"))
    parent.tap("lots", "cell")
    expect(parent.page.locator(".odds:visible")).to_have_text(["1/6", "5/6"])
    # The taps have scrolled the table sideways, and its top under the wheel.
    parent.page.evaluate("scrollTo(0, 0); document.querySelector('.rows').scrollTo(0, 0)")
    check(parent, f"list-chosen-{size[0]}")
    assert saved(parent, box, words["save"]) == [{"label": "Owl"}, {"label": "Fox", "weight": 5}]


def test_columns_that_no_heading_names_are_called_a_guess(box, phone):
    parent = importing(phone, box, {"a.csv": b"NOIR;Loup\nBLANC;Cygne"})
    parent.sees("The box has guessed which columns make the name.")


def test_a_guess_of_letters_is_named_and_can_be_changed(box, phone, check):
    parent = importing(phone, box, {"a.csv": "Name\nŽaba\nLiška\nVrāna".encode("cp1257")})
    letters = parent.page.get_by_label("The box had to guess the letters")
    expect(letters.locator(":checked")).to_contain_text("Windows-125")
    letters.select_option(label="Western (Windows-1252)")
    shows(parent, "Þaba", "Liðka", "Vrâna")
    check(parent, "list-letters")
    letters.select_option(label="Baltic (Windows-1257)")
    shows(parent, "Žaba", "Liška", "Vrāna")
    parent.tap("Change labels, or add pictures")
    parent.type("Label 3", "Crow")
    assert [sector["label"] for sector in saved(parent, box)] == ["Žaba", "Liška", "Crow"]


def test_a_sheet_is_chosen_and_a_files_numbers_stay(box, phone, tmp_path):
    sheets = {"2a": [["Name"], ["Ant"], ["Bee"]], "2b": [["Name"], ["1. Owl"], ["2. Fox"]]}
    book = write_xlsx(tmp_path / "a.xlsx", sheets).read_bytes()
    parent = importing(phone, box, {"a.xlsx": book})
    shows(parent, "Ant", "Bee")
    parent.page.get_by_label("The sheet").select_option(label="2b")
    assert [sector["label"] for sector in saved(parent, box)] == ["1. Owl", "2. Fox"]


def test_a_list_in_the_wheels_folder_opens_with_its_guess(box, phone):
    (box.data / "wheels").mkdir()
    (box.data / "wheels" / "Pets.csv").write_text("Player\nOwl\nFox")
    parent = phone(box.links["url"])
    parent.tap("Wheels", "link")
    parent.tap("Pets Left out: Player", "link")
    parent.tap("Player", "checkbox")
    assert [sector["label"] for sector in saved(parent, box)] == ["Player", "Owl", "Fox"]


def test_pasted_numbers_come_off_and_go_back_and_choices_outlast_typing(box, phone, check):
    parent = new_wheel(phone, box)
    parent.type("Type or paste a list", "1. Swim\n2. Zoo\n3. Park")
    shows(parent, "Swim", "Zoo", "Park")
    check(parent, "list-pasted")
    parent.tap("Zoo", "checkbox")
    parent.tap("Take the bullets or numbers off", "checkbox")
    shows(parent, "1. Swim", "3. Park")
    parent.type("Type or paste a list", "0. Bake\n1. Swim\n2. Zoo\n3. Park")
    shows(parent, "0. Bake", "1. Swim", "3. Park")
    parent.tap("Add these")
    expect(parent.page.get_by_label("Label 3", exact=True)).to_have_value("3. Park")
    assert [sector["label"] for sector in saved(parent, box)] == ["0. Bake", "1. Swim", "3. Park"]


def test_what_is_pasted_and_saved_at_once_stays_as_typed_and_markup_stays_text(box, phone):
    parent = new_wheel(phone, box, name=f"../{MARKUP}")
    lines = ["10 - 5", "7 - 4 = ?", "- 3 points", "+ 2 spaces", MARKUP]
    parent.type("Type or paste a list", "\n".join(lines))
    assert [sector["label"] for sector in saved(parent, box)] == lines
    expect(parent.page.locator("strong", has_text=MARKUP)).to_be_visible()


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_photo_is_sent_small_and_upright_with_its_clear_parts(box, phone, kind):
    photo, exif, content = Image.effect_noise((2400, 1600), 30), Image.Exif(), BytesIO()
    photo = photo.convert("RGB" if kind == "JPEG" else "RGBA")
    photo.paste((255, 0, 0, 0), (0, 0, 1200, 1600))
    exif[0x0112] = 6 if kind == "JPEG" else 1
    photo.save(content, kind, exif=exif, quality=95, compress_level=1)
    parent = new_wheel(phone, box)
    with parent.page.expect_response("**/uploads/picture*") as answer:
        parent.pick("Add photos", {"owl": content.getvalue()})
    assert int(answer.value.request.header_value("content-length")) < content.tell() * 0.6
    address = f"http://{box.address}/media/{answer.value.json()}"
    copy = Image.open(BytesIO(parent.page.request.get(address).body()))
    if kind == "JPEG":
        assert (copy.height, copy.getpixel((300, 9))) == (
            512,
            pytest.approx((255, 0, 0, 255), abs=3),
        )
    else:
        assert (copy.width, copy.getpixel((9, 9))[3], copy.getpixel((500, 9))[3]) == (512, 0, 255)


def test_a_voice_memo_can_be_picked_and_its_cut_is_said(box, phone, tmp_path):
    memo = write_sound(tmp_path / "a.mov", "aac", seconds=16).read_bytes()
    parent = phone(box.links["url"])
    parent.tap("Add a person", "link")
    parent.open("How the name is said")
    expect(parent.page.locator("input[accept*='.qta']")).to_have_count(1)
    parent.pick("Choose a sound file", {"Owl.qta": memo})
    parent.sees("only the first 15 seconds")
    expect(parent.page.locator("audio")).to_be_visible()
