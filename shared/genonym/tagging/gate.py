"""AZuRE's gene-or-not gate: a cheap look at an article's words that spares the tagger much of PubMed."""

import json
import re
from collections.abc import Mapping, Set

from genonym.errors import BundleError
from genonym.memo import Memo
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
        self.weights, self.threshold = weights, threshold
        self._weights = Memo(self._weigh, limit=1 << 18)

    @classmethod
    def from_json(cls, content: bytes) -> "Gate":
        try:
            return cls(**json.loads(content))
        except (ValueError, TypeError) as error:
            raise BundleError("the file does not hold a gate") from error

    def to_json(self) -> bytes:
        return json.dumps({"weights": self.weights, "threshold": self.threshold}, separators=(",", ":")).encode()

    def score(self, words: Set[bytes]) -> int:
        return sum(map(self._weights.__getitem__, words))

    def passes(self, passage: Passage) -> bool:
        return (
            len(passage.text) < MIN_LENGTH
            or self.score(passage.distinct_words) >= self.threshold
            or any(map(passage.text.__contains__, _SYNONYM_CUES))
        )

    def _weigh(self, word: bytes) -> int:
        # A word that looks like a symbol and was never seen may be the very name that we are after.
        return self.weights.get(word.decode(), DECISIVE if SYMBOL.fullmatch(word) else 0)
