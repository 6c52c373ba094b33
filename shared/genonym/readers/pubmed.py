"""PubMed XML: baseline files, update files and efetch replies."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from lxml import etree

from genonym.readers.fields import find_year
from genonym.readers.sources import Source
from genonym.readers.xml import Element, plain_text, stream_elements
from genonym.records import BadRecord, Deletion, Document, Record, Revision

_RETRACTED_PUBLICATION = "D016441"
_PMID = re.compile(r"[0-9]+")
_VERSION = re.compile(r"[0-9]{1,4}")

_IS_RETRACTED = etree.XPath(
    f"boolean(Article/PublicationTypeList/PublicationType[@UI='{_RETRACTED_PUBLICATION}']"
    f" | PublicationType[@UI='{_RETRACTED_PUBLICATION}']"
    " | CommentsCorrectionsList/CommentsCorrections[@RefType='RetractionIn'])"
)
_TITLES = [
    etree.XPath(path) for path in ("Article/ArticleTitle | ArticleTitle", "Book/BookTitle", ".//VernacularTitle")
]
_SECTIONS = etree.XPath("Article/Abstract/AbstractText | Abstract/AbstractText")
_DATE = etree.XPath("string((Article/Journal/JournalIssue | Book)/PubDate/*[self::Year or self::MedlineDate])")


def read_pubmed(stream: BinaryIO, source: Source, article_tag: str = "PubmedArticle") -> Iterator[Record]:
    first = source.first_revision()
    tags = (article_tag, "PubmedBookArticle", "DeleteCitation", "DeleteDocument")
    for position, element in stream_elements(stream, source.name, tags):
        yield from _records(element, first._replace(position=position), source.name)


def _records(element: Element, revision: Revision, source: str) -> Iterator[Record]:
    deleting = element.tag in ("DeleteCitation", "DeleteDocument")
    citation = next(element.iterchildren("MedlineCitation", "BookDocument"), element)
    pmids = list(citation.iterchildren("PMID"))
    if not pmids and not deleting:
        yield BadRecord(source, f"record {revision.position}", "the citation has no PMID")
    for pmid in pmids:
        number, version = (pmid.text or "").strip(), pmid.get("Version", "1")
        if not (_PMID.fullmatch(number) and _VERSION.fullmatch(version)):
            yield BadRecord(source, f"record {revision.position}", "the PMID or its version is not a number")
        elif deleting:
            yield Deletion(number, revision._replace(version=int(version)))
        else:
            yield _document(citation, number, revision._replace(version=int(version)))


def _document(citation: Element, pmid: str, revision: Revision) -> Document:
    titles = (plain_text(title) for find in _TITLES for title in find(citation))
    return Document(
        id=pmid,
        title=next(filter(None, titles), ""),
        abstract=" ".join(filter(None, map(plain_text, _SECTIONS(citation)))),
        year=find_year(_DATE(citation)),
        revision=revision,
        retracted=_IS_RETRACTED(citation),
    )
