"""PubMed XML: baseline files, update files and efetch replies."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from lxml import etree

from genonym.errors import InputError
from genonym.readers.sources import Source
from genonym.records import BadRecord, Deletion, Document, Record, Revision

Element = etree._Element

_RETRACTED_PUBLICATION = "D016441"
_MATHML = "{http://www.w3.org/1998/Math/MathML}"
_LAYOUT = re.compile(r"(?<!\s)\s*[\n\r\t]\s*")
_YEAR = re.compile(r"\d{4}")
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
    elements = etree.iterparse(
        stream,
        tag=(article_tag, "PubmedBookArticle", "DeleteCitation", "DeleteDocument"),
        load_dtd=False,
        no_network=True,
        resolve_entities=False,
        remove_comments=True,
        remove_pis=True,
    )
    first = source.first_revision()
    try:
        for position, (_, element) in enumerate(elements, start=1):
            yield from _records(element, first._replace(position=position), source.name)
            element.clear()
            while element.getprevious() is not None and (parent := element.getparent()) is not None:
                del parent[0]
    except etree.XMLSyntaxError as error:
        raise InputError(f"{source.name}: malformed XML: {error.msg}") from error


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
    titles = (_plain_text(title) for find in _TITLES for title in find(citation))
    year = _YEAR.search(_DATE(citation))
    return Document(
        id=pmid,
        title=next(filter(None, titles), ""),
        abstract=" ".join(filter(None, map(_plain_text, _SECTIONS(citation)))),
        year=int(year[0]) if year else None,
        revision=revision,
        retracted=_IS_RETRACTED(citation),
    )


def _plain_text(element: Element) -> str:
    for formula in list(element.iter(f"{_MATHML}math")):
        # Annotations repeat the formula as TeX, and the white space between its parts is only layout.
        etree.strip_elements(formula, f"{_MATHML}annotation", f"{_MATHML}annotation-xml")
        symbols = "".join(part.strip() for part in formula.itertext())
        formula.clear(keep_tail=True)
        formula.text = symbols
    text = "".join(element.itertext()).strip()
    return _LAYOUT.sub(" ", text) if "\n" in text or "\t" in text or "\r" in text else text
