"""Snowball's applying half: matches contexts against patterns that bootstrapping has learned."""

from collections.abc import Sequence
from dataclasses import dataclass

from genonym.extractors.contexts import TermMatrix, Vector

MIN_MATCH = 0.6


@dataclass(frozen=True, slots=True)
class Pattern:
    """The centroid of a cluster of seed contexts, and the paper's Conf(P). `name` shows its typical context."""

    name: str
    vector: Vector
    confidence: float
    contexts: int = 0
    vetoed: bool = False


class Snowball:
    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self._patterns = patterns
        self._matrix = TermMatrix([pattern.vector for pattern in patterns])

    def best_match(self, vector: Vector) -> tuple[Pattern, float] | None:
        """The most similar pattern and the degree of match, if that is high enough to count."""
        if not self._patterns:
            return None
        matches = self._matrix.dot(vector)
        best = int(matches.argmax())
        return (self._patterns[best], matches.item(best)) if matches[best] >= MIN_MATCH else None
