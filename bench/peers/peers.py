"""Drivers of the Python peers: peers.py NAME TRAINING SCORING.

TRAINING and SCORING are manifests, joined as in $PATH. Each peer trains on the first. Then, for each line
on standard input, it labels the pages of the second, which it holds as bytes, and prints the time and the labels.
"""

import gzip
import json
import os
import random
import re
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple


class Page(NamedTuple):
    html: bytes
    charset: str
    label: str


Labeller = Callable[[list[Page]], list[str]]

# Kana and Han, in which no spaces mark the words.
UNSPACED = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]{2,}")


def load(manifests: str) -> list[Page]:
    pages = []
    for manifest in map(Path, manifests.split(os.pathsep)):
        for row in map(json.loads, manifest.read_bytes().splitlines()):
            html = gzip.decompress((manifest.parent / row["path"]).read_bytes())
            pages.append(Page(html, row["content_type"].split("=")[-1], row["label"]))
    return pages


def with_bigrams(text: str) -> str:
    """Rewrites Chinese and Japanese as overlapping pairs of characters, which then pass for words."""
    return UNSPACED.sub(lambda run: f" {' '.join(a + b for a, b in pairwise(run[0]))} ", text)


def resiliparse_fasttext(training: list[Page]) -> Labeller:
    import fasttext
    from resiliparse.extract.html2text import extract_plain_text
    from resiliparse.parse.html import HTMLTree

    def text(html: bytes, charset: str) -> str:
        tree = HTMLTree.parse_from_bytes(html, charset)
        body = extract_plain_text(tree, preserve_formatting=False, alt_texts=False, form_fields=True)
        return re.sub(r"\W+", " ", with_bigrams(f"{tree.title} {body}".lower()))

    # fastText learns in the order of its file, and would favour the last manifest.
    shuffled = random.Random(0).sample(training, len(training))
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as f:
        f.writelines(f"__label__{label} {text(html, charset)}\n" for html, charset, label in shuffled)
        f.flush()
        model = fasttext.train_supervised(f.name, dim=16, epoch=100, lr=1.0, minCount=3, thread=1, verbose=0)

    def label(pages: list[Page]) -> list[str]:
        labels, _ = model.predict([text(html, charset) for html, charset, _ in pages])
        return [best[0].removeprefix("__label__") for best in labels]

    return label


def selectolax_sklearn(training: list[Page]) -> Labeller:
    from selectolax.lexbor import LexborHTMLParser
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    def text(html: bytes, charset: str) -> str:
        tree = LexborHTMLParser(html if charset == "utf-8" else html.decode(charset, "replace"))
        tree.strip_tags(["script", "style", "noscript"])
        return with_bigrams(tree.root.text(separator=" "))

    model = make_pipeline(TfidfVectorizer(sublinear_tf=True, min_df=3), LinearSVC(class_weight="balanced"))
    model.fit([text(html, charset) for html, charset, _ in training], [label for _, _, label in training])
    return lambda pages: model.predict([text(html, charset) for html, charset, _ in pages]).tolist()


def main(name: str, training: str, scoring: str) -> None:
    trainer = {"fasttext": resiliparse_fasttext, "sklearn": selectolax_sklearn}[name]
    label, pages = trainer(load(training)), load(scoring)
    for _ in sys.stdin:
        start = time.perf_counter()
        labels = label(pages)
        print(json.dumps({"seconds": time.perf_counter() - start, "labels": labels}), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
