"""Drivers of the Python peers: peers.py NAME CORPUS.

Each trains on train.jsonl. Then, for each line on standard input, it labels
the pages of dev.jsonl, which it holds as bytes, and prints the time and the labels.
"""

import gzip
import json
import re
import sys
import tempfile
import time
from pathlib import Path


def load(manifest):
    rows = [json.loads(line) for line in manifest.open(encoding="utf-8")]
    return [(gzip.open(manifest.parent / r["path"]).read(), r["content_type"].split("=")[-1], r["label"]) for r in rows]


def resiliparse_fasttext(training):
    import fasttext
    from resiliparse.extract.html2text import extract_plain_text
    from resiliparse.parse.html import HTMLTree

    def text(html, charset):
        tree = HTMLTree.parse_from_bytes(html, charset)
        body = extract_plain_text(tree, preserve_formatting=False, alt_texts=False, form_fields=True)
        return re.sub(r"\W+", " ", f"{tree.title} {body}".lower())

    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as f:
        f.writelines(f"__label__{label} {text(html, charset)}\n" for html, charset, label in training)
        f.flush()
        model = fasttext.train_supervised(f.name, dim=16, epoch=100, lr=1.0, minCount=3, thread=1, verbose=0)

    def label(pages):
        labels, _ = model.predict([text(html, charset) for html, charset, _ in pages])
        return [best[0].removeprefix("__label__") for best in labels]

    return label


def selectolax_sklearn(training):
    from selectolax.lexbor import LexborHTMLParser
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    def text(html, charset):
        tree = LexborHTMLParser(html if charset == "utf-8" else html.decode(charset, "replace"))
        tree.strip_tags(["script", "style", "noscript"])
        return tree.root.text(separator=" ")

    model = make_pipeline(TfidfVectorizer(sublinear_tf=True, min_df=3), LinearSVC(class_weight="balanced"))
    model.fit([text(html, charset) for html, charset, _ in training], [label for _, _, label in training])
    return lambda pages: model.predict([text(html, charset) for html, charset, _ in pages]).tolist()


def main(name, corpus):
    trainer = {"fasttext": resiliparse_fasttext, "sklearn": selectolax_sklearn}[name]
    label, pages = trainer(load(Path(corpus, "train.jsonl"))), load(Path(corpus, "dev.jsonl"))
    for _ in sys.stdin:
        start = time.perf_counter()
        labels = label(pages)
        print(json.dumps({"seconds": time.perf_counter() - start, "labels": labels}), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
