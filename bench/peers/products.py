"""Driver of extruct with price-parser: products.py VARIANT MANIFEST.

The variant "markup" reads JSON-LD, then microdata, then Open Graph. The variant "fallbacks" fills what those leave
empty from the h1, the price nearest the buy button, and "in_stock". Each answer has the shape of pageclass's Product.
"""

import re
import sys
from collections.abc import Iterator
from difflib import SequenceMatcher
from html import unescape
from typing import TypeAlias

from extruct import JsonLdExtractor, MicrodataExtractor, OpenGraphExtractor
from extruct.utils import parse_html
from lxml.html import HtmlElement
from price_parser import Price

from driver import Page, load, serve

Json: TypeAlias = "dict[str, Json] | list[Json] | str | float | None"
Item: TypeAlias = dict[str, Json]
Fact: TypeAlias = tuple[str, str]  # a field, and a value that may be empty

CURRENCIES = {
    "R$": "BRL", "$": "USD", "€": "EUR", "£": "GBP", "₽": "RUB", "руб": "RUB", "р.": "RUB", "zł": "PLN", "₴": "UAH",
    "грн": "UAH", "₺": "TRY", "TL": "TRY", "円": "JPY", "¥": "JPY", "￥": "CNY", "元": "CNY", "₹": "INR", "Rs": "INR",
}  # fmt: skip
CURRENCIES |= {code: code for code in CURRENCIES.values()}
SIGN = "|".join(map(re.escape, CURRENCIES))
PRICE = re.compile(rf"({SIGN})\s*\d[\d.,]*|\d[\d.,\s]*({SIGN})")
BUY = re.compile(
    r"add to (cart|bag|basket)|buy now|в корзину|купить|warenkorb|au panier|al carrito|la cesta|al carrello|comprar"
    r"|carrinho|do koszyka|winkelwagen|カートに|购物车|購物車|sepete ekle|купити|в кошик",
    re.IGNORECASE,
)
CONTENT = "//body//text()[not(parent::script|parent::style|ancestor::del|ancestor::s|ancestor::header|ancestor::nav)]"
SOLD_OUT = re.compile(r"out.?of.?stock|sold.?out|discontinued|^oos$", re.IGNORECASE)


def text_of(value: Json) -> str:
    """Reads a property, which may be a list of values or a thing with a name."""
    match value:
        case [first, *_]:
            return text_of(first)
        case dict():
            return text_of(value.get("name"))
        case None | []:
            return ""
    return unescape(str(value)).strip()


def items_in(value: Json) -> Iterator[Item]:
    """Yields every object, outer ones first, and gives microdata's the shape of JSON-LD's."""
    if isinstance(value, dict):
        properties = value.get("properties")
        if isinstance(properties, dict):
            value = {**properties, "@type": value.get("type")}
        yield {key: flattened(inner) for key, inner in value.items()}
        value = list(value.values())
    if isinstance(value, list):
        for inner in value:
            yield from items_in(inner)


def flattened(value: Json) -> Json:
    return value.get("properties", value) if isinstance(value, dict) else value


def of_type(items: list[Item], *names: str) -> Item:
    pattern = re.compile(rf"\b({'|'.join(names)})\b", re.IGNORECASE)
    return next((item for item in items if pattern.search(str(item.get("@type")))), {})


def price_facts(text: str, currency: str = "") -> Iterator[Fact]:
    price = Price.fromstring(text, decimal_separator="." if re.fullmatch(r"\d+\.\d+", text) else None)
    if price.amount:
        yield "price", f"{price.amount:f}"
    yield "currency", currency.upper().replace("RUR", "RUB")


def availability(text: str) -> str:
    return text and ("out_of_stock" if SOLD_OUT.search(text) else "in_stock")


def schema_facts(markup: Json) -> Iterator[Fact]:
    items = list(items_in(markup))
    product = of_type(items, "Product", "ProductGroup", "ProductModel", "IndividualProduct", "Book")
    for field in "name", "brand", "sku":
        yield field, text_of(product.get(field))
    for item in items_in(product or of_type(items, "Offer", "AggregateOffer")):
        yield from price_facts(text_of(item.get("price") or item.get("lowPrice")), text_of(item.get("priceCurrency")))
        yield "availability", availability(text_of(item.get("availability")))
        yield "sku", text_of(item.get("sku"))
        yield from (("gtin", text_of(value)) for key, value in item.items() if key.startswith("gtin"))

    yield from breadcrumb_facts(items, text_of(product.get("name")))
    yield "category", re.split("[>/]", text_of(product.get("category")))[-1].strip()


def breadcrumb_facts(items: list[Item], name: str) -> Iterator[Fact]:
    """Takes the last crumb that is neither the first, which is the home page, nor much like the product's name."""
    trail = items_in(of_type(items, "BreadcrumbList").get("itemListElement"))
    crumbs = list(dict.fromkeys(filter(None, map(text_of, trail))))
    for crumb in reversed(crumbs[1:]):
        if SequenceMatcher(None, crumb.lower(), name.lower()).ratio() < 0.55:
            yield "category", crumb
            return


def open_graph_facts(tree: HtmlElement) -> Iterator[Fact]:
    tags = {
        key.partition(":")[2]: value.strip()
        for graph in OpenGraphExtractor().extract_items(tree)
        for key, value in reversed(graph["properties"])
    }
    yield "name", tags.get("title", "")
    yield "brand", tags.get("brand", "")
    yield "availability", availability(tags.get("availability", ""))
    yield from price_facts(tags.get("price:amount", ""), tags.get("price:currency", ""))


def headline_facts(tree: HtmlElement) -> Iterator[Fact]:
    return (("name", " ".join(h1.text_content().split())) for h1 in tree.iter("h1"))


def nearest_price_facts(tree: HtmlElement) -> Iterator[Fact]:
    """Takes the price nearest the first buy button, favouring those before it. Without a button, takes the first."""
    texts = [text for text in map(str.strip, tree.xpath(CONTENT)) if text]
    button = next((i for i, text in enumerate(texts) if len(text) < 40 and BUY.search(text)), 0)
    for i in sorted(range(len(texts)), key=lambda i: max(button - i, 3 * (i - button))):
        # A sign and its amount are often in neighbouring elements.
        found = PRICE.search(texts[i]) or PRICE.fullmatch(" ".join(texts[i : i + 2]))
        if found and len(texts[i]) < 40 and Price.fromstring(found[0]).amount:
            yield from price_facts(found[0], CURRENCIES[found[1] or found[2]])
            return


def extract(page: Page, fallbacks: bool) -> dict[str, str]:
    product: dict[str, str] = {}

    def fill(facts: Iterator[Fact]) -> None:
        for field, value in facts:
            if value:
                product.setdefault(field, value)

    tree = parse_html(page.html.decode(page.charset, "replace").encode(), encoding="utf-8")
    for extractor in JsonLdExtractor(), MicrodataExtractor():
        try:
            fill(schema_facts(list(extractor.extract_items(tree, base_url=""))))
        except ValueError:  # broken markup of one syntax leaves the others
            continue
    if fallbacks:
        fill(headline_facts(tree))  # before Open Graph's title, which often has the shop's name too
    fill(open_graph_facts(tree))
    if fallbacks:
        if not {"price", "currency"} <= product.keys():
            fill(nearest_price_facts(tree))
        product.setdefault("availability", "in_stock")
    return product


def main(variant: str, manifest: str) -> None:
    fallbacks = {"markup": False, "fallbacks": True}[variant]
    serve(lambda pages: [extract(page, fallbacks) for page in pages], load(manifest))


if __name__ == "__main__":
    main(*sys.argv[1:])
