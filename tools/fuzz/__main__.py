"""Fuzzes one of the project's own parsers. It needs atheris: pip install atheris

    python -m tools.fuzz TARGET FOLDER [--minutes 3]

FOLDER keeps the inputs from run to run, and each input that fails as TARGET-crash-HASH.

Half of the changes to an input are libFuzzer's own, and half swap a whole value in JSON or TOML.
Nothing outside FOLDER/scratch can be written or removed: to try is a fault.
"""

import argparse
import logging
import re
import tempfile
from pathlib import Path
from random import Random

import atheris

from tools.fuzz.fence import fence_in
from tools.fuzz.mutating import with_another_value

SLOWEST_SECONDS = 10


def _mutated(data: bytes, most_bytes: int, seed: int) -> bytes:
    changed: bytes = (
        with_another_value(data, Random(seed)) if seed % 2 else atheris.Mutate(data, most_bytes)
    )
    return changed[:most_bytes]


def main() -> None:
    with atheris.instrument_imports(include=["companion", "zipfile", "tomllib", "csv"]):
        from tools.fuzz.examples import EXAMPLES
        from tools.fuzz.targets import TARGETS

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--minutes", type=float, default=3)
    options = parser.parse_args()
    logging.disable()
    examples, inputs = EXAMPLES[options.target], options.folder / options.target
    inputs.mkdir(parents=True, exist_ok=True)
    for number, example in enumerate(examples):
        (inputs / f"example-{number}").write_bytes(example)
    words = {*re.findall(rb"[\w.-]{2,30}", b" ".join(examples)), b"nan", b"inf", b"1e999", b"null"}
    dictionary = inputs.with_suffix(".words")
    dictionary.write_bytes(b"".join(b'"%s"\n' % word for word in sorted(words)))
    flags = {
        "dict": dictionary,
        "max_total_time": round(60 * options.minutes),
        "len_control": 0,
        "timeout": SLOWEST_SECONDS,
        "artifact_prefix": f"{inputs}-",
    }

    def run(data: bytes) -> None:
        with tempfile.TemporaryDirectory() as folder:
            TARGETS[options.target](data, Path(folder))

    arguments = ["fuzz", str(inputs), *(f"-{key}={value}" for key, value in flags.items())]
    (scratch := options.folder.absolute() / "scratch").mkdir(exist_ok=True)
    tempfile.tempdir = str(scratch)
    fence_in(scratch)
    atheris.Setup(arguments, run, custom_mutator=_mutated)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
