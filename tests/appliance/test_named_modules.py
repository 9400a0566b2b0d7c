"""The units and the card builder name parts of the project as text, which no import checks."""

import re
import tomllib
from importlib.util import find_spec
from pathlib import Path

import pytest

from tools.card.__main__ import ICON
from tools.card.chroot import SOURCES
from tools.card.programs import PROJECT


def found_in(folder, pattern):
    files = [path for path in (PROJECT / folder).iterdir() if path.is_file()]
    return {name for path in files for name in re.findall(pattern, path.read_text())}


def is_a_program(module):
    """Whether `python -m` finds something to do under this name."""
    spec = find_spec(module)
    if spec is None:
        return False
    if spec.submodule_search_locations:
        return find_spec(f"{module}.__main__") is not None
    return 'if __name__ == "__main__":' in Path(spec.origin).read_text()


@pytest.mark.parametrize("folder", ["systemd", "tools/card"])
def test_each_module_that_is_started_by_name_is_a_program(folder):
    modules = found_in(folder, r'-m[ ",]+((?:companion|tools)[\w.]*\w)')
    assert len(modules) >= 2
    assert [module for module in modules if not is_a_program(module)] == []


def test_the_service_and_the_wrapper_start_a_command_that_pip_installs():
    commands = found_in("systemd", r"/opt/companion/bin/([\w-]+)")
    scripts = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["scripts"]
    assert commands == {"python", *scripts}


def test_the_files_that_the_card_builder_copies_exist():
    paths = [ICON, *(PROJECT / name for name in SOURCES)]
    assert [path for path in paths if not path.exists()] == []
