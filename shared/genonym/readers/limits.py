"""What a record must satisfy to enter the pipeline, whatever its format."""

import re
from collections.abc import Iterator
from typing import BinaryIO, TextIO

from genonym.compression import as_text
from genonym.errors import InputError
from genonym.records import BadRecord, Document, Record

MAX_TEXT_LENGTH = 5_000_000
MAX_ID_LENGTH = 500
# Room for the longest text with every character escaped as \uXXXX.
MAX_LINE_LENGTH = 8 * MAX_TEXT_LENGTH

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def find_fault(document: Document) -> str | None:
    """Why the document cannot be processed, if it cannot."""
    if not document.id:
        return "the record has no ID"
    if len(document.id) > MAX_ID_LENGTH:
        return f"the ID is longer than {MAX_ID_LENGTH} characters"
    if len(document.title) + len(document.abstract) > MAX_TEXT_LENGTH:
        return f"the text is longer than {MAX_TEXT_LENGTH:,} characters"
    if any(map(_UNSTORABLE.search, (document.id, document.title, document.abstract))):
        return "the text is not UTF-8, or holds a NUL character"
    return None


def checked(record: Record, source: str) -> Record:
    if isinstance(record, Document) and (fault := find_fault(record)):
        return BadRecord(source, f"document {record.id[:80]!r}", fault)
    return record


def bounded_lines(text: TextIO, name: str) -> Iterator[str]:
    for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_LENGTH), ""), start=1):
        if len(line) == MAX_LINE_LENGTH:
            raise InputError(f"{name}: line {number} is longer than {MAX_LINE_LENGTH:,} characters")
        yield line


def numbered_lines(stream: BinaryIO, name: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank. Bytes that are not UTF-8 come through, to fail only their own record."""
    for number, line in enumerate(bounded_lines(as_text(stream, errors="surrogateescape"), name), start=1):
        if not line.isspace():
            yield number, line.rstrip("\n").lstrip("\ufeff")
