"""Snowball's learning half: bootstraps patterns from positive and negative seed pairs (Yu and Agichtein, 2003)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import log2, sqrt

from genonym.combiner import noisy_or
from genonym.corpora import NamePair
from genonym.extractors.contexts import SIDE_WEIGHTS, Context, Vector, context_vector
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
_MAX_CLUSTERED = 20_000

Matches = list[tuple[Occurrence, str, float]]


def pattern_confidence(positive: int, unknown: int, negative: int) -> float:
    """The paper's Conf(P), before it is scaled to at most 1."""
    if not positive:
        return 0.0
    return log2(positive) * positive / (positive + unknown * UNKNOWN_WEIGHT + negative * NEGATIVE_WEIGHT)


def learn_snowball(occurrences: Sequence[Occurrence]) -> list[Pattern]:
    """The most confident pattern first."""
    seeds = {occurrence.pair for occurrence in occurrences if occurrence.is_synonym}
    patterns: list[Pattern] = []
    for _ in range(ITERATIONS):
        positives = [o.context for o in occurrences if o.pair in seeds and o.is_synonym is not False]
        patterns = _cluster(positives[:: 1 + len(positives) // _MAX_CLUSTERED])
        matches = _match(patterns, occurrences)
        patterns = _rate(patterns, matches, seeds)
        seeds |= _confident_pairs(patterns, matches)
    return sorted(patterns, key=lambda pattern: -pattern.confidence)


def carry_vetoes(patterns: Sequence[Pattern], old: Iterable[Pattern]) -> list[Pattern]:
    """A new pattern is vetoed if it would have joined a vetoed one's cluster. A veto without an heir is kept."""
    vetoed = [pattern for pattern in old if pattern.vetoed]
    heirs = [[new for new in patterns if _is_heir(new, veto)] for veto in vetoed]
    return [
        *(replace(pattern, vetoed=any(pattern in found for found in heirs)) for pattern in patterns),
        *(veto for veto, found in zip(vetoed, heirs, strict=True) if not found),
    ]


def _is_heir(pattern: Pattern, veto: Pattern) -> bool:
    return pattern.name == veto.name or _dot(pattern.vector, veto.vector) >= _CLUSTER_MATCH


def _cluster(contexts: Sequence[Context]) -> list[Pattern]:
    """One pass: a context joins the cluster whose first member it matches best, or else starts one."""
    clusters: list[list[Context]] = []
    # The first members' weights by term, so that a context's matches with all of them take one pass over its terms.
    postings: dict[str, list[tuple[int, float]]] = defaultdict(list)
    for context in contexts:
        vector = context_vector(context)
        matches: dict[int, float] = defaultdict(float)
        for term, weight in vector.items():
            for number, other in postings.get(term, ()):
                matches[number] += weight * other
        best = max(matches, key=matches.__getitem__, default=None)
        if best is not None and matches[best] >= _CLUSTER_MATCH:
            clusters[best].append(context)
        else:
            for term, weight in vector.items():
                postings[term].append((len(clusters), weight))
            clusters.append([context])
    # Clusters that read alike are one pattern, since that is how users know and veto them.
    named: dict[str, list[Context]] = defaultdict(list)
    for cluster in clusters:
        if len(cluster) >= _MIN_SUPPORT:
            named[_describe(cluster)] += cluster
    return [Pattern(name, _centroid(cluster), 0.0, len(cluster)) for name, cluster in named.items()]


def _describe(cluster: Sequence[Context]) -> str:
    """The commonest middle, with the word on either side that most of the contexts share: "A ( also called B )"."""

    def shared(sides: Iterable[tuple[str, ...]]) -> tuple[str, ...]:
        ((nearest, count),) = Counter(side[:1] for side in sides).most_common(1)
        return nearest if 2 * count > len(cluster) else ()

    ((middle, _),) = Counter(context.middle for context in cluster).most_common(1)
    return " ".join((*shared(c.left for c in cluster), "A", *middle, "B", *shared(c.right for c in cluster)))


def _centroid(cluster: Sequence[Context]) -> Vector:
    """Each side is scaled back to its full weight, as in a single context."""
    total: Vector = defaultdict(float)
    for context in cluster:
        for term, weight in context_vector(context).items():
            total[term] += weight
    centroid: Vector = {}
    for side, side_weight in SIDE_WEIGHTS.items():
        terms = {term: weight for term, weight in total.items() if term.startswith(side)}
        scale = sqrt(side_weight / _dot(terms, terms))
        centroid |= {term: round(w * scale, 4) for term, w in terms.items() if w * scale >= _MIN_TERM_WEIGHT}
    return centroid


def _match(patterns: list[Pattern], occurrences: Sequence[Occurrence]) -> Matches:
    matcher = Snowball(patterns)
    found = ((occurrence, matcher.best_match(context_vector(occurrence.context))) for occurrence in occurrences)
    return [(occurrence, match[0].name, match[1]) for occurrence, match in found if match]


def _rate(patterns: list[Pattern], matches: Matches, seeds: set[NamePair]) -> list[Pattern]:
    has_synonyms = {name for pair in seeds for name in pair}
    counts: Counter[tuple[str, str]] = Counter()
    for occurrence, name, _ in matches:
        if occurrence.is_synonym is False:
            counts[name, "negative"] += 1
        elif occurrence.pair in seeds:
            counts[name, "positive"] += 1
        elif occurrence.pair & has_synonyms:
            counts[name, "unknown"] += 1
    confidences = [
        pattern_confidence(*(counts[pattern.name, kind] for kind in ("positive", "unknown", "negative")))
        for pattern in patterns
    ]
    highest = max(confidences, default=0.0) or 1.0
    return [
        replace(pattern, confidence=round(confidence / highest, 4))
        for pattern, confidence in zip(patterns, confidences, strict=True)
    ]


def _confident_pairs(patterns: list[Pattern], matches: Matches) -> set[NamePair]:
    confidences = {pattern.name: pattern.confidence for pattern in patterns}
    best: dict[NamePair, dict[str, float]] = defaultdict(dict)
    for occurrence, name, degree in matches:
        best[occurrence.pair][name] = max(confidences[name] * degree, best[occurrence.pair].get(name, 0.0))
    return {pair for pair, scores in best.items() if noisy_or(scores.values()) > SEED_CONFIDENCE}


def _dot(vector: Vector, other: Vector) -> float:
    return sum(weight * other.get(term, 0.0) for term, weight in vector.items())
