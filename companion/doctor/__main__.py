"""Prints the findings as JSON, for the page. The box is running, so nothing is tried or asked."""

import argparse
import json
import logging

from companion.core.errors import printable
from companion.doctor.checks import BEFORE_STOPPING, PARTS, whatever_happens
from companion.doctor.findings import Checkup
from companion.storage.folders import find_folders


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--data")
    parser.add_argument("--config")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    folders = find_folders(options.data, options.config)
    checkup = Checkup(folders, serial=None, at_terminal=False, box_is_running=True)
    findings = [
        {
            "part": part.lower(),
            "verdict": each.verdict.lower(),
            "text": printable(each.text),
            "fix": printable(each.fix),
        }
        for part, check in (BEFORE_STOPPING | PARTS).items()
        for each in whatever_happens(check, checkup)
    ]
    print(json.dumps(findings))


if __name__ == "__main__":
    main()
