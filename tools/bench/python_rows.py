"""Times the Python package against its peers, on one pinned core.

It takes a regular expression for the rows, and prints their cases as texq-bench does.
"""

import json
import os
import re
import sys

import cv2

from . import blocks, everyday, panoramas, sharp, volumes


def main(pattern: str) -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    cv2.setNumThreads(1)
    rows = everyday.ROWS | sharp.ROWS | panoramas.ROWS | blocks.ROWS | volumes.ROWS
    wanted = (make for names, make in rows.items() if any(re.search(pattern, row) for row in names))
    json.dump([case.measure() for make in wanted for case in make()], sys.stdout)


main(sys.argv[1])
