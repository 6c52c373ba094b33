"""Snowball's learning half: bootstraps patterns from positive and negative seed pairs (Yu and Agichtein, 2003)."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import log2, sqrt

from genonym.combiner import noisy_or
from genonym.corpora import NamePair
from genonym.extractors.contexts import SIDE_WEIGHTS, Vector
from genonym.extractors.snowball import Pattern, Snowball
from genonym.training.seeds import Occurrence

# The paper's Figure 3, and its threshold for new seeds.
ITERATIONS = 2
NEGATIVE_WEIGHT = 2.0
UNKNOWN_WEIGHT = 0.1
SEED_CONFIDENCE = 0.6

_CLUSTER_MATCH = 0.75
_MIN_SUPPORT = 3
_MIN_TERM_WEIGHT = 0.02


def pattern_confidence(positive: int, unknown: int, negative: int) -> float:
    """The paper's Conf(P), before it is scaled to at most 1."""
    if not positive:
        return 0.0
    return log2(positive) * positive / (positive + unknown * UNKNOWN_WEIGHT + negative * NEGATIVE_WEIGHT)


def learn_snowball(occurrences: Sequence[Occurrence]) -> list[Pattern]:
    seeds = {occurrence.pair for occurrence in occurrences if occurrence.is_synonym}
    patterns: list[Pattern] = []
    for iteration in range(ITERATIONS):
        if iteration:
            seeds |= _confident_pairs(patterns, occurrences)
        positives = [o.vector for o in occurrences if o.pair in seeds and o.is_synonym is not False]
        patterns = _rate(_cluster(positives), occurrences, seeds)
    return patterns


def _cluster(vectors: Sequence[Vector]) -> list[Pattern]:
    """One pass: a context joins the cluster whose first member it matches best, or else starts one."""
    clusters: list[list[Vector]] = []
    # A match this close needs a middle term in common, so only those clusters are compared.
    by_middle_term: dict[str, list[int]] = defaultdict(list)
    for vector in vectors:
        middle = [term for term in vector if term.startswith("middle:")]
        near = sorted({number for term in middle for number in by_middle_term[term]})
        match, number = max(((_dot(vector, clusters[number][0]), number) for number in near), default=(0.0, 0))
        if match >= _CLUSTER_MATCH:
            clusters[number].append(vector)
        else:
            for term in middle:
                by_middle_term[term].append(len(clusters))
            clusters.append([vector])
    supported = sorted((cluster for cluster in clusters if len(cluster) >= _MIN_SUPPORT), key=len, reverse=True)
    return [Pattern(str(number), _centroid(cluster), 0.0) for number, cluster in enumerate(supported, start=1)]


def _centroid(cluster: Sequence[Vector]) -> Vector:
    """Each side is scaled back to its full weight, as in a single context."""
    total: Vector = defaultdict(float)
    for vector in cluster:
        for term, weight in vector.items():
            total[term] += weight
    centroid: Vector = {}
    for side, side_weight in SIDE_WEIGHTS.items():
        terms = {term: weight for term, weight in total.items() if term.startswith(side)}
        scale = sqrt(side_weight / _dot(terms, terms))
        centroid |= {term: round(w * scale, 4) for term, w in terms.items() if w * scale >= _MIN_TERM_WEIGHT}
    return centroid


def _rate(patterns: list[Pattern], occurrences: Sequence[Occurrence], seeds: set[NamePair]) -> list[Pattern]:
    matcher = Snowball(patterns)
    has_synonyms = {name for pair in seeds for name in pair}
    counts: Counter[tuple[str, str]] = Counter()
    for occurrence in occurrences:
        if not (match := matcher.best_match(occurrence.vector)):
            continue
        if occurrence.is_synonym is False:
            counts[match[0].name, "negative"] += 1
        elif occurrence.pair in seeds:
            counts[match[0].name, "positive"] += 1
        elif occurrence.pair & has_synonyms:
            counts[match[0].name, "unknown"] += 1
    confidences = [
        pattern_confidence(*(counts[pattern.name, kind] for kind in ("positive", "unknown", "negative")))
        for pattern in patterns
    ]
    highest = max(confidences, default=0.0) or 1.0
    return [
        Pattern(pattern.name, pattern.vector, round(confidence / highest, 4))
        for pattern, confidence in zip(patterns, confidences, strict=True)
    ]


def _confident_pairs(patterns: list[Pattern], occurrences: Sequence[Occurrence]) -> set[NamePair]:
    matcher = Snowball(patterns)
    best: dict[NamePair, dict[str, float]] = defaultdict(dict)
    for occurrence in occurrences:
        if scored := matcher.score(occurrence.vector):
            pattern, score = scored
            best[occurrence.pair][pattern] = max(score, best[occurrence.pair].get(pattern, 0.0))
    return {pair for pair, scores in best.items() if noisy_or(scores.values()) > SEED_CONFIDENCE}


def _dot(vector: Vector, other: Vector) -> float:
    return sum(weight * other.get(term, 0.0) for term, weight in vector.items())
