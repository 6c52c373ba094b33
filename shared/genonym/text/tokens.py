"""Splits text into runs of letters and digits, and single marks."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

TOKEN = re.compile(r"[^\W_]+|\S")
_SPACED_TOKEN = re.compile(rf"\s*(?:{TOKEN.pattern})")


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
    pieces = _SPACED_TOKEN.findall(text.rstrip())
    words = list(map(str.lstrip, pieces))
    ends = np.fromiter(map(len, pieces), np.int64, len(pieces)).cumsum()
    return Tokens(words, ends - np.fromiter(map(len, words), np.int64, len(words)), ends)
