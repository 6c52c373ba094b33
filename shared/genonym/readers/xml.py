"""What the readers of XML share: safe streaming, and text without its markup."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from lxml import etree

from genonym.errors import InputError

Element = etree._Element

_MATHML = "{http://www.w3.org/1998/Math/MathML}"
_LAYOUT = re.compile(r"(?<!\s)\s*[\n\r\t]\s*")


def stream_elements(stream: BinaryIO, name: str, tags: tuple[str, ...]) -> Iterator[tuple[int, Element]]:
    """Each such element with its number; it is freed when the next is asked for. Nothing is fetched."""
    elements = etree.iterparse(
        stream, tag=tags, load_dtd=False, no_network=True, resolve_entities=False, remove_comments=True, remove_pis=True
    )
    try:
        for position, (_, element) in enumerate(elements, start=1):
            yield position, element
            element.clear()
            while element.getprevious() is not None and (parent := element.getparent()) is not None:
                del parent[0]
    except etree.XMLSyntaxError as error:
        raise InputError(f"{name}: malformed XML: {error.msg}") from error


def plain_text(element: Element) -> str:
    text = (_text_with_children(element) if len(element) else element.text or "").strip()
    return _LAYOUT.sub(" ", text) if "\n" in text or "\t" in text or "\r" in text else text


def _text_with_children(element: Element) -> str:
    for formula in list(element.iter(f"{_MATHML}math")):
        # Annotations repeat the formula as TeX, and the white space between its parts is only layout.
        etree.strip_elements(formula, f"{_MATHML}annotation", f"{_MATHML}annotation-xml")
        symbols = "".join(part.strip() for part in formula.itertext())
        formula.clear(keep_tail=True)
        formula.text = symbols
    return "".join(element.itertext())
