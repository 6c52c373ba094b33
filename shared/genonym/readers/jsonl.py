"""JSON Lines: one object per document."""

import json
from collections.abc import Iterator
from typing import Any, BinaryIO

from genonym.readers.fields import content_id, find_year
from genonym.readers.limits import numbered_lines
from genonym.readers.sources import Source
from genonym.records import BadRecord, Document, Record, Revision


def read_jsonl(stream: BinaryIO, source: Source) -> Iterator[Record]:
    first = source.first_revision()
    for number, line in numbered_lines(stream, source.name):
        try:
            yield document_from_json(json.loads(line), first._replace(position=number))
        except json.JSONDecodeError as error:
            yield BadRecord(source.name, f"line {number}", f"not JSON: {error.msg}")
        except (ValueError, RecursionError) as error:
            yield BadRecord(source.name, f"line {number}", str(error))


def document_from_json(value: Any, revision: Revision) -> Document:
    """Raises `ValueError` with the reason if the value is no document."""
    if not isinstance(value, dict):
        raise ValueError("not a JSON object")
    fields = {key.strip().lower(): field for key, field in value.items() if field is not None}
    title, abstract = fields.get("title"), fields.get("abstract") or fields.get("text")
    if title is None and abstract is None:
        raise ValueError('no "title", "abstract" or "text" field')
    if title is None:
        title, abstract = abstract, None
    if not isinstance(title, str) or not isinstance(abstract, str | None):
        raise ValueError("the title or text is not a string")
    identifier = _identifier(fields) or content_id(f"{title} {abstract or ''}")
    return Document(identifier, title, abstract or "", find_year(fields.get("year")), revision)


def _identifier(fields: dict[str, Any]) -> str:
    value = fields.get("pmid") or fields.get("id", fields.get("doc_id", ""))
    # A data frame with one missing ID writes all the others as floats.
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if not isinstance(value, str | int):
        raise ValueError("the ID is not a string or a whole number")
    return str(value).strip()
