"""Trains all extractors: Snowball and the SVM from seeds, then every score against pairs whose truth is known."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from genonym.corpora import NamePair, name_pair
from genonym.disambiguation.linker import DocumentLinker
from genonym.errors import InputError
from genonym.extractors.extraction import Extraction, written_matches
from genonym.extractors.matches import Match
from genonym.extractors.models import Calibration, ExtractorModels
from genonym.passage import Passage
from genonym.progress import Report, no_report
from genonym.records import Document, Extractor
from genonym.stages import Stages
from genonym.training.calibration import LEARNED, JudgedPair, calibrate
from genonym.training.seeds import Occurrence, find_linking_terms, find_occurrences
from genonym.training.snowball import learn_snowball
from genonym.training.svm import learn_svm

MAX_OCCURRENCES = 300_000
# One article in this many is kept from Snowball and the SVM, to calibrate them on.
_HELD_OUT_STEP = 8


@dataclass(frozen=True, slots=True)
class _Judge:
    """Says whether matches in one passage are right. `labels` is None where nobody has labelled the passage."""

    passage: Passage
    linker: DocumentLinker
    labels: Mapping[NamePair, bool] | None = None

    def pair(self, match: Match) -> NamePair:
        return name_pair(self.passage.name(match.first), self.passage.name(match.second))

    def listed_together(self, match: Match) -> bool | None:
        names = self.passage.name(match.first), self.passage.name(match.second)
        return self.linker.are_listed_together(*names, match.first.start)

    def verdict(self, match: Match) -> bool | None:
        """Corpora miss pairs, so the reference's "yes" counts in them too."""
        listed = self.listed_together(match)
        return listed if self.labels is None else bool(listed or self.labels.get(self.pair(match)))


class _Seeds:
    def __init__(self) -> None:
        self.occurrences: list[Occurrence] = []
        self.held_out: list[_Judge] = []
        self._seen = 0

    def add(self, judge: _Judge) -> None:
        self._seen += 1
        if self._seen % _HELD_OUT_STEP == 0:
            self.held_out.append(judge)
        elif len(self.occurrences) < MAX_OCCURRENCES:
            self.occurrences += find_occurrences(judge.passage, judge.linker)


def train_extractors(
    stages: Stages,
    texts: Sequence[Document],
    corpus: Sequence[Document],
    labels: Mapping[str, Mapping[NamePair, bool]],
    *,
    seed: int = 0,
    report: Report = no_report,
) -> ExtractorModels:
    corpus_ids = {document.id for document in corpus}
    if corpus_ids.isdisjoint(labels):
        raise InputError("no labelled pair has the ID of a document in the corpus")
    seeds = _Seeds()
    verdicts: dict[str, list[bool | None]] = defaultdict(list)
    for judge in _judges(stages, [text for text in texts if text.id not in corpus_ids], "Finding seeds", report):
        seeds.add(judge)
        # Cues are too rare for the corpus alone to measure.
        for _, match in written_matches(judge.passage, [Extractor.PATTERNS]):
            verdicts[match.pattern].append(judge.verdict(match))
    for judge in _judges(stages, corpus, "Reading the corpus", report):
        seeds.held_out.append(labelled := replace(judge, labels=labels.get(judge.passage.document.id, {})))
        for _, match in written_matches(judge.passage, tuple(Extractor)):
            verdicts[match.pattern].append(labelled.verdict(match))
    precisions = {pattern: _precision(found) for pattern, found in sorted(verdicts.items())}
    return _learn(seeds, precisions, None, seed, report)


def relearn_extractors(
    stages: Stages, passages: Sequence[Passage], old: ExtractorModels, report: Report = no_report
) -> ExtractorModels:
    """Learn Snowball and the SVM anew from linked passages. What only a labelled corpus can measure stays."""
    seeds = _Seeds()
    for number, passage in enumerate(passages, start=1):
        seeds.add(_Judge(passage, stages.linker(passage)))
        report("Finding seeds", number / len(passages))
    return _learn(seeds, old.precisions, old.calibrations, 0, report)


def _learn(
    seeds: _Seeds, precisions: dict[str, float], start: Mapping[str, Calibration] | None, seed: int, report: Report
) -> ExtractorModels:
    report("Learning", 0.0)
    linking_terms = find_linking_terms(seeds.occurrences)
    occurrences = [found for found in seeds.occurrences if not set(found.middle).isdisjoint(linking_terms)]
    svm = learn_svm(occurrences, seed)
    report("Learning", 0.3)
    models = ExtractorModels(linking_terms, learn_snowball(occurrences), svm, precisions, calibrations={})
    report("Learning", 0.9)
    extraction = Extraction(models)
    judged = [pair for judge in seeds.held_out for pair in _judged_pairs(judge, extraction, precisions)]
    return replace(models, calibrations=calibrate(judged, start))


def _judges(stages: Stages, documents: Sequence[Document], step: str, report: Report) -> Iterator[_Judge]:
    for number, document in enumerate(documents, start=1):
        passage = stages.disambiguate(stages.tag([document])[0])
        yield _Judge(passage, stages.linker(passage))
        report(step, number / len(documents))


def _precision(verdicts: list[bool | None]) -> float:
    """One imagined hit and two misses keep a rare pattern from claiming much."""
    return round((verdicts.count(True) + 1) / (verdicts.count(True) + verdicts.count(False) + 3), 3)


def _judged_pairs(judge: _Judge, extraction: Extraction, precisions: Mapping[str, float]) -> list[JudgedPair]:
    judged: dict[NamePair, JudgedPair] = {}
    for extractor, match in extraction.matches(judge.passage, tuple(Extractor)):
        if (verdict := judge.verdict(match)) is None:
            continue
        # Where the reference gives the verdict, the pair is scored as if its names were new.
        different = judge.labels is not None and judge.listed_together(match) is False
        scores = judged.setdefault(judge.pair(match), JudgedPair(verdict, different)).scores
        score = match.score if extractor in LEARNED else precisions.get(match.pattern, 0.0)
        scores[extractor] = max(score, scores.get(extractor, 0.0))
    return list(judged.values())
