"""Draws an SVG as a browser draws one in a page: without the files and addresses that it links."""

import gzip
import re
import zlib
from io import BytesIO
from typing import IO
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import resvg_py
from PIL import Image

from companion.convert.formats import css
from companion.convert.formats.limits import limited_memory
from companion.convert.plain import Remark
from companion.core.errors import quoted
from companion.files.faults import MEGABYTE, Unusable
from companion.text.fonts import SHIPPED, family_for

MOST_MEGABYTES = 5
_SVG = "http://www.w3.org/2000/svg"
_AS_PNG = "Save it as PNG."


def draw(file: IO[bytes], side: int, remarks: list[Remark]) -> Image.Image:
    with limited_memory():
        root = _parse(file)
        links = _drop_links(root)
        _rewrite_css(root)
        picture = _render(root, side)
    fault = f"nothing shows when it is drawn. {_AS_PNG}"
    if links:
        fault = f"it links to {quoted(links[0])}, which is left out. Embed that, or save it as PNG."
        remarks.append(Remark("picture", fault))
    if not picture.getbbox():
        raise Unusable("picture", fault)
    return picture


def _parse(file: IO[bytes]) -> Element:
    packed = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    try:
        content = (gzip.GzipFile(fileobj=file) if packed else file).read(
            MOST_MEGABYTES * MEGABYTE + 1
        )
        if len(content) > MOST_MEGABYTES * MEGABYTE:
            raise Unusable("too_big", f"it is an SVG of over {MOST_MEGABYTES} MB. {_AS_PNG}")
        root = ElementTree.fromstring(content.lstrip())
    except (
        ElementTree.ParseError,
        ValueError,
        LookupError,
        OSError,
        EOFError,
        zlib.error,
    ) as error:
        fault = f"it is not a whole SVG picture ({error})"
        raise Unusable("picture", f"{fault}. Save it again.") from None
    if _name(root.tag) != "svg":
        raise Unusable("picture", f"it is a web page or other XML, not an SVG picture. {_AS_PNG}")
    if root.tag != f"{{{_SVG}}}svg":  # Copied out of a web page, which ignores the namespace.
        for element in root.iter():
            element.tag = f"{{{_SVG}}}{_name(element.tag)}"
    return root


def _name(tag: str) -> str:
    return tag.rpartition("}")[2]


def _drop_links(root: Element) -> list[str]:
    """Removes links to other files, and returns those of pictures. resvg would read any path."""
    dropped = []
    for element in root.iter():
        inside = r"data:[^,#]*," + ("" if _name(element.tag) == "image" else r"|#[^/\\]*$")
        for key, link in list(element.attrib.items()):
            if _name(key) == "href" and not re.match(inside, link.strip()):
                del element.attrib[key]
                if _name(element.tag) in ("image", "feImage", "use"):
                    dropped.append(link)
    return dropped


def _rewrite_css(root: Element) -> None:
    sheets = [element for element in root.iter() if _name(element.tag) == "style"]
    inline = [element.get("style", "") for element in root.iter()]
    variables = css.variables_in([sheet.text or "" for sheet in sheets] + inline)
    for sheet in sheets:
        sheet.text = css.older(sheet.text or "", variables)
    for element in root.iter():
        for key, text in element.items():
            if key in ("style", "fill", "stroke") or key.endswith("color") or "var(" in text:
                element.set(key, css.older(text, variables))


def _render(root: Element, side: int) -> Image.Image:
    has_text = any(_name(element.tag) == "text" for element in root.iter())
    sans, serif, mono = (
        family_for(kind) if has_text else None for kind in ("sans-serif", "serif", "monospace")
    )
    ElementTree.register_namespace("", _SVG)
    try:
        drawn = resvg_py.svg_to_bytes(
            ElementTree.tostring(root, encoding="unicode"),
            width=side,
            height=side,
            dpi=96,
            skip_system_fonts=not has_text,
            font_files=[str(SHIPPED)],
            font_family=serif,
            serif_family=serif,
            sans_serif_family=sans,
            monospace_family=mono,
        )
    except ValueError as error:
        raise Unusable("picture", f"it cannot be drawn ({error}). {_AS_PNG}") from None
    return Image.open(BytesIO(drawn)).convert("RGBA")
