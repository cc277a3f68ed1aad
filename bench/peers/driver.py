"""What the drivers of the Python peers share.

A driver prints {} when it is ready. Then, for each line on standard input, it makes a pass over its pages,
which it holds as bytes, and prints the time and an answer for each page.
"""

import gzip
import json
import os
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple


class Page(NamedTuple):
    html: bytes
    charset: str
    label: str


def load(manifests: str) -> list[Page]:
    """Reads the pages of manifests that are joined as in $PATH."""
    pages = []
    for manifest in map(Path, manifests.split(os.pathsep)):
        for row in map(json.loads, manifest.read_bytes().splitlines()):
            html = gzip.decompress((manifest.parent / row["path"]).read_bytes())
            pages.append(Page(html, row["content_type"].split("=")[-1], row["label"]))
    return pages


def serve(answer: Callable[[list[Page]], Sequence[object]], pages: list[Page]) -> None:
    print("{}", flush=True)
    for _ in sys.stdin:
        start = time.perf_counter()
        answers = answer(pages)
        print(json.dumps({"seconds": time.perf_counter() - start, "answers": answers}), flush=True)
