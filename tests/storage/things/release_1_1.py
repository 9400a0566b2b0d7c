"""What release 1.1 left behind in a data folder once a family had deleted and restored things."""

import json

OWL_PHOTO, OLD_PHOTO, PICTURE, STRAY = (f"{digit * 20}.png" for digit in "1234")
CLASS = f'[[sector]]\nlabel = "Badger"\npicture = "media/{PICTURE}"\n[[sector]]\nlabel = "Stoat"\n'
OWL = ["tawny", {"name": "Tawny", "colour": "red", "photo": f"people/{OWL_PHOTO}"}]
LEFT_BEHIND = {
    "settings.toml": '[people.fox]\nname = "Fox"\n',
    "recordings/en/name.fox.wav": "fox-voice",
    "deleted/1/what.json": json.dumps(
        {"label": "Tawny", "picture": "", "files": [], "person": OWL}
    ),
    f"people/{OWL_PHOTO}": "owl-face",
    **{f"recordings/{language}/name.tawny.wav": "owl-voice" for language in ("en", "de")},
    "deleted/2/what.json": json.dumps({"label": "Class", "files": ["wheels/Class.toml"]}),
    "deleted/2/0": CLASS,
    f"wheels/media/{PICTURE}": "badger-face",
    "deleted/3/what.json": json.dumps(
        {"label": "Press!", "files": ["recordings/en/spin.press.wav"]}
    ),
    "deleted/3/0": "old-phrase",
    f"people/{OLD_PHOTO}": "replaced-face",
    f"wheels/media/{STRAY}": "stray-face",
    "recordings/en/name.mole.wav": "mole-voice",
    "before-restore/settings.toml": '[people.hare]\nname = "Hare"\n',
    f"before-restore/wheels/media/{PICTURE}": "badger-face",
    "before-restore/wheels/Sums.txt": "One\nTwo",
    "recordings/en/name.hare.wav": "hare-voice",
    "wheels/Sums.txt": "Three\nFour",
}
WAITING = (
    "owl-face", "owl-voice", "badger-face", "old-phrase", "replaced-face", "stray-face",
    "mole-voice", "hare-voice", "Stoat",
)  # fmt: skip
"""What those files hold that belongs to nothing on the box."""
