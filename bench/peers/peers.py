"""Drivers of the Python peers: peers.py NAME MODEL TRAINING SCORING.

TRAINING and SCORING are manifests, joined as in $PATH. Unless the file MODEL exists, a peer makes it by training on
the first. Then it labels the pages of the second.
"""

import pickle
import random
import re
import sys
import tempfile
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

from driver import Page, load, serve

Labeller = Callable[[list[Page]], list[str]]

# Kana and Han, in which no spaces mark the words.
UNSPACED = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]{2,}")


def with_bigrams(text: str) -> str:
    """Rewrites Chinese and Japanese as overlapping pairs of characters, which then pass for words."""
    return UNSPACED.sub(lambda run: f" {' '.join(a + b for a, b in pairwise(run[0]))} ", text)


def resiliparse_fasttext(saved: Path, training: str) -> Labeller:
    import fasttext
    from resiliparse.extract.html2text import extract_plain_text
    from resiliparse.parse.html import HTMLTree

    def text(html: bytes, charset: str) -> str:
        tree = HTMLTree.parse_from_bytes(html, charset)
        body = extract_plain_text(tree, preserve_formatting=False, alt_texts=False, form_fields=True)
        return re.sub(r"\W+", " ", with_bigrams(f"{tree.title} {body}".lower()))

    if not saved.exists():
        pages = load(training)
        # fastText learns in the order of its file, and would favour the last manifest.
        random.Random(0).shuffle(pages)
        with tempfile.NamedTemporaryFile("w", encoding="utf-8") as f:
            f.writelines(f"__label__{label} {text(html, charset)}\n" for html, charset, label in pages)
            f.flush()
            trained = fasttext.train_supervised(f.name, dim=16, epoch=100, lr=1.0, minCount=3, thread=1, verbose=0)
        trained.save_model(str(saved))
    model = fasttext.load_model(str(saved))

    def label(pages: list[Page]) -> list[str]:
        labels, _ = model.predict([text(html, charset) for html, charset, _ in pages])
        return [best[0].removeprefix("__label__") for best in labels]

    return label


def selectolax_sklearn(saved: Path, training: str) -> Labeller:
    from selectolax.lexbor import LexborHTMLParser
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    def text(html: bytes, charset: str) -> str:
        tree = LexborHTMLParser(html if charset == "utf-8" else html.decode(charset, "replace"))
        tree.strip_tags(["script", "style", "noscript"])
        return with_bigrams(tree.root.text(separator=" "))

    if not saved.exists():
        pages = load(training)
        trained = make_pipeline(TfidfVectorizer(sublinear_tf=True, min_df=3), LinearSVC(class_weight="balanced"))
        trained.fit([text(html, charset) for html, charset, _ in pages], [label for _, _, label in pages])
        saved.write_bytes(pickle.dumps(trained))
    model = pickle.loads(saved.read_bytes())
    return lambda pages: model.predict([text(html, charset) for html, charset, _ in pages]).tolist()


def main(name: str, saved: str, training: str, scoring: str) -> None:
    trainer = {"fasttext": resiliparse_fasttext, "sklearn": selectolax_sklearn}[name]
    serve(trainer(Path(saved), training), load(scoring))


if __name__ == "__main__":
    main(*sys.argv[1:])
