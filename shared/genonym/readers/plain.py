"""Plain text: the file is one document, and its path is the ID."""

from collections.abc import Iterator
from typing import BinaryIO

from genonym.compression import as_text
from genonym.readers.fields import content_id
from genonym.readers.limits import MAX_TEXT_LENGTH
from genonym.readers.sources import STANDARD_INPUT, Source
from genonym.records import Document, Record


def read_plain(stream: BinaryIO, source: Source) -> Iterator[Record]:
    # Reading just past the limit is enough for the document to be refused.
    text = as_text(stream).read(MAX_TEXT_LENGTH + 1)
    if len(text) <= MAX_TEXT_LENGTH:
        text = text.rstrip()
    if text:
        identifier = content_id(text) if source.name == STANDARD_INPUT else source.name
        yield Document(identifier, text, revision=source.first_revision())
