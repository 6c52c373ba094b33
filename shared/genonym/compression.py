"""Opens plain or compressed files, and turns the ways in which that fails into one line."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO, TextIO

from xopen import xopen

from genonym.errors import InputError

COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")
PEEK_SIZE = 1 << 16


class _NamedStream(io.RawIOBase):
    def __init__(self, stream: BinaryIO, name: str, limit: int | None) -> None:
        self._stream, self._name, self._limit = stream, name, limit
        self._size = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            chunk = self._stream.read(len(buffer))
        except EOFError as error:
            raise InputError(f"{self._name}: the archive is truncated") from error
        except Exception as error:  # Each decompressor has an error class of its own.
            raise InputError(f"{self._name}: cannot be read: {error}") from error
        self._size += len(chunk)
        if self._limit and self._size > self._limit:
            raise InputError(f"{self._name}: it unpacks to more than {self._limit:,} bytes")
        buffer[: len(chunk)] = chunk
        return len(chunk)


@contextmanager
def decompressed(raw: BinaryIO, name: str, limit: int | None = None) -> Iterator[io.BufferedReader]:
    """Errors that arise while the caller reads or decodes are reported under `name`."""
    try:
        with xopen(raw, "rb", threads=0) as stream:
            yield io.BufferedReader(_NamedStream(stream, name, limit), PEEK_SIZE)
    except UnicodeDecodeError as error:
        raise InputError(f"{name}: the text is not UTF-8; save it as UTF-8") from error


def as_text(stream: BinaryIO, *, errors: str = "strict") -> TextIO:
    return io.TextIOWrapper(stream, encoding="utf-8-sig", errors=errors)
