"""MEDLINE (also saved as .nbib) and RIS: lines of tags and values, as reference managers exchange them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import BinaryIO

from genonym.readers.fields import content_id, find_year
from genonym.readers.limits import MAX_TEXT_LENGTH, numbered_lines
from genonym.readers.sources import Source
from genonym.records import BadRecord, Document, Record

Fields = Mapping[str, list[str]]

# A word processor turns the hyphen into a dash, and spaces into no-break ones.
_MEDLINE_LINE = re.compile(r"([A-Z]{4}|[A-Z]{3}\s|[A-Z]{2}\s\s)[-–](?:\s(.*)|$)", re.IGNORECASE)
_RIS_LINE = re.compile(r"([A-Z][A-Z0-9])\s\s?[-–](?:\s(.*)|$)", re.IGNORECASE)
_PMID = re.compile(r"[0-9]{1,9}")
_PMID_IN_LINK = re.compile(r"pubmed(?:\.ncbi\.nlm\.nih\.gov)?/([0-9]+)|ovid\.com.*&AN=([0-9]+)")
# RIS has no tag for the PMID, so each database uses a free one.
_PMID_TAGS = {"embase": "C5", "scopus": "C2", "pubmed": "AN", "medline": "AN", "nlm": "AN"}


def read_medline(stream: BinaryIO, source: Source) -> Iterator[Record]:
    for line, fields in _records(stream, source.name, _MEDLINE_LINE, "PMID"):
        if not _PMID.fullmatch(pmid := _first(fields, "PMID")):
            yield BadRecord(source.name, f"line {line}", "the PMID is not a number")
            continue
        yield Document(
            id=pmid,
            title=_first(fields, "TI", "BTI", "TT"),
            abstract=" ".join(fields["AB"]),
            year=find_year(_first(fields, "DP")),
            revision=source.first_revision()._replace(position=line),
            retracted=bool(fields["RIN"]) or "Retracted Publication" in fields["PT"],
        )


def read_ris(stream: BinaryIO, source: Source) -> Iterator[Record]:
    for line, fields in _records(stream, source.name, _RIS_LINE, "TY"):
        title, abstract = _first(fields, "TI", "T1", "CT", "BT"), " ".join(fields["AB"] or fields["N2"])
        if not title and not abstract:
            yield BadRecord(source.name, f"line {line}", "the record has no title and no abstract")
            continue
        doi = _first(fields, "DO").rpartition("doi.org/")[2]
        identifier = _ris_pmid(fields) or (doi and f"doi:{doi}") or content_id(f"{title} {abstract}")
        year, revision = find_year(_first(fields, "PY", "Y1", "DA")), source.first_revision()._replace(position=line)
        yield Document(identifier, title or abstract, abstract if title else "", year, revision)


def _records(stream: BinaryIO, name: str, tagged: re.Pattern[str], first_tag: str) -> Iterator[tuple[int, Fields]]:
    """Each record's first line and its values by tag. A line without a tag goes on with the value before it."""
    start, tag = 0, ""
    lines: dict[str, list[list[str]]] = defaultdict(list)
    for number, line in numbered_lines(stream, name):
        if found := tagged.match(line):
            tag, line = found[1].strip().upper(), found[2] or ""
            if tag == first_tag:
                yield from [(start, _joined(lines))] if start else []
                start, lines = number, defaultdict(list)
            lines[tag].append([])
        # The limit on a document's length is checked later; this only bounds the memory until then.
        if start and len(lines[tag][-1]) < MAX_TEXT_LENGTH:
            lines[tag][-1].append(line.strip())
    if start:
        yield start, _joined(lines)


def _joined(lines: Mapping[str, list[list[str]]]) -> Fields:
    return defaultdict(list, {tag: [" ".join(value).strip() for value in values] for tag, values in lines.items()})


def _first(fields: Fields, *tags: str) -> str:
    return next((value for tag in tags for value in fields[tag] if value), "")


def _ris_pmid(fields: Fields) -> str:
    databases = " ".join((*fields["DB"], *fields["DP"])).lower()
    tagged = (_first(fields, tag) for database, tag in _PMID_TAGS.items() if database in databases)
    links = (_PMID_IN_LINK.search(link) for link in (*fields["UR"], *fields["L2"]))
    linked = (link[1] or (link[2] if "medline" in databases else "") for link in links if link)
    return next((pmid for found in (tagged, linked) for pmid in found if _PMID.fullmatch(pmid)), "")
