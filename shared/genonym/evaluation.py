"""Scores annotations against labelled corpora."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from genonym.annotator import Annotation
from genonym.corpora import NamePair, name_pair
from genonym.readers.pubtator import LabelledDocument
from genonym.records import Extractor, MentionType

Judged = Sequence[tuple[LabelledDocument, Annotation]]

_BINS = 10


class Bin(NamedTuple):
    size: int
    score: float
    share_right: float


@dataclass(frozen=True, slots=True)
class Scores:
    hits: int = 0
    gold: int = 0
    predicted: int = 0

    def plus(self, gold: Set[Hashable], predicted: Set[Hashable]) -> "Scores":
        return Scores(self.hits + len(gold & predicted), self.gold + len(gold), self.predicted + len(predicted))

    @property
    def precision(self) -> float:
        return self.hits / max(self.predicted, 1)

    @property
    def recall(self) -> float:
        return self.hits / max(self.gold, 1)

    @property
    def f1(self) -> float:
        return 2 * self.hits / max(self.gold + self.predicted, 1)


def score_mentions(judged: Judged) -> Scores:
    """Exact spans; genes and families both count."""
    scores = Scores()
    for entry, annotation in judged:
        gold = {(label.start, label.end) for label in entry.labels if label.type in tuple(MentionType)}
        scores = scores.plus(gold, {(mention.start, mention.end) for mention in annotation.mentions})
    return scores


def score_links(judged: Judged) -> Scores:
    """Each document's set of Gene IDs."""
    scores = Scores()
    for entry, annotation in judged:
        gold = {gene_id for label in entry.labels if label.type == MentionType.GENE for gene_id in label.gene_ids}
        scores = scores.plus(gold, {gene.id for gene in annotation.genes})
    return scores


def score_pairs(
    judged: Judged,
    labels: Mapping[str, Mapping[NamePair, bool]],
    *,
    complete: bool,
    min_score: float,
    extractor: Extractor | None = None,
) -> Scores:
    """Each document's set of pairs, scored on that document alone. Unless `complete`, only labelled pairs count."""
    right = sum(sum(labels.get(entry.document.id, {}).values()) for entry, _ in judged)
    found = [is_right for score, is_right in judge_pairs(judged, labels, complete, extractor) if score >= min_score]
    return Scores(sum(found), right, len(found))


def judge_pairs(
    judged: Judged, labels: Mapping[str, Mapping[NamePair, bool]], complete: bool, extractor: Extractor | None = None
) -> Iterator[tuple[float, bool]]:
    """Each pair's combined score, or one extractor's, and whether it is right."""
    for entry, annotation in judged:
        listed = labels.get(entry.document.id, {})
        scores = {
            name_pair(pair.name_a, pair.name_b): pair.scores.get(extractor, 0.0) if extractor else pair.score
            for pair in reversed(annotation.pairs)
        }
        yield from ((s, listed.get(pair, False)) for pair, s in scores.items() if s and (complete or pair in listed))


def calibration_bins(verdicts: Iterable[tuple[float, bool]]) -> list[Bin]:
    bins = defaultdict(list)
    for score, is_right in verdicts:
        bins[min(int(score * _BINS), _BINS - 1)].append((score, is_right))
    return [Bin(len(found), *map(fmean, zip(*found, strict=True))) for _, found in sorted(bins.items())]


def calibration_error(verdicts: Iterable[tuple[float, bool]]) -> float:
    """The expected calibration error: how far, on average, a score is from the share of its like that is right."""
    bins = calibration_bins(verdicts)
    return sum(b.size * abs(b.score - b.share_right) for b in bins) / max(sum(b.size for b in bins), 1)
