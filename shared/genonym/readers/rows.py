"""The rows of a table as users save it: with tabs, commas or semicolons, or as an Excel workbook."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO, Literal

from genonym.compression import as_text, decompressed
from genonym.errors import InputError
from genonym.readers.limits import MAX_LINE_LENGTH, bounded_lines
from genonym.readers.sources import Source, file_source

MAX_TITLE_ROWS = 30
MAX_WORKBOOK_BYTES = 200_000_000
_ZIP_MAGIC = b"PK\x03\x04"

_MAX_UNPACKED_WORKBOOK_BYTES = 2_000_000_000
_SEPARATORS = "\t;,"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)')

Rows = Iterator[tuple[int, list[str]]]


def column_key(heading: str) -> str:
    return re.sub(r"[\W_]+", "", heading).lower()


@contextmanager
def open_file(path: Path) -> Iterator[tuple[io.BufferedReader, Source]]:
    source = file_source(path)
    with source.open() as raw, decompressed(raw, source.name) as stream:
        yield stream, source


def file_rows(path: Path) -> Rows:
    with open_file(path) as (stream, source):
        yield from table_rows(stream, source)


def is_workbook(stream: io.BufferedReader) -> bool:
    return stream.peek(len(_ZIP_MAGIC)).startswith(_ZIP_MAGIC)


def table_rows(stream: io.BufferedReader, source: Source) -> Rows:
    """The rows that are not empty, each with its number and without white space around its cells."""
    rows = _workbook_rows(stream, source.name) if is_workbook(stream) else _delimited_rows(stream, source.name)
    stripped = ((number, [cell.strip() for cell in cells]) for number, cells in rows)
    return ((number, cells) for number, cells in stripped if any(cells))


def _delimited_rows(stream: BinaryIO, name: str) -> Rows:
    csv.field_size_limit(MAX_LINE_LENGTH)
    lines = bounded_lines(as_text(stream), name)
    head = list(islice(lines, MAX_TITLE_ROWS))
    # Excel writes, and obeys, a first line that names the separator.
    named = _SEPARATOR_LINE.match("".join(head[:1]))
    head[: bool(named)] = ["\n"] * bool(named)
    separator = named[1] if named else max(_SEPARATORS, key=lambda separator: _evenness(head, separator))
    # Programs that write tabs seldom quote, so there a quotation mark may be mere text.
    is_quoted = separator != "\t" or _evenness(head, separator, csv.QUOTE_MINIMAL) >= _evenness(
        head, separator, csv.QUOTE_NONE
    )
    reader = csv.reader(
        chain(head, lines), delimiter=separator, quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE, strict=True
    )
    try:
        yield from ((reader.line_num, cells) for cells in reader)
    except csv.Error as error:
        raise InputError(f"{name}: line {reader.line_num}: a quotation mark is out of place ({error})") from error


def _evenness(lines: list[str], separator: str, quoting: Literal[0, 3] | None = None) -> tuple[float, int]:
    """The share of rows that have the commonest number of cells above one, and that number."""
    if quoting is None:
        return max(_evenness(lines, separator, style) for style in (csv.QUOTE_MINIMAL, csv.QUOTE_NONE))
    widths: list[int] = []
    try:
        widths.extend(
            len(cells) for cells in csv.reader(lines, delimiter=separator, quoting=quoting, strict=True) if cells
        )
    except csv.Error as error:
        # The first lines may end within a quoted cell.
        if "end of data" not in str(error):
            return 0.0, 0
    return max(((widths.count(width) / len(widths), width) for width in widths if width > 1), default=(0.0, 0))


def _workbook_rows(stream: BinaryIO, name: str) -> Rows:
    """The first sheet that has any rows."""
    from python_calamine import CalamineError, CalamineWorkbook

    content = io.BytesIO(stream.read(MAX_WORKBOOK_BYTES + 1))
    try:
        if len(content.getbuffer()) > MAX_WORKBOOK_BYTES or _unpacked_size(content) > _MAX_UNPACKED_WORKBOOK_BYTES:
            raise InputError(f"{name}: the workbook is too large; save it as CSV")
        content.seek(0)
        workbook = CalamineWorkbook.from_filelike(content)
        sheets = (workbook.get_sheet_by_name(sheet, load_merged_cells=False) for sheet in workbook.sheet_names)
        rows = chain.from_iterable(islice((sheet.iter_rows() for sheet in sheets if sheet.height), 1))
        yield from enumerate((list(map(_cell_text, cells)) for cells in rows), start=1)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(f"{name}: a zip archive that is no readable workbook; unpack it first") from error


def _unpacked_size(content: BinaryIO) -> int:
    with zipfile.ZipFile(content) as archive:
        return sum(member.file_size for member in archive.infolist())


def _cell_text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
