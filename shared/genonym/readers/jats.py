"""JATS full texts, as PubMed Central and publishers give them: one article, or a set."""

from collections.abc import Iterator
from typing import BinaryIO

from lxml import etree

from genonym.readers.fields import content_id, find_year
from genonym.readers.sources import Source
from genonym.readers.xml import Element, plain_text, stream_elements
from genonym.records import Document, Record

_ID_TYPES = {"pmid": "", "pmcid": "PMC", "pmc": "PMC", "doi": "doi:"}
_BLOCKS = ("p", "title")
_NOT_PROSE = ("table", "tex-math", "object-id", "ref-list")


def read_jats(stream: BinaryIO, source: Source) -> Iterator[Record]:
    for position, article in stream_elements(stream, source.name, ("article",)):
        etree.strip_elements(article, *_NOT_PROSE, with_tail=False)
        title = article.find("front/article-meta/title-group/article-title")
        parts = (*article.iterfind("front/article-meta/abstract"), *article.iterchildren("body", "floats-group"))
        heading = "" if title is None else plain_text(title)
        text = "\n\n".join(block for part in parts for block in _blocks(part))
        year = find_year(article.findtext("front/article-meta/pub-date/year"))
        revision = source.first_revision()._replace(position=position)
        yield Document(_identifier(article) or content_id(f"{heading} {text}"), heading, text, year, revision)


def _identifier(article: Element) -> str | None:
    for kind, prefix in _ID_TYPES.items():
        if value := article.findtext(f"front/article-meta/article-id[@pub-id-type='{kind}']", "").strip():
            return prefix + value.removeprefix(prefix)
    return None


def _blocks(part: Element) -> list[str]:
    """Paragraphs, headings and captions in order. The inner ones are read first, and taken out of the outer."""
    texts = []
    for block in reversed(list(part.iter(_BLOCKS))):
        texts.append(plain_text(block))
        block.clear(keep_tail=True)
        block.text = " "
    return list(filter(None, reversed(texts)))
