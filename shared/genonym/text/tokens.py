"""Splits text into runs of letters and digits, and single marks."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

# A combining accent belongs to its word.
TOKEN = re.compile(r"(?:[^\W_]++|[\u0300-\u036f])++|\S")

_SPACE, _ALPHANUMERIC, _MARK = 0, 1, 2
_KINDS = np.array(
    [_ALPHANUMERIC if c.isalnum() else _SPACE if c.isspace() else _MARK for c in map(chr, range(0x10000))], np.uint8
)
_KINDS[0x300:0x370] = _ALPHANUMERIC
_ODD_SPACE = re.compile(r"[\t-\r\xa0\u2000-\u200a\u202f]")
_BLANK_MARKS = bytes(byte if chr(byte).isalnum() else ord(" ") for byte in range(256))


@dataclass(frozen=True, slots=True)
class Tokens:
    """A text's tokens as parallel sequences; an object per token would cost more than the tagger."""

    words: list[str]
    starts: NDArray[np.int64]
    ends: NDArray[np.int64]

    def spaced(self) -> NDArray[np.bool_]:
        """Whether white space stands before each token."""
        return np.concatenate(([True], self.starts[1:] > self.ends[:-1]))[: len(self.words)]


def tokenize(text: str) -> Tokens:
    """What `TOKEN` finds, with offsets, at a fraction of the cost of match objects."""
    kinds = _KINDS.take(np.frombuffer(text.encode("utf-32-le"), np.uint32), mode="clip")
    breaks = np.ones(len(kinds) + 1, np.bool_)
    breaks[1:-1] = (kinds[1:] & kinds[:-1]) != _ALPHANUMERIC
    visible = kinds != _SPACE
    starts, ends = (breaks[:-1] & visible).nonzero()[0], (breaks[1:] & visible).nonzero()[0] + 1
    return Tokens([text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)], starts, ends)


def rough_words(text: str) -> list[bytes]:
    """The words as ASCII, in a fifth of the time: enough to look for English keywords."""
    return text.encode("ascii", "replace").translate(_BLANK_MARKS).split()


def with_plain_spaces(text: str) -> str:
    """Line breaks, tabs and no-break spaces become spaces, one for one, so that offsets hold."""
    return text if text.isprintable() else _ODD_SPACE.sub(" ", text)
