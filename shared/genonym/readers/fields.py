"""IDs and years, which every format gives in its own way or not at all."""

import hashlib
import re

_YEAR = re.compile(r"\b\d{4}\b")


def content_id(text: str) -> str:
    """For a record without an ID. Line numbers would let one file's documents replace another's."""
    return "text-" + hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=8).hexdigest()


def find_year(date: object) -> int | None:
    year = _YEAR.search(str(date or ""))
    return int(year[0]) if year else None
