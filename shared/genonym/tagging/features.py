"""The tagger's inputs. Training and tagging share them, so a change here needs a new model."""

import re
import struct
import unicodedata
import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from genonym.reference.arrays import hash_key, hash_shift
from genonym.tagging import lexicon_marks
from genonym.tagging.lexicon_marks import LexiconMarker
from genonym.text.names import fold_token

HASH_ROWS = 1 << 16
VECTOR_SLOTS = 2
SPELLING_SLOTS = 13
# The first spelling slots all but identify the word; training hides them more often than the rest.
IDENTITY_SLOTS = 3
_SPACINGS = 4
MARK_ROWS = lexicon_marks.PLACES * lexicon_marks.CLASSES + _SPACINGS

_DESCRIPTION = struct.Struct(f"={2 + VECTOR_SLOTS + SPELLING_SLOTS}Q")
_MARK_OFFSETS = np.arange(lexicon_marks.PLACES + 1) * lexicon_marks.CLASSES
_DIGITS = re.compile(r"\d+")
_REPEATS = re.compile(r"(.)\1{3,}")
_ANY_REPEATS = re.compile(r"(.)\1+")
_LONGEST_WORD = 60
# The corpora are ASCII, so the tagger reads other characters as they would have been typed there.
_ASCII = str.maketrans(
    dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("‘’′", "'")
    | dict.fromkeys("“”", '"')
    | {"α": "alpha", "β": "beta", "ß": "beta", "γ": "gamma", "δ": "delta", "Δ": "Delta", "ε": "epsilon"}
    | {"ζ": "zeta", "η": "eta", "θ": "theta", "κ": "kappa", "λ": "lambda", "μ": "mu", "σ": "sigma", "ω": "omega"}
)


class Features(NamedTuple):
    """A text's distinct words are described once; `token_words` says which of them each token is."""

    word_vectors: NDArray[np.int64]
    word_spellings: NDArray[np.int64]
    token_words: NDArray[np.int64]
    token_marks: NDArray[np.int64]


class FeatureReader:
    def __init__(self, vocabulary: Sequence[str]) -> None:
        self._vector_rows = {word: row for row, word in enumerate(vocabulary, start=1)}
        self._describe = lru_cache(maxsize=1 << 17)(self._describe_word)

    def read(self, words: Sequence[str], spaced: NDArray[np.bool_], marker: LexiconMarker) -> Features:
        numbers = {word: number for number, word in enumerate(dict.fromkeys(words))}
        token_words = np.fromiter(map(numbers.__getitem__, words), np.int64, len(words))
        described = np.frombuffer(b"".join(map(self._describe, numbers)), np.uint64).reshape(len(numbers), -1)
        spacing = 2 * spaced + np.append(spaced[1:], True)
        marks = np.column_stack((marker.mark(described[token_words, 0], described[token_words, 1]), spacing))
        rows = described[:, 2:].astype(np.int64)
        return Features(rows[:, :VECTOR_SLOTS], rows[:, VECTOR_SLOTS:], token_words, marks + _MARK_OFFSETS)

    def _describe_word(self, word: str) -> bytes:
        key = fold_token(word[:_LONGEST_WORD])
        plain = plain_word(word)
        general = self._vector_rows.get(word_class(plain), 0)
        spellings = (
            zlib.crc32(spelling.encode(errors="replace"), slot) % (HASH_ROWS - 1) + 1
            for slot, spelling in enumerate(_spellings(plain))
        )
        exact = self._vector_rows.get(plain, 0)
        return _DESCRIPTION.pack(hash_key(key), hash_shift(key), exact or general, general, *spellings)


@lru_cache(maxsize=1 << 17)
def plain_word(word: str) -> str:
    return unicodedata.normalize("NFKC", word[:_LONGEST_WORD]).translate(_ASCII)


@lru_cache(maxsize=1 << 17)
def word_class(word: str) -> str:
    """What "TRIM71" shares with "Trim5": a vector for it stands in where the word itself is rare."""
    return _DIGITS.sub("0", word.lower())


def word_shape(word: str) -> str:
    kinds = "".join("A" if c.isupper() else "a" if c.isalpha() else "0" if c.isdigit() else c for c in word)
    return _REPEATS.sub(r"\1\1\1\1", kinds)


def _spellings(word: str) -> tuple[str, ...]:
    general, shape = word_class(word), word_shape(word)
    return (
        *(word.lower(), _DIGITS.sub("0", word), general[:5]),
        *(word[:1], general[:2], general[:3], word[-1:], general[-2:], general[-3:], general[-4:]),
        *(shape, _ANY_REPEATS.sub(r"\1", shape), str(min(len(word), 12))),
    )
