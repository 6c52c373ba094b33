"""Reads the delimited files of the gene databases, and tells by their columns which is which."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import chain, islice
from typing import TextIO

from genonym.errors import InputError

_SEPARATORS = "\t,;"
_MAX_PREAMBLE_LINES = 30
_FAMPLEX_NAMESPACES = {"fplx", "hgnc", "up"}


class TableKind(Enum):
    """Each value lists the columns that identify the kind."""

    GENE_INFO = ("taxid", "geneid", "symbol", "synonyms", "description")
    GENE2PUBMED = ("taxid", "geneid", "pubmedid")
    SUMMARIES = ("taxid", "geneid", "summary")
    HGNC = ("hgncid", "symbol", "name", "entrezid")
    UNIPROT = ("entry", "functioncc")
    HOMOLOGENE = ("hid", "taxonomy", "geneid", "genesymbol")
    FAMPLEX_RELATIONS = ("membernamespace", "member", "relation", "familynamespace", "family")
    FAMPLEX_NAMES = ("text", "namespace", "id")


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    kind: TableKind
    columns: list[str]
    numbered_rows: Iterator[tuple[int, list[str]]]

    def select(self, *columns: str) -> Iterator[tuple[int, list[str]]]:
        """Line numbers with these columns' cells; absent columns and NCBI's "-" read as empty."""
        places = [self.columns.index(column) if column in self.columns else None for column in columns]
        width = 1 + max(self.columns.index(column) for column in self.kind.value)
        for number, row in self.numbered_rows:
            if len(row) < width and self.kind is not TableKind.HGNC:
                raise InputError(f"{self.name}: line {number} has {len(row)} columns where {width} are needed")
            cells = ["" if place is None or place >= len(row) else row[place].strip() for place in places]
            yield number, ["" if cell == "-" else cell for cell in cells]


def open_table(text: TextIO, name: str) -> Table | None:
    """The table in the text, or None if it is none that the reference uses."""
    head = list(islice(text, _MAX_PREAMBLE_LINES))
    for skipped, line in enumerate(head):
        for separator in _SEPARATORS:
            cells = [re.sub(r"[\W_]+", "", cell).lower() for cell in _split(line, separator)]
            kind = next((kind for kind in TableKind if set(kind.value) <= set(cells)), None)
            if kind:
                return Table(name, kind, cells, _rows(chain(head[skipped + 1 :], text), separator, skipped + 2))
            if kind := _headless_kind(cells):
                return Table(name, kind, list(kind.value), _rows(chain(head[skipped:], text), separator, skipped + 1))
    return None


def _headless_kind(cells: list[str]) -> TableKind | None:
    """FamPlex's files and NCBI's own homologene.data have no header."""
    if len(cells) == 5 and cells[0] in _FAMPLEX_NAMESPACES and cells[2] in ("isa", "partof"):
        return TableKind.FAMPLEX_RELATIONS
    if len(cells) in (3, 7) and cells[1] in _FAMPLEX_NAMESPACES:
        return TableKind.FAMPLEX_NAMES
    if len(cells) == 6 and all(cells[column].isdecimal() for column in (0, 1, 2, 4)):
        return TableKind.HOMOLOGENE
    return None


def _rows(lines: Iterator[str], separator: str, first_number: int) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(lines, start=first_number):
        if line.strip(separator + " \n"):
            yield number, _split(line, separator)


def _split(line: str, separator: str) -> list[str]:
    # One line at a time: NCBI does not quote, so a stray quotation mark must not swallow the rows below it.
    if '"' not in line:
        return line.rstrip("\n").split(separator)
    try:
        return next(csv.reader([line], delimiter=separator, strict=True))
    except csv.Error:
        return line.rstrip("\n").split(separator)
