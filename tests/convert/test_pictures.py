import base64
import gzip
import struct
import subprocess
import sys
import zlib
from io import BytesIO

import pillow_heif
import pytest
from PIL import Image, ImageOps

from companion.convert import process as importer_process
from companion.convert.copies import notices_of_copy
from companion.convert.formats import photos
from companion.convert.media import prepare_picture
from companion.core.errors import BadInput

pillow_heif.register_heif_opener()
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{}</svg>'


def small(path):
    with Image.open(prepare_picture(path, path.parent / "cache")) as picture:
        return picture.copy()


@pytest.mark.parametrize("name", ["photo.jpg", "photo.png", "photo.webp", "photo.avif"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_phone_photo_comes_out_small_and_upright(tmp_path, name, orientation):
    photo, exif = Image.new("RGB", (1200, 600), "black"), Image.Exif()
    photo.paste("white", (0, 0, 600, 300))
    exif[0x0112] = orientation
    photo.save(tmp_path / name, exif=exif)
    with Image.open(tmp_path / name) as saved:
        upright = ImageOps.exif_transpose(saved)
    result = small(tmp_path / name)
    assert (result.mode, result.size) == ("RGBA", (512, 256) if orientation < 5 else (256, 512))

    def quarters(picture):
        return [level > 128 for level in picture.convert("L").resize((2, 2)).tobytes()]

    assert quarters(result) == quarters(upright)
    assert 0x0112 not in result.getexif()


@pytest.mark.parametrize(
    ("name", "mode", "fill", "options", "pixel"),
    [
        ("a.png", "RGBA", (0, 0, 0, 0), {}, (0, 0, 0, 0)),
        ("a.png", "P", 0, {"transparency": 0}, (0, 0, 0, 0)),
        ("a.png", "I;16", 0x8000, {}, (128, 128, 128, 255)),
        ("a.png", "1", 1, {}, (255, 255, 255, 255)),
        ("a.webp", "RGBA", (0, 255, 0, 128), {"lossless": True}, (0, 255, 0, 128)),
        ("a.gif", "RGB", (255, 0, 0), {}, (255, 0, 0, 255)),
        ("a.bmp", "RGB", (255, 0, 0), {}, (255, 0, 0, 255)),
        ("a.jpg", "CMYK", (0, 255, 255, 0), {}, (255, 0, 0, 255)),
        ("a.jpg", "RGB", (0, 0, 255), {"progressive": True}, (0, 0, 255, 255)),
    ],
)
def test_every_kind_of_pixel_keeps_its_colour(tmp_path, name, mode, fill, options, pixel):
    Image.new(mode, (2101, 77), fill).save(tmp_path / name, **options)
    result = small(tmp_path / name)
    assert result.getpixel((511, result.height - 1)) == pytest.approx(pixel, abs=2)


def test_a_later_start_does_not_load_pillow(tmp_path):
    Image.new("RGB", (9, 9)).save(tmp_path / "a.png")
    prepare_picture(tmp_path / "a.png", tmp_path)
    program = (
        "import sys, pathlib; from companion.convert.media import prepare_picture;"
        "path = pathlib.Path(sys.argv[1]); prepare_picture(path / 'a.png', path);"
        "print('PIL' in sys.modules or 'subprocess' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program, tmp_path]).strip() == b"False"


def test_a_changed_photo_replaces_its_small_copy(tmp_path):
    for side in (9, 300):
        Image.new("RGB", (side, side)).save(tmp_path / "a.png")
        assert small(tmp_path / "a.png").width == side
    assert len(list((tmp_path / "cache").rglob("*.png"))) == 1


def test_a_photo_loads_without_a_cache_that_can_be_written(tmp_path):
    Image.new("RGB", (9, 9)).save(tmp_path / "a.png")
    for cache in (None, tmp_path / "a.png"):
        assert prepare_picture(tmp_path / "a.png", cache).read_bytes().startswith(b"\x89PNG")


def png_claiming(path, width, height):
    Image.new("RGB", (1, 1)).save(path)
    content = path.read_bytes()
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    path.write_bytes(content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:])
    return path


@pytest.mark.parametrize("size", [(16000, 13000), (60000, 60000), (1, 40_000_000)])
def test_too_many_pixels_are_refused_from_the_header_alone(tmp_path, size):
    with pytest.raises(BadInput, match=r"big\.png: .*200 megapixels"):
        small(png_claiming(tmp_path / "big.png", *size))


@pytest.mark.parametrize("size", [(8160, 6144), (16384, 12288)])
def test_a_jpeg_of_50_or_200_megapixels_opens_with_little_memory_free(monkeypatch, size):
    photo, content = Image.new("L", size), BytesIO()
    photo.paste(255, (0, 0, size[0], size[1] // 2))
    photo.save(content, "JPEG", quality=10)
    monkeypatch.setattr(photos, "free_memory", lambda: 50 * 2**20)
    result = photos.shrink(content, 512)
    assert (result.width, result.getpixel((9, 9))[0], result.getpixel((9, 370))[0]) == (512, 255, 0)


def test_a_picture_that_would_exhaust_the_memory_is_refused_for_that(tmp_path, monkeypatch):
    monkeypatch.setattr(photos, "free_memory", lambda: 150 * 2**20)
    content = png_claiming(tmp_path / "big.png", 8000, 6000).read_bytes()
    with pytest.raises(BadInput, match="about 184 MB of memory, and only 130 MB are free") as fault:
        photos.shrink(BytesIO(content), 512)
    assert fault.value.reason == "memory"


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.heic", "a.webp", "a.avif"])
def test_a_half_copied_photo_is_named_as_damaged(tmp_path, name):
    Image.effect_noise((200, 200), 50).save(tmp_path / name)
    (tmp_path / name).write_bytes((tmp_path / name).read_bytes()[:5000])
    with pytest.raises(BadInput, match=f"{name}: the picture is damaged"):
        small(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jpg", "\0\0\0\x18ftypheic", "Export it as JPEG"),
        ("a.svg", "<svg", "not a whole SVG"),
        ("a.svg", "<html/>", "not an SVG"),
        ("a.svg", SVG.format("<g/>"), "nothing shows"),
        ("a.svg", "<svg><path/></svg>", "nothing shows"),
    ],
)
def test_what_cannot_be_drawn_is_refused(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(BadInput, match=f"{name}: .*{cause}"):
        prepare_picture(tmp_path / name, None)


RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


@pytest.mark.parametrize("name", ["photo.heic", "renamed.jpg"])
def test_an_iphones_photo_is_turned_upright_once(tmp_path, name):
    photo, exif = Image.new("RGB", (128, 64), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 64, 64))
    exif[0x0112] = 6
    photo.save(tmp_path / name, "HEIF", exif=exif.tobytes())
    result = small(tmp_path / name)
    assert result.size == (64, 128)
    assert result.getpixel((32, 20)) == pytest.approx(RED, abs=8)
    assert result.getpixel((32, 108)) == pytest.approx(BLUE, abs=8)


def drawn(tmp_path, inner):
    (tmp_path / "a.svg").write_text(SVG.format(inner), encoding="utf-8")
    return small(tmp_path / "a.svg")


def square(attributes=""):
    return f'<rect width="9" height="9" {attributes}/>'


def image(link):
    return f'<image width="9" height="9" href="{link}"/>'


def embedded(kind, content):
    return image(f"data:image/{kind};base64,{base64.b64encode(content).decode()}")


def red_png():
    content = BytesIO()
    Image.new("RGB", (9, 9), "red").save(content, "PNG")
    return content.getvalue()


@pytest.mark.parametrize(
    ("inner", "pixel"),
    [
        (square('fill="orange"'), (255, 165, 0, 255)),
        (square('fill="hsl(240, 100%, 50%)"'), BLUE),
        (square('fill="rgba(255, 0, 0, 0.5)"'), (255, 0, 0, 128)),
        (square('fill="rgb(255 0 0 / 50%)"'), (255, 0, 0, 128)),
        (square('fill="hsl(240deg 100% 50%)"'), BLUE),
        (square('fill="RebeccaPurple"'), (102, 51, 153, 255)),
        (square('color="blue" fill="currentColor"'), BLUE),
        ("<style>.a{fill:red}.b{fill:blue}</style>" + square('class="b"'), BLUE),
        ("<style>:root{--a:blue;--b:var(--a)}rect{fill:var(--b,red)}</style>" + square(), BLUE),
        (square('style="fill:var(--unset, rgb(255,0,0))"'), RED),
        (square('style="fill:light-dark(rgb(0, 0, 255), red)"'), BLUE),
        ("<defs>" + square('id="a"') + '</defs><use href="#a" fill="red"/>', RED),
        (
            '<clipPath id="c"><circle r="2"/></clipPath>'
            + square('fill="blue"')
            + square('clip-path="url(#c)"'),
            BLUE,
        ),
        (embedded("png", red_png()), RED),
    ],
    ids=lambda value: value[-40:] if isinstance(value, str) else "",
)
def test_an_svg_has_the_colours_that_a_browser_gives_it(tmp_path, inner, pixel):
    assert drawn(tmp_path, inner).getpixel((256, 256)) == pytest.approx(pixel, abs=1)


@pytest.mark.parametrize("family", ["serif", "sans-serif", "No Such Font"])
def test_an_svgs_text_is_drawn(tmp_path, family):
    text = f'<text y="5" font-size="4" font-family="{family}">Owl</text>'
    left, _, right, _ = drawn(tmp_path, text).getbbox()
    assert right - left > 250


@pytest.mark.parametrize("save", [gzip.compress, lambda svg: svg.decode().encode("utf-16")])
def test_an_svg_may_be_packed_or_wide_and_keeps_its_shape(tmp_path, save):
    source = b'<svg width="40mm" height="20mm"><rect width="100%" height="100%" fill="red"/></svg>'
    (tmp_path / "a.SVG").write_bytes(save(source))
    result = small(tmp_path / "a.SVG")
    assert result.size == pytest.approx((512, 256), abs=2)
    assert result.getpixel((500, 250)) == RED


def test_an_svg_with_a_mistyped_namespace_is_drawn(tmp_path):
    (tmp_path / "a.svg").write_text(SVG.replace("http:", "https:").format(square('fill="red"')))
    assert small(tmp_path / "a.svg").getpixel((256, 256)) == RED


@pytest.mark.parametrize("form", ["image", "filter", "nested"])
def test_an_svg_reads_no_other_file(tmp_path, form):
    path = tmp_path / "private.png"
    path.write_bytes(red_png())
    inner = {
        "image": image(path),
        "filter": f'<filter id="f"><feImage href="{path}"/></filter>' + square('filter="url(#f)"'),
        "nested": embedded("svg+xml", SVG.format(image(path)).encode()),
    }
    assert drawn(tmp_path, square('fill="blue"') + inner[form]).getpixel((256, 256)) == BLUE
    notices = notices_of_copy(prepare_picture(tmp_path / "a.svg", tmp_path / "cache"), path)
    assert any("which is left out" in each.message for each in notices) == (form != "nested")


def test_a_shape_gets_no_dark_rim_from_the_clear_pixels_around_it(tmp_path):
    result = drawn(tmp_path, '<rect x="3" y="3" width="3" height="3" fill="yellow"/>')
    assert result.getpixel((168, 256)) == (255, 255, 0, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory")
def test_a_picture_that_ends_the_importer_is_tried_once_and_the_next_is_read(tmp_path, monkeypatch):
    layers = '<g opacity=".9">' * 300 + square() + "</g>" * 300
    with pytest.raises(BadInput, match=r"a\.svg: .*too much memory"):
        drawn(tmp_path, layers)
    with monkeypatch.context() as patch:
        patch.delattr(importer_process, "own_program")
        with pytest.raises(BadInput, match="too much memory"):
            small(tmp_path / "a.svg")
    assert drawn(tmp_path, square('fill="red"')).getpixel((256, 256)) == RED
