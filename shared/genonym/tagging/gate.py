"""The gene-or-not gate: a cheap look at an article's words that spares the tagger much of PubMed."""

import re
from collections.abc import Mapping

from genonym.memo import Memo
from genonym.text.tokens import rough_words, with_plain_spaces

# A word of this weight opens the gate whatever else the text says.
DECISIVE = 1_000_000
# Shorter texts give too little to judge by, and cost little to tag.
MIN_LENGTH = 400
_OPENING_LENGTH = 150

SYMBOL = re.compile(rb"[a-z]?[A-Z][A-Za-z]+\d\w*")
_SYNONYM_CUES = ("known as", "also called", "also named", "referred to as", "formerly", "renamed", "termed ", "alias")


class Gate:
    """A linear model over a text's distinct words. Weights are integers, so their order cannot change the sum."""

    def __init__(self, weights: Mapping[str, int], threshold: int) -> None:
        self._threshold = threshold
        # A word that looks like a symbol and was never seen may be the very name that we are after.
        self._weights = Memo[bytes, int](
            lambda word: weights.get(word.decode(), DECISIVE if SYMBOL.fullmatch(word) else 0), limit=1 << 18
        )

    def score(self, text: str) -> int:
        return sum(map(self._weights.__getitem__, set(rough_words(text))))

    def passes(self, text: str) -> bool:
        # Most articles on genes name one in their first words, and then the rest need not be read.
        if (
            len(text) < MIN_LENGTH
            or self.score(text[:_OPENING_LENGTH]) > DECISIVE // 2
            or self.score(text) >= self._threshold
        ):
            return True
        return any(map(with_plain_spaces(text).__contains__, _SYNONYM_CUES))
