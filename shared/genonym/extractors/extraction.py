"""Runs the extractors over a passage and turns their matches into scored evidence."""

from collections.abc import Collection, Iterator

from genonym.combiner import PairKey
from genonym.disambiguation.linker import DocumentLinker
from genonym.extractors.abbreviations import find_abbreviations
from genonym.extractors.contexts import context_vector, find_contexts
from genonym.extractors.filters import may_be_synonyms
from genonym.extractors.matches import Match
from genonym.extractors.models import ExtractorModels
from genonym.extractors.patterns import find_patterns
from genonym.extractors.snowball import Snowball
from genonym.extractors.svm import Svm
from genonym.passage import Passage
from genonym.records import Evidence, Extractor

SCORE_FLOOR = 0.05

_WRITTEN = {Extractor.PATTERNS: find_patterns, Extractor.ABBREVIATIONS: find_abbreviations}


def written_matches(passage: Passage, extractors: Collection[Extractor]) -> Iterator[tuple[Extractor, Match]]:
    """The matches of the extractors that need no model."""
    for extractor, find in _WRITTEN.items():
        if extractor in extractors:
            yield from ((extractor, m) for m in find(passage) if may_be_synonyms(passage, m.first, m.second))


class Extraction:
    def __init__(self, models: ExtractorModels) -> None:
        self._models = models
        self._linking_terms = frozenset(models.linking_terms)
        self._learned: dict[Extractor, Snowball | Svm] = {
            Extractor.SNOWBALL: Snowball(models.snowball),
            Extractor.SVM: Svm(models.svm),
        }

    def matches(self, passage: Passage, extractors: Collection[Extractor]) -> Iterator[tuple[Extractor, Match]]:
        """What each extractor finds, with its raw score."""
        yield from written_matches(passage, extractors)
        learned = {extractor: model for extractor, model in self._learned.items() if extractor in extractors}
        for context in find_contexts(passage, self._linking_terms) if learned else ():
            vector = context_vector(context)
            for extractor, model in learned.items():
                if scored := model.score(vector):
                    yield extractor, Match(context.first, context.second, *scored)

    def evidence(self, passage: Passage, linker: DocumentLinker, extractors: Collection[Extractor]) -> list[Evidence]:
        """One piece for each sentence, pair, extractor and pattern."""
        best: dict[tuple[int, PairKey, Extractor, str], Evidence] = {}
        for extractor, (first, second, pattern, raw_score) in self.matches(passage, extractors):
            names = passage.name(first), passage.name(second)
            if extractor in _WRITTEN:
                score = self._models.precisions.get(pattern, 0.0)
            else:
                different = linker.are_listed_together(*names, first.start) is False
                score = self._models.calibrations[extractor].apply(raw_score, different_genes=different)
            if score < SCORE_FLOOR:
                continue
            sentence = passage.sentences.span(first.start, second.end)
            gene_id = linker.pair_gene(*names, first.start)
            found = Evidence(*names, gene_id, extractor, pattern, round(score, 4), *sentence)
            key = (found.start, PairKey.of(found), extractor, pattern)
            if key not in best or found.score > best[key].score:
                best[key] = found
        return list(best.values())
