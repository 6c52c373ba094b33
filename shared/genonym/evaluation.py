"""Scores annotations against labelled corpora."""

from collections.abc import Hashable, Iterable, Mapping, Set
from dataclasses import dataclass

from genonym.annotator import Annotation
from genonym.corpora import NamePair, name_pair
from genonym.readers.pubtator import LabelledDocument
from genonym.records import MentionType

Judged = Iterable[tuple[LabelledDocument, Annotation]]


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
    judged: Judged, labels: Mapping[str, Mapping[NamePair, bool]], *, complete: bool, min_score: float
) -> Scores:
    """Each document's set of pairs, scored on that document alone. Unless `complete`, only labelled pairs count."""
    scores = Scores()
    for entry, annotation in judged:
        listed = labels.get(entry.document.id, {})
        predicted = {name_pair(pair.name_a, pair.name_b) for pair in annotation.pairs if pair.score >= min_score}
        gold = {pair for pair, is_right in listed.items() if is_right}
        scores = scores.plus(gold, predicted if complete else predicted & listed.keys())
    return scores
