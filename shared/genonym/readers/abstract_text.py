"""PubMed's "Abstract (text)": paragraphs of citation, title, authors, notes, abstract and IDs."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from genonym.compression import as_text
from genonym.readers.fields import find_year
from genonym.readers.limits import bounded_lines
from genonym.readers.sources import Source
from genonym.records import BadRecord, Document, Record, Revision

_CITATION = re.compile(r"\d+[.:] .*?\b(?:1[89]|20)\d\d\b")
_PMID = re.compile(r"(?:^| )PMID: ([0-9]+)(?: +\[[^\]]*\])?$")
_BEFORE_AUTHORS = re.compile(r"\[Article in |RETRACTED ARTICLE")
_NOTE = re.compile(
    r"""Author\ information: | Collaborators: | Publisher: | Plain\ Language\ Summary:
      | (?:Comment|Erratum|Update|Retraction|Republished|Reprint|Summary\ for\ patients|Expression\ of\ [Cc]oncern
          |Corrected\ and\ republished|Original\ report|Dataset)\ (?:in|on|for|of|from|use|described)\b
      | Copyright\b | © | \(c\)\ \d | This\ article\ is\ protected | Published\ by\b
      | (?:Crown|Georg\ Thieme|Thieme|Creative\ Commons)\b.{0,200}$""",
    re.VERBOSE,
)


def read_abstract_text(stream: BinaryIO, source: Source) -> Iterator[Record]:
    record: list[str] = []
    position = 0
    for paragraph in _paragraphs(stream, source.name):
        # What follows a record's IDs, such as its conflicts of interest, is no part of the next.
        if record or _CITATION.match(paragraph) or (not position and find_year(paragraph) and ". " in paragraph):
            record.append(paragraph)
        if record and (pmid := _PMID.search(paragraph)):
            position += 1
            yield _document(pmid[1], record[:-1], source.first_revision()._replace(position=position))
            record = []
    if record:
        yield BadRecord(source.name, f"record {position + 1}", "it breaks off before its PMID")


def _paragraphs(stream: BinaryIO, name: str) -> Iterator[str]:
    lines: list[str] = []
    for line in bounded_lines(as_text(stream, errors="surrogateescape"), name):
        if not line.isspace():
            lines.append(line.strip())
        elif lines:
            yield " ".join(lines)
            lines = []
    yield from [" ".join(lines)] if lines else []


def _document(pmid: str, paragraphs: list[str], revision: Revision) -> Document:
    retracted = any(paragraph.startswith(("RETRACTED ARTICLE", "Retraction in ")) for paragraph in paragraphs)
    citation, title, _authors, *rest = [*(p for p in paragraphs if not _BEFORE_AUTHORS.match(p)), "", "", ""]
    abstract = " ".join(paragraph for paragraph in rest if paragraph and not _NOTE.match(paragraph))
    return Document(pmid, title, abstract, find_year(citation.partition(". ")[2]), revision, retracted)
