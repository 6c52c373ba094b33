"""PubTator files: `ID|t|title`, `ID|a|abstract`, then one tab-separated line per label."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import BinaryIO

from genonym.readers.limits import numbered_lines
from genonym.readers.sources import Source
from genonym.records import BadRecord, Document, Record

_TEXT_LINE = re.compile(r"([^|\t]*)\|([taTA])\|(.*)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Label:
    """A span that a corpus marks."""

    start: int
    end: int
    type: str
    gene_ids: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class LabelledDocument:
    document: Document
    labels: list[Label]


def read_pubtator(stream: BinaryIO, source: Source) -> Iterator[Record]:
    for record in read_labelled(stream, source, with_labels=False):
        yield record.document if isinstance(record, LabelledDocument) else record


def read_labelled(
    stream: BinaryIO, source: Source, *, with_labels: bool = True
) -> Iterator[LabelledDocument | BadRecord]:
    first = source.first_revision()
    current: LabelledDocument | BadRecord | None = None
    for number, line in numbered_lines(stream, source.name):
        text = _TEXT_LINE.match(line)
        if text and text[2] in "tT":
            if current:
                yield current
            current = LabelledDocument(Document(text[1].strip(), text[3], revision=first._replace(position=number)), [])
        elif text:
            if isinstance(current, LabelledDocument) and _awaits_abstract(current.document, text[1].strip()):
                current = replace(current, document=replace(current.document, abstract=text[3]))
                continue
            if current:
                yield current
            current = BadRecord(source.name, f"line {number}", "the abstract follows no title line with its ID")
        elif isinstance(current, LabelledDocument):
            if line.startswith(current.document.id) or "\t" in line:
                current.labels.extend(_labels(line) if with_labels else ())
            elif not line.startswith("#"):
                # Most likely wrapped text; going on would drop it without a word.
                current = BadRecord(source.name, f"line {number}", "the line is neither title, abstract nor label")
    if current:
        yield current


def _awaits_abstract(document: Document, document_id: str) -> bool:
    return document.id == document_id and not document.abstract


def _labels(line: str) -> list[Label]:
    """One label, or none for the other lines that may follow a text, such as relations."""
    cells = line.split("\t")
    if len(cells) < 5 or not (cells[1].isdecimal() and cells[2].isdecimal()):
        return []
    identifiers = re.split(r"[,;|]", cells[5].strip()) if len(cells) > 5 else []
    gene_ids = tuple(int(identifier) for identifier in identifiers if identifier.isdecimal())
    return [Label(int(cells[1]), int(cells[2]), cells[4].strip(), gene_ids)]
