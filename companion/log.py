"""The one log: a line on standard error for each thing that is missing or has gone wrong."""

import logging

log = logging.getLogger("companion")
