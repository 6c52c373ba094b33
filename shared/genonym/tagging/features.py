"""The tagger's inputs. Training and tagging share them, so a change here needs a new model."""

import re
import struct
import unicodedata
import zlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from genonym.memo import Memo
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

_DESCRIPTION = struct.Struct(f"=QQ{VECTOR_SLOTS}I{SPELLING_SLOTS}H")
_DESCRIPTION_FIELDS = np.dtype(
    [("hash", "u8"), ("shift", "u8"), ("vectors", "u4", VECTOR_SLOTS), ("spellings", "u2", SPELLING_SLOTS)]
)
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
_CHARACTER_KINDS = Memo[int, str](
    lambda code: "A" if (c := chr(code)).isupper() else "a" if c.isalpha() else "0" if c.isdigit() else c, limit=1 << 16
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
        self._descriptions = Memo(self._describe_word, limit=1 << 17)

    def read(self, words: Sequence[str], spaced: NDArray[np.bool_], marker: LexiconMarker) -> Features:
        numbers = dict(zip(dict.fromkeys(words), count()))
        token_words = np.fromiter(map(numbers.__getitem__, words), np.int64, len(words))
        described = np.frombuffer(b"".join(map(self._descriptions.__getitem__, numbers)), _DESCRIPTION_FIELDS)
        marks = np.empty((len(words), lexicon_marks.PLACES + 1), np.int64)
        marks[:, :-1] = marker.mark(described["hash"][token_words], described["shift"][token_words])
        marks[:, -1] = 2 * spaced
        marks[:-1, -1] += spaced[1:]
        marks[-1, -1] += 1
        vectors, spellings = described["vectors"].astype(np.int64), described["spellings"].astype(np.int64)
        return Features(vectors, spellings, token_words, marks + _MARK_OFFSETS)

    def _describe_word(self, word: str) -> bytes:
        key = fold_token(word[:_LONGEST_WORD])
        plain = plain_word(word)
        general = word_class(plain)
        general_row = self._vector_rows.get(general, 0)
        hashes = map(zlib.crc32, map(str.encode, _spellings(plain, general)), count())
        spellings = [value % (HASH_ROWS - 1) + 1 for value in hashes]
        return _DESCRIPTION.pack(
            hash_key(key), hash_shift(key), self._vector_rows.get(plain, general_row), general_row, *spellings
        )


def plain_word(word: str) -> str:
    word = word[:_LONGEST_WORD]
    return word if word.isascii() else unicodedata.normalize("NFKC", word).translate(_ASCII)


def word_class(word: str) -> str:
    """What "TRIM71" shares with "Trim5": a vector for it stands in where the word itself is rare."""
    return _without_numbers(word).lower()


def _without_numbers(word: str) -> str:
    return word if word.isalpha() else _DIGITS.sub("0", word)


def _spellings(word: str, general: str) -> tuple[str, ...]:
    return (
        *(word.lower(), _without_numbers(word), general[:5]),
        *(word[:1], general[:2], general[:3], word[-1:], general[-2:], general[-3:], general[-4:]),
        *_shapes(word.translate(_CHARACTER_KINDS)),
    )


@lru_cache(maxsize=1 << 12)
def _shapes(kinds: str) -> tuple[str, str, str]:
    return _REPEATS.sub(r"\1\1\1\1", kinds), _ANY_REPEATS.sub(r"\1", kinds), str(min(len(kinds), 12))
