"""Each file past a limit is refused. `python -m tools.measure.limits` says how quickly."""

import sys

import pytest

from companion.core.errors import BadInput
from companion.storage.wheels.reading import read_wheel
from tools.samples.oversized_files import OVERSIZED


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory")
@pytest.mark.parametrize("name", OVERSIZED)
def test_a_file_past_a_limit_is_refused(tmp_path, name):
    write, cause = OVERSIZED[name]
    with pytest.raises(BadInput, match=cause):
        read_wheel(write(tmp_path / name), tmp_path / "cache").faultless()
    assert not list((tmp_path / "cache").rglob("*.*"))
