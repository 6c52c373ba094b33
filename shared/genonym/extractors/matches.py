"""What every extractor finds."""

from typing import NamedTuple

from genonym.text.definitions import Span


class Match(NamedTuple):
    """Two names in text order, the pattern that joined them, and the extractor's raw score."""

    first: Span
    second: Span
    pattern: str
    score: float = 1.0
