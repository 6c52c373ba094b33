"""AZuRE's gene-or-not gate: a cheap look at an article's words that spares the tagger much of PubMed."""

import json
import re
from collections.abc import Mapping, Set
from itertools import filterfalse, repeat

from genonym.errors import BundleError
from genonym.passage import Passage

# A word of this weight opens the gate whatever else the text says.
DECISIVE = 1_000_000
# Shorter texts give too little to judge by, and cost little to tag.
MIN_LENGTH = 400

SYMBOL = re.compile(rb"[a-z]?[A-Z][A-Za-z]+\d\w*")
_SYNONYM_CUES = ("known as", "also called", "also named", "referred to as", "formerly", "renamed", "termed ", "alias")


class Gate:
    """Naive Bayes over a text's distinct words. Weights are integers, so their order cannot change the sum."""

    def __init__(self, weights: Mapping[str, int], threshold: int) -> None:
        self._weights = {word.encode(): weight for word, weight in weights.items()}
        self.threshold = threshold

    @classmethod
    def from_json(cls, content: bytes) -> "Gate":
        try:
            return cls(**json.loads(content))
        except (ValueError, TypeError) as error:
            raise BundleError("the file does not hold a gate") from error

    def to_json(self) -> bytes:
        weights = {word.decode(): weight for word, weight in self._weights.items()}
        return json.dumps({"weights": weights, "threshold": self.threshold}, separators=(",", ":")).encode()

    def score(self, words: Set[bytes]) -> int:
        total = sum(map(self._weights.get, words, repeat(0)))
        # A word that looks like a symbol and was never seen may be the very name that we are after.
        symbols = filter(SYMBOL.fullmatch, filterfalse(bytes.isalpha, words)) if total < DECISIVE // 2 else ()
        return total + DECISIVE * any(symbol not in self._weights for symbol in symbols)

    def is_ordinary(self, word: str) -> bool:
        """Whether articles use it, spelled just so, as something other than a name."""
        return self._weights.get(word.encode(), DECISIVE) != DECISIVE

    def passes(self, passage: Passage) -> bool:
        return (
            len(passage.text) < MIN_LENGTH
            or self.score(passage.distinct_words) >= self.threshold
            or any(map(passage.text.__contains__, _SYNONYM_CUES))
        )
