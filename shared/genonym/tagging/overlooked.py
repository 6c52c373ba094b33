"""Proposes names that the tagger passed over: symbols that are often no gene, and names that users have added."""

import re
from collections.abc import Iterable, Iterator, Set

from genonym.passage import Passage
from genonym.records import Mention, MentionType
from genonym.text.definitions import Span
from genonym.text.tokens import rough_words

_NUMBERED = re.compile(r"[-‐‑]\d")


class OverlookedNames:
    def __init__(self, symbols: Set[bytes], added: Iterable[str]) -> None:
        self._by_word = {symbol: [symbol.decode()] for symbol in symbols}
        for name in sorted(added, key=len):
            self._by_word.setdefault(max(rough_words(name), key=len, default=b""), []).insert(0, name)
        self._words = frozenset(self._by_word)

    def add_to(self, passage: Passage) -> Passage:
        """Proposals have the score 0. The disambiguator keeps those that it can link."""
        names = [name for word in sorted(self._words & passage.distinct_words) for name in self._by_word[word]]
        spans = sorted(span for name in names if name not in passage.names for span in _places(passage, name))
        proposed, end = [], 0
        for span in spans:
            if span.start >= end:
                proposed.append(Mention(*span, passage.name(span), MentionType.GENE, 0.0))
                end = span.end
        return passage.with_mentions(sorted([*passage.mentions, *proposed])) if proposed else passage


def _places(passage: Passage, name: str) -> Iterator[Span]:
    return (
        span
        for span in passage.places(name)
        if not passage.overlaps_mention(span) and not _NUMBERED.match(passage.text, span.end)
    )
