"""Turns the paths that a user names into the files to read."""

import re
import shutil
import sys
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import BinaryIO

from genonym.compression import COMPRESSED_SUFFIXES
from genonym.errors import InputError
from genonym.records import Revision

STANDARD_INPUT = "-"
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")
_DOCUMENT_SUFFIXES = (
    ".xml",
    ".nxml",
    ".tar",
    ".tgz",
    ".nbib",
    ".ris",
    *TABLE_SUFFIXES,
    ".jsonl",
    ".ndjson",
    ".json",
    ".pubtator",
    ".txt",
    ".text",
)
_NUMBERED_FILE = re.compile(r"(?:pubmed|medline)(\d\d)n(\d{4})\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Source:
    """A file, or standard input. `size` is in stored bytes, and 0 where unknown.

    An upload has a `path` apart from its name, and a `limit` on its bytes once decompressed.
    """

    name: str
    size: int
    saved_ns: int
    path: Path | None = None
    limit: int | None = None
    # The headings of a table's "title", "abstract", "id" or "year", where the user names them.
    columns: Mapping[str, str] = field(default_factory=dict)

    @property
    def suffix(self) -> str:
        return _inner_suffix(Path(self.name))

    def first_revision(self) -> Revision:
        if numbered := _NUMBERED_FILE.search(Path(self.name).name):
            return Revision(year=2000 + int(numbered[1]), file_number=int(numbered[2]), saved_ns=self.saved_ns)
        return Revision(saved_ns=self.saved_ns)

    def open(self) -> BinaryIO:
        try:
            if self.path is None and self.name == STANDARD_INPUT:
                return sys.stdin.buffer
            return (self.path or Path(self.name)).open("rb")
        except OSError as error:
            raise InputError(f"{self.name}: {error.strerror}") from error


def find_sources(paths: Iterable[str | Path], columns: Mapping[str, str] | None = None) -> list[Source]:
    """Files stand for themselves; a folder stands for the document files anywhere below it."""
    sources = []
    for path in map(Path, paths):
        if str(path) == STANDARD_INPUT:
            sources.append(Source(STANDARD_INPUT, 0, time.time_ns()))
        elif path.is_dir():
            files = [file for file in visible_files(path) if is_document_file(file)]
            if not files:
                raise InputError(f"{path}: the folder has no file that ends in {', '.join(_DOCUMENT_SUFFIXES)}")
            sources += map(file_source, files)
        else:
            sources.append(file_source(path))
    return [replace(source, columns=columns or {}) for source in sources]


def file_source(path: Path) -> Source:
    try:
        status = path.stat()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    return Source(str(path), status.st_size, max(status.st_mtime_ns, 0))


def rereadable(source: Source, scratch: Path) -> Source:
    """A pipe can be read only once, so it is saved in the scratch folder."""
    if source.size:
        return source
    with source.open() as pipe, NamedTemporaryFile(dir=scratch, delete=False) as copy:
        shutil.copyfileobj(pipe, copy)
        return replace(source, size=copy.tell(), path=Path(copy.name))


def is_document_file(path: Path) -> bool:
    return _inner_suffix(path) in _DOCUMENT_SUFFIXES and not path.name.startswith((".", "~$"))


def visible_files(folder: Path) -> list[Path]:
    return sorted(
        file
        for file in folder.rglob("*")
        if file.is_file() and not any(part.startswith(".") for part in file.relative_to(folder).parts)
    )


def _inner_suffix(path: Path) -> str:
    return (path.with_suffix("") if path.suffix.lower() in COMPRESSED_SUFFIXES else path).suffix.lower()
