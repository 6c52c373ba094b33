"""Recognises a file's format by its content and hands it to that format's reader."""

import codecs
import io
import re
import tarfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import BinaryIO, cast

from genonym.compression import PEEK_SIZE, decompressed
from genonym.errors import InputError
from genonym.readers.abstract_text import read_abstract_text
from genonym.readers.bioc import read_bioc_json, read_bioc_xml
from genonym.readers.citations import read_medline, read_ris
from genonym.readers.jats import read_jats
from genonym.readers.jsonl import read_jsonl
from genonym.readers.limits import checked
from genonym.readers.plain import read_plain
from genonym.readers.pubmed import read_pubmed
from genonym.readers.pubtator import read_pubtator
from genonym.readers.rows import MAX_TITLE_ROWS, is_workbook
from genonym.readers.sources import TABLE_SUFFIXES, Source, is_document_file
from genonym.readers.table import read_table
from genonym.records import BadRecord, Document, Record

Reader = Callable[[io.BufferedReader, Source], Iterator[Record]]

_XML_ROOT = re.compile(rb"<([A-Za-z_][\w:.-]*)")
_XML_COMMENT = re.compile(rb"<!--.*?(?:-->|\Z)", re.DOTALL)
_XML_READERS: dict[bytes, Reader] = {
    **dict.fromkeys(
        (b"PubmedArticleSet", b"PubmedBookArticleSet", b"PubmedArticle", b"PubmedBookArticle"), read_pubmed
    ),
    # Until 2017 NLM's files held bare citations.
    b"MedlineCitationSet": partial(read_pubmed, article_tag="MedlineCitation"),
    **dict.fromkeys((b"article", b"pmc-articleset"), read_jats),
    b"collection": read_bioc_xml,
}
_PUBTATOR_TITLE = re.compile(rb"[^|\t]*\|[tT]\|")
_JSON_OBJECT = re.compile(rb'\s*\{\s*["}]')
_JSON_ARRAY = re.compile(rb'\[\s*\{\s*"')
_BIOC_JSON = re.compile(rb'[\[{].*?"(?:passages"\s*:\s*\[|documents"\s*:\s*\[|PubTator3")', re.DOTALL)
_MEDLINE_START = re.compile(rb"(?i)PMID- ")
_RIS_START = re.compile(rb"(?i)TY  ?- ")
_JOURNAL_CITATION = re.compile(rb"(?:1[.:] .*|[^.]{2,80}\. )(?:1[89]|20)\d\d\b|1[.:] [A-Z]")
_PMID_LINE = re.compile(rb"[\r\n]PMID: \d+")
_TABLE_HEADER = re.compile(
    rb'(?i)(?=(?:.*[\t,;])?[" ]*title[" ]*(?:[\t,;]|$))(?:.*[\t,;])?[" ]*(?:abstract|first author)[" ]*(?:[\t,;]|$)'
)
_CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x19]")
_TAR_MAGIC_OFFSET = 257
_MAX_HEADER_BYTES = 2000
_SUPPORTED = (
    "Genonym reads PubMed XML, MEDLINE, PubMed's abstract text, RIS, JATS, BioC, PubTator, JSON Lines, CSV, TSV, xlsx "
    "and plain text (.txt)"
)


def read_records(source: Source, on_bytes: Callable[[int], None] | None = None) -> Iterator[Record]:
    """Yield the source's records, and tell `on_bytes` how many more stored bytes have been read.

    A fault in one record yields a `BadRecord`; a fault in the file, or in all its records, raises `InputError`.
    """
    first_bad, any_good, offset = None, False, 0
    with source.open() as raw, decompressed(raw, source.name, source.limit) as stream:
        for record in _choose_reader(stream, source)(stream, source):
            record = checked(record, source.name)
            if isinstance(record, BadRecord):
                first_bad = first_bad or record
            else:
                any_good = True
            yield record
            if on_bytes and source.size and not raw.closed and raw.tell() > offset:
                on_bytes(raw.tell() - offset)
                offset = raw.tell()
    if on_bytes:
        on_bytes(max(source.size - offset, 0))
    if first_bad and not any_good:
        raise InputError(f"{source.name}: no record can be read ({first_bad.place}: {first_bad.reason})")


def read_documents(sources: Iterable[Source]) -> Iterator[Document]:
    """The documents alone, for callers that keep no store."""
    return (record for source in sources for record in read_records(source) if isinstance(record, Document))


def _read_tar(stream: BinaryIO, source: Source) -> Iterator[Record]:
    """The archive's document files, as a folder's would be read. Nothing is written to disk."""
    position = 0
    try:
        with tarfile.open(fileobj=stream, mode="r|") as archive:
            for member in archive:
                inner = replace(source, name=f"{source.name}/{member.name}")
                if not (
                    is_document_file(Path(member.name)) and member.isfile() and (raw := archive.extractfile(member))
                ):
                    continue
                with decompressed(cast(BinaryIO, raw), inner.name, source.limit) as content:
                    reader = _choose_reader(content, inner)
                    if reader is _read_tar:
                        raise InputError(f"{inner.name}: an archive in an archive; unpack the outer one")
                    for record in reader(content, inner):
                        # Members share the archive's time, so their order must tell revisions apart.
                        position += 1
                        yield (
                            record
                            if isinstance(record, BadRecord)
                            else replace(record, revision=record.revision._replace(position=position))
                        )
    except tarfile.TarError as error:
        raise InputError(f"{source.name}: the archive is damaged: {error}") from error


def _choose_reader(stream: io.BufferedReader, source: Source) -> Reader:
    head = stream.peek(PEEK_SIZE)
    if head.startswith(b"ustar", _TAR_MAGIC_OFFSET) and b"\0" in head[:_TAR_MAGIC_OFFSET]:
        return _read_tar
    if is_workbook(stream):
        return read_table
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise InputError(f"{source.name}: the text is UTF-16; save it as UTF-8")
    content = head.removeprefix(codecs.BOM_UTF8).lstrip()
    lines = [line for line in content.splitlines() if line.strip()][:MAX_TITLE_ROWS]
    if content.startswith(b"<"):
        root = _XML_ROOT.search(_XML_COMMENT.sub(b"", content))
        if root and root[1] not in _XML_READERS:
            raise InputError(f"{source.name}: unknown format: XML with root <{root[1].decode()}>. {_SUPPORTED}")
        # XML allows nothing before its declaration, but a pasted file often starts with a blank line.
        stream.read(len(head) - len(content))
        return _XML_READERS[root[1]] if root else read_pubmed
    if _BIOC_JSON.match(content):
        return read_bioc_json
    if _JSON_ARRAY.match(content):
        raise InputError(f"{source.name}: unknown format: a JSON array; write one object on each line instead")
    if source.suffix in TABLE_SUFFIXES and content and not any(map(_MEDLINE_START.match, lines)):
        return read_table
    if any(map(_JSON_OBJECT.match, lines[:10])) or source.suffix in (".jsonl", ".ndjson"):
        return read_jsonl
    if any(map(_PUBTATOR_TITLE.match, lines[:10])):
        return read_pubtator
    if any(map(_MEDLINE_START.match, lines)):
        return read_medline
    if any(map(_RIS_START.match, lines)):
        return read_ris
    if any(map(_JOURNAL_CITATION.match, lines[:3])) and _PMID_LINE.search(content):
        return read_abstract_text
    if lines and (source.columns or any(_TABLE_HEADER.match(line[:_MAX_HEADER_BYTES]) for line in lines)):
        return read_table
    if source.suffix in ("", ".txt", ".text") and not _CONTROL_BYTE.search(content):
        return read_plain
    raise InputError(f"{source.name}: {'unknown format' if content else 'the file is empty'}. {_SUPPORTED}")
