"""Sentence boundaries in scientific prose."""

import re
from bisect import bisect_right

from genonym.records import Document

# Text without full stops must not make every piece of evidence quote the whole document.
MAX_SENTENCE_LENGTH = 2000

_BOUNDARY = re.compile(
    r"""[.?!]
        (?<!\bal\.)(?<!\bvs\.)(?<!\be\.g\.)(?<!\bi\.e\.)(?<![Ff]ig\.)(?<!\bcf\.)(?<!\bsp\.)(?<!\bspp\.)(?<!\bNo\.)
        (?<!a\.k\.a\.)(?<!\bsyn\.)(?<!\bca\.)(?<!\bSt\.)(?<!\bDr\.)
        ["”')\]]?\s+(?=[A-Z0-9("“\[α-ω]|[a-z]{1,4}-?[A-Z0-9])
      | \n[^\S\n]*\n\s*""",
    re.VERBOSE,
)


class Sentences:
    """Finds the sentence around an offset."""

    def __init__(self, document: Document) -> None:
        self._text = document.text
        breaks = {boundary.end() for boundary in _BOUNDARY.finditer(self._text)}
        self._starts = sorted(breaks | {0, min(len(document.title) + 1, len(self._text)), len(self._text)})

    def share_one(self, offset: int, other: int) -> bool:
        return self.number(offset) == self.number(other)

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The sentences that hold the span, without white space at their ends."""
        reach = MAX_SENTENCE_LENGTH // 2
        first = max(self._starts[self.number(start)], start - reach)
        last = min(self._starts[self.number(end - 1) + 1], end + reach)
        text = self._text[first:last]
        return last - len(text.lstrip()), first + len(text.rstrip())

    def number(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1
