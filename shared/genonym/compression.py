"""Opens plain or compressed files, and turns the ways in which that fails into one line."""

import io
import lzma
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, TextIO, cast

from xopen import xopen

from genonym.errors import InputError

COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")
PEEK_SIZE = 1 << 16


@contextmanager
def decompressed(raw: BinaryIO, name: str) -> Iterator[io.BufferedReader]:
    """Errors that arise while the caller reads are reported under `name` too."""
    try:
        with xopen(raw, "rb", threads=0) as stream:
            yield io.BufferedReader(cast(io.RawIOBase, stream), PEEK_SIZE)
    except EOFError as error:
        raise InputError(f"{name}: the archive is truncated") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{name}: the text is not UTF-8; save it as UTF-8") from error
    except (OSError, zlib.error, lzma.LZMAError) as error:
        raise InputError(f"{name}: cannot be read: {error}") from error


def as_text(stream: BinaryIO, *, errors: str = "strict") -> TextIO:
    return io.TextIOWrapper(stream, encoding="utf-8-sig", errors=errors)
