"""BioC as XML and as JSON, also as PubTator3 wraps it. The first passage is the title; labels are ignored."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, BinaryIO, NamedTuple

from genonym.compression import as_text
from genonym.errors import InputError
from genonym.readers.fields import content_id, find_year
from genonym.readers.sources import Source
from genonym.readers.xml import Element, stream_elements
from genonym.records import BadRecord, Document, Record, Revision

MAX_JSON_CHARACTERS = 1_000_000_000

_SPACE = re.compile(r"\s*")


class _Passage(NamedTuple):
    infons: Mapping[str, Any]
    text: str


def read_bioc_xml(stream: BinaryIO, source: Source) -> Iterator[Record]:
    for position, element in stream_elements(stream, source.name, ("document",)):
        passages = list(map(_xml_passage, element.iterchildren("passage")))
        yield _document(element.findtext("id", ""), passages, source.first_revision()._replace(position=position))


def read_bioc_json(stream: BinaryIO, source: Source) -> Iterator[Record]:
    for position, fields in enumerate(_json_documents(stream, source.name), start=1):
        try:
            passages = list(map(_json_passage, fields["passages"]))
            identifier = str(fields.get("pmid") or fields.get("id") or "")
            yield _document(identifier, passages, source.first_revision()._replace(position=position))
        except (KeyError, TypeError, AttributeError):
            yield BadRecord(source.name, f"document {position}", "it is no BioC document with passages of text")


def _json_documents(stream: BinaryIO, name: str) -> Iterator[Any]:
    """A file holds one or more values in a row: documents, collections, or arrays of either."""
    text = as_text(stream).read(MAX_JSON_CHARACTERS + 1)
    if len(text) > MAX_JSON_CHARACTERS:
        raise InputError(f"{name}: BioC JSON of over {MAX_JSON_CHARACTERS:,} characters; split it, or use BioC XML")
    end, decoder = 0, json.JSONDecoder()
    while (space := _SPACE.match(text, end)) and space.end() < len(text):
        try:
            value, end = decoder.raw_decode(text, space.end())
        except (ValueError, RecursionError) as error:
            raise InputError(f"{name}: malformed JSON: {error}") from error
        for item in value if isinstance(value, list) else [value]:
            documents = item.get("documents", item.get("PubTator3")) if isinstance(item, dict) else None
            yield from documents if isinstance(documents, list) else [item]


def _xml_passage(passage: Element) -> _Passage:
    infons = {infon.get("key", ""): infon.text for infon in passage.iterchildren("infon")}
    sentences = (sentence.findtext("text", "") for sentence in passage.iterchildren("sentence"))
    return _Passage(infons, passage.findtext("text") or " ".join(sentences))


def _json_passage(passage: Mapping[str, Any]) -> _Passage:
    sentences = (sentence.get("text") or "" for sentence in passage.get("sentences") or ())
    return _Passage(passage.get("infons") or {}, passage.get("text") or " ".join(sentences))


def _document(identifier: str, passages: Sequence[_Passage], revision: Revision) -> Document:
    infons = passages[0].infons if passages else {}
    title, *rest = [text for passage in passages if (text := passage.text.strip())] or [""]
    text = "\n\n".join(rest)
    identifier = str(infons.get("article-id_pmid") or identifier).strip() or content_id(f"{title} {text}")
    return Document(identifier, title, text, find_year(infons.get("year")), revision)
