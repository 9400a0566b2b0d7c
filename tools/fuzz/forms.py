"""The target for what a parent's browser sends to the page."""

import asyncio
from pathlib import Path

from tools.fuzz.page import Page, family_in, started
from tools.fuzz.parts import board_photo

FORMS = {
    b"pasted": ("POST", "/api/lists/pasted"),
    b"chosen": ("POST", "/api/lists/chosen"),
    b"preview": ("POST", "/api/wheels/preview"),
    b"wheel": ("POST", "/api/wheels"),
    b"person": ("POST", "/api/people"),
    b"remark": ("PUT", "/api/progress/owl/remark"),
    b"time": ("POST", "/api/time"),
    b"absence": ("POST", "/api/absences"),
    b"camera": ("POST", "/api/camera"),
    b"setting": ("POST", "/api/settings"),
    b"lotti": ("POST", "/api/layouts/lotti"),
    b"picnic": ("POST", "/api/layouts/picnic"),
}
PHOTO = b"our-photo.jpg"
"""This stands for the id of a photo that has been uploaded."""


def forms(data: bytes, folder: Path) -> bool:
    """A form's name, a space and its body. Whatever is saved has to load with no mistake."""
    name, _, body = data.partition(b" ")
    if name not in FORMS:
        return False
    folders = family_in(folder)

    async def send() -> bool:
        page = Page(folders)
        photo = page.site.media.adopt(board_photo(folder)) if PHOTO in body else ""
        return (await page.ask(*FORMS[name], body.replace(PHOTO, photo.encode()))).is_good

    is_taken = asyncio.run(send())
    assert started(folders).mistakes == ()
    return is_taken
