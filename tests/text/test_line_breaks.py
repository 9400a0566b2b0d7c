import subprocess
import sys

import pytest

from companion.text.line_breaks import letters, words

JOINER = "\u200d"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


def test_a_line_may_end_at_a_hyphen_between_words_only():
    assert words("Anna-Lena -v 3-4 T-Rex") == ["Anna-", "Lena ", "-v ", "3-4 ", "T-Rex"]
    assert words("兔子。猫") == ["兔", "子。", "猫"]


@pytest.mark.parametrize(
    "expected",
    [
        pytest.param([], id="nothing"),
        pytest.param(["G", "r", "ö", "ß", "e"], id="Latin"),
        pytest.param(["e\u0300", "e\u0323\u0302"], id="accents"),
        pytest.param(["🇩🇪", "🇫🇷", SCOTLAND], id="flags"),
        pytest.param(["👍🏽", "👍", "👍🏿"], id="skin tones"),
        pytest.param(
            [JOINER.join("👨👩👧"), f"👩🏽{JOINER}🚀", "1\ufe0f\u20e3"], id="joined emoji"
        ),
        pytest.param(["क्ष", "त्रि", "य"], id="Devanagari"),
        pytest.param(["நி", "லா"], id="Tamil"),
        pytest.param(["\u1112\u1161\u11ab", "\u1100\u1173\u11af"], id="Hangul jamo"),
    ],
)
def test_what_is_seen_as_one_letter_is_never_split(expected):
    assert letters("".join(expected)) == expected


def test_latin_text_is_fitted_without_loading_regex_or_bidi():
    program = (
        "import sys; from companion.displays.painting.lettering import fit;"
        "fit('Gr\\xf6\\xdfenwahnsinnige M\\xe4use', (40, 200), 20, 20, '#000000');"
        "print({'regex', 'bidi'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
