"""The noisy-OR that makes one score of all the evidence for a pair."""

from collections import defaultdict
from collections.abc import Iterable
from math import prod
from typing import NamedTuple

from genonym.records import Evidence, Extractor
from genonym.text.names import name_key


class PairKey(NamedTuple):
    """Two normalised names in sorted order, and the gene that they name together, if any."""

    key_a: str
    key_b: str
    gene_id: int | None

    @classmethod
    def of(cls, evidence: Evidence) -> "PairKey":
        key_a, key_b = sorted((name_key(evidence.name_a), name_key(evidence.name_b)))
        return cls(key_a, key_b, evidence.gene_id)


class PairScore(NamedTuple):
    combined: float
    by_extractor: dict[Extractor, float]


def noisy_or(scores: Iterable[float]) -> float:
    # Sorting fixes the order of the multiplications, and with it the last digit.
    return round(1 - prod(sorted(1 - score for score in scores)), 4)


def combine(findings: Iterable[tuple[Extractor, str, float]]) -> PairScore:
    """Score a pair from its (extractor, pattern, score) findings. Repeating a finding changes nothing.

    Snowball takes the noisy-OR over its patterns, each with its best match; the others take their best finding.
    """
    best: dict[Extractor, dict[str, float]] = defaultdict(dict)
    for extractor, pattern, score in findings:
        best[extractor][pattern] = max(score, best[extractor].get(pattern, 0.0))
    by_extractor = {
        extractor: noisy_or(scores.values()) if extractor is Extractor.SNOWBALL else max(scores.values())
        for extractor, scores in best.items()
    }
    return PairScore(noisy_or(by_extractor.values()), by_extractor)
