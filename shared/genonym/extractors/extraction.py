"""Runs the extractors over a passage and turns their matches into scored evidence."""

from collections.abc import Collection, Iterator, Set

from genonym.combiner import PairKey
from genonym.disambiguation.pair_linker import PairLinker
from genonym.extractors.abbreviations import find_abbreviations, short_form
from genonym.extractors.clues import Clues
from genonym.extractors.contexts import Context, Neighbours, context_vector, find_neighbours, read_context
from genonym.extractors.filters import is_in_definition, is_reagent, may_be_synonyms
from genonym.extractors.matches import Match
from genonym.extractors.models import ExtractorModels, Found, Profile, paper_part
from genonym.extractors.name_lists import coordinated_before
from genonym.extractors.patterns import find_patterns, has_cue
from genonym.extractors.phrases import is_part_of_phrase
from genonym.extractors.snowball import Snowball
from genonym.extractors.svm import Svm
from genonym.passage import Passage
from genonym.records import Evidence, Extractor
from genonym.text.definitions import Span

SCORE_FLOOR = 0.05
DIFFERENT_GENES = "listed as different genes"

_WRITTEN = {Extractor.PATTERNS: find_patterns, Extractor.ABBREVIATIONS: find_abbreviations}


def written_matches(passage: Passage, extractors: Collection[Extractor]) -> Iterator[tuple[Extractor, Match]]:
    """The matches of the extractors that need no model."""
    for extractor, find in _WRITTEN.items():
        if extractor in extractors:
            yield from ((extractor, m) for m in find(passage) if may_be_synonyms(passage, m.first, m.second))


def readable_contexts(
    passage: Passage, profile: Profile, linking_terms: Set[str] | None, linker: PairLinker | None = None
) -> Iterator[Context]:
    """What Snowball and the SVM read: in the paper, any two tagged names; else what the filters leave open.

    Given a linker, names that it has as different genes are read only where a bracket follows the first.
    """
    for neighbours in find_neighbours(passage, linking_terms):
        first, second, middle = neighbours
        names = passage.name(first), passage.name(second)
        if profile is Profile.PAPER:
            if passage.mention_at(first) and passage.mention_at(second) and names[0] != names[1]:
                yield read_context(passage, neighbours)
        elif (
            not is_in_definition(passage, first, second)
            and not (linker and middle[0] != "(" and linker.are_listed_together(*names) is False)
            and may_be_synonyms(passage, first, second)
            and not is_reagent(passage, first, second)
            and not _is_refused_by_patterns(passage, neighbours)
        ):
            yield read_context(passage, neighbours)


def clues_for(clues: Clues, extractor: Extractor, match: Match) -> tuple[str, Found]:
    """The name of the weight for the extractor or its written pattern, and the pair's clues."""
    if extractor is Extractor.ABBREVIATIONS:
        return f"{extractor}: {match.pattern}", clues.about_definition(match.first, match.second)
    if extractor is Extractor.PATTERNS:
        return f"{extractor}: {match.pattern}", clues.about(match.first, match.second, "cue")
    return extractor, clues.about(match.first, match.second)


class Extraction:
    def __init__(self, models: ExtractorModels) -> None:
        self._profile, self._calibration = models.profile, models.calibration
        self._linking_terms = None if models.linking_terms is None else frozenset(models.linking_terms)
        self._snowball = Snowball(models.snowball)
        self._svm = Svm(models.svm) if models.svm else None

    def matches(
        self, passage: Passage, extractors: Collection[Extractor], linker: PairLinker | None = None
    ) -> Iterator[tuple[Extractor, Match]]:
        """What each extractor finds, with its raw score. A vetoed pattern's contexts are closed to the SVM too."""
        yield from written_matches(passage, extractors)
        if Extractor.SNOWBALL not in extractors and Extractor.SVM not in extractors:
            return
        for context in readable_contexts(passage, self._profile, self._linking_terms, linker):
            vector = context_vector(context)
            pattern, degree = self._snowball.best_match(vector) or (None, 0.0)
            if pattern and pattern.vetoed:
                continue
            if pattern and Extractor.SNOWBALL in extractors:
                yield Extractor.SNOWBALL, Match(*context[:2], pattern.name, pattern.confidence * degree)
            if self._svm and Extractor.SVM in extractors:
                yield Extractor.SVM, Match(*context[:2], "", self._svm.decision(vector))

    def scored_matches(
        self, passage: Passage, linker: PairLinker | None, extractors: Collection[Extractor]
    ) -> Iterator[tuple[Extractor, Match]]:
        """Matches with their final scores. Without a linker, they are scored as if their names were new."""
        if self._profile is Profile.PAPER:
            end = len(paper_part(passage.text))
            for extractor, match in self.matches(passage, set(extractors) - {Extractor.ABBREVIATIONS}):
                if match.second.end <= end:
                    yield extractor, match._replace(score=_paper_score(extractor, match.score))
            return
        clues = Clues(passage)
        readings: dict[Span, Match] = {}
        for extractor, match in self.matches(passage, extractors, linker):
            own, found = clues_for(clues, extractor, match)
            names = passage.name(match.first), passage.name(match.second)
            is_different = linker and extractor not in _WRITTEN and linker.are_listed_together(*names) is False
            weight = self._calibration.weigh_clues(found) + self._calibration.weigh(
                [own, *[DIFFERENT_GENES] * bool(is_different)]
            )
            score = self._calibration.score(extractor, match.score, weight)
            if extractor is not Extractor.ABBREVIATIONS:
                yield extractor, match._replace(score=score)
            elif (short := short_form(passage, match)) not in readings or score > readings[short].score:
                readings[short] = match._replace(score=score)
        yield from ((Extractor.ABBREVIATIONS, match) for match in readings.values())

    def evidence(self, passage: Passage, linker: PairLinker, extractors: Collection[Extractor]) -> list[Evidence]:
        """One piece for each sentence, pair, extractor and pattern."""
        best: dict[tuple[int, PairKey, Extractor, str], Evidence] = {}
        for extractor, (first, second, pattern, score) in self.scored_matches(passage, linker, extractors):
            if score < SCORE_FLOOR:
                continue
            names = passage.name(first), passage.name(second)
            sentence = passage.sentences.span(first.start, second.end)
            gene_id = linker.pair_gene(passage, first, second)
            found = Evidence(*names, gene_id, extractor, pattern, round(score, 4), *sentence)
            key = (found.start, PairKey.of(found), extractor, pattern)
            if key not in best or found.score > best[key].score:
                best[key] = found
        return list(best.values())


def _is_refused_by_patterns(passage: Passage, context: Neighbours) -> bool:
    """A cue stands between the names, but it speaks of a longer phrase or of a whole list."""
    if len(context.middle) < 2 or not has_cue(passage.text[context.first.end : context.second.start]):
        return False
    return is_part_of_phrase(passage, context.first) or len(coordinated_before(passage, context.first)) > 1


def _paper_score(extractor: Extractor, raw_score: float) -> float:
    """GPE scores 1, Snowball Conf(P) · Match, and the SVM its distance on the synonyms' side, squeezed below 1."""
    return max(raw_score, 0.0) / (1 + abs(raw_score)) if extractor is Extractor.SVM else raw_score
