"""Fetches a Piper voice from the collection at huggingface.co."""

import json
import os
import shutil
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import urlopen

from companion.audio.voices import PIPER_NAME
from companion.core.errors import BadInput, quoted

COLLECTION = "rhasspy/piper-voices"
_NAMES = f"The names are listed at https://huggingface.co/{COLLECTION}"


def language_of(name: str) -> str:
    parts = PIPER_NAME.fullmatch(name)
    if not parts:
        raise BadInput(
            f"{quoted(name)} is not the name of a Piper voice, "
            f"which looks like de_DE-thorsten-medium. {_NAMES}"
        )
    return parts[1]


def fetch_voice(name: str, model: Path) -> None:
    """Fetches the model and its description, if missing. Each comes whole or not at all."""
    language, (region, speaker, quality) = language_of(name), name.split("-")
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    folder = quote(f"{COLLECTION}/resolve/main/{language}/{region}/{speaker}/{quality}")
    for path in (model.with_suffix(".onnx.json"), model):
        if os.path.exists(path):  # noqa: PTH110 (Path.exists raises if it may not look)
            continue
        try:
            _download(f"{hub}/{folder}/{quote(path.name)}", path)
        except HTTPError as error:
            if error.code in (401, 403, 404):
                raise BadInput(f"{hub} offers no voice {quoted(name)}. {_NAMES}") from error
            raise BadInput(f"{hub} answered {error.code}. Try again later.") from error
        except (OSError, HTTPException, ValueError) as error:
            if isinstance(error, OSError) and error.filename:
                raise  # The fault is the disk's, and the command says so.
            raise BadInput(
                f"{name} could not be fetched from {hub} ({getattr(error, 'reason', error)}). "
                "Check the network and the space on the disk, and run this again."
            ) from error


def _download(address: str, path: Path) -> None:
    draft = path.with_name(f".{path.name}.new")
    with urlopen(address, timeout=60) as answer:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                shutil.copyfileobj(answer, file)
                file.flush()
                os.fsync(file.fileno())
                if file.tell() < int(answer.headers.get("Content-Length") or 1):
                    raise ValueError("the download was cut short")
            if path.suffix == ".json":
                try:
                    json.loads(draft.read_bytes())
                except ValueError:
                    raise ValueError("a web page came in its place") from None
            draft.replace(path)
        finally:
            with suppress(OSError):
                draft.unlink()
