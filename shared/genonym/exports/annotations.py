"""Annotated documents as PubTator, JSON Lines or BioC XML."""

import json
import re
from collections.abc import Callable, Iterable
from typing import Any, TextIO

from lxml import etree

from genonym.annotator import Annotation
from genonym.exports.tables import pair_row

# Each becomes one space, so that offsets hold.
_BREAKS_LINES = re.compile("[\t-\r\x1c-\x1e\x85\u2028\u2029]")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_pubtator(annotations: Iterable[Annotation], output: TextIO) -> None:
    for annotation in annotations:
        document = annotation.document
        doc_id = _one_line(document.id).replace("|", "_")
        output.write(f"{doc_id}|t|{_one_line(document.title)}\n{doc_id}|a|{_one_line(document.abstract)}\n")
        for mention in annotation.mentions:
            cells = (
                doc_id,
                mention.start,
                mention.end,
                _one_line(mention.text),
                mention.type,
                mention.identifier or "-",
            )
            output.write("\t".join(map(str, cells)) + "\n")
        output.write("\n")


def write_jsonl(annotations: Iterable[Annotation], output: TextIO) -> None:
    for annotation in annotations:
        document = annotation.document
        fields: dict[str, Any] = {
            "id": document.id,
            "title": document.title,
            "abstract": document.abstract,
            "year": document.year,
            "mentions": [
                mention._asdict() | {"candidates": [link._asdict() for link in mention.candidates]}
                for mention in annotation.mentions
            ],
            "genes": [{"id": gene.id, "symbol": gene.symbol, "tax_id": gene.tax_id} for gene in annotation.genes],
            "pairs": list(map(pair_row, annotation.pairs)),
        }
        output.write(json.dumps(fields) + "\n")


def write_bioc(annotations: Iterable[Annotation], output: TextIO) -> None:
    output.write('<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE collection SYSTEM "BioC.dtd">\n')
    output.write("<collection><source>Genonym</source><date/><key/>\n")
    for annotation in annotations:
        output.write(etree.tostring(_bioc_document(annotation), encoding="unicode") + "\n")
    output.write("</collection>\n")


WRITERS: dict[str, Callable[[Iterable[Annotation], TextIO], None]] = {
    "pubtator": write_pubtator,
    "jsonl": write_jsonl,
    "bioc": write_bioc,
}


def _bioc_document(annotation: Annotation) -> etree._Element:
    document = annotation.document
    element = etree.Element("document")
    _add(element, "id", document.id)
    for kind, offset, text in (("title", 0, document.title), ("abstract", len(document.title) + 1, document.abstract)):
        if kind == "abstract" and not text:
            continue
        passage = _add(element, "passage")
        _add(passage, "infon", kind, key="type")
        if kind == "title" and document.year:
            _add(passage, "infon", str(document.year), key="year")
        _add(passage, "offset", str(offset))
        _add(passage, "text", text)
        for number, mention in enumerate(annotation.mentions):
            if offset <= mention.start < offset + len(text):
                note = _add(passage, "annotation", id=str(number))
                _add(note, "infon", mention.type, key="type")
                _add(note, "infon", mention.identifier or "-", key="identifier")
                _add(note, "location", offset=str(mention.start), length=str(mention.end - mention.start))
                _add(note, "text", mention.text)
    return element


def _add(parent: etree._Element, tag: str, text: str = "", **attributes: str) -> etree._Element:
    element = etree.SubElement(parent, tag, attributes)
    element.text = _NOT_XML.sub(" ", text) or None
    return element


def _one_line(text: str) -> str:
    return _BREAKS_LINES.sub(" ", text)
