"""Trains all extractors: Snowball and the SVM from seeds, then every score against a labelled corpus."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from genonym.corpora import NamePair, name_pair
from genonym.errors import InputError
from genonym.extractors.extraction import Extraction, written_matches
from genonym.extractors.matches import Match
from genonym.extractors.models import ExtractorModels
from genonym.passage import Passage
from genonym.progress import Report, no_report
from genonym.records import Document, Extractor
from genonym.stages import Stages
from genonym.training.calibration import LEARNED, JudgedPair, calibrate
from genonym.training.seeds import Occurrence, find_occurrences, seed_label
from genonym.training.snowball import learn_snowball
from genonym.training.svm import learn_svm

PairLabels = Mapping[str, Mapping[NamePair, bool]]

MAX_OCCURRENCES = 300_000


def train_extractors(
    stages: Stages,
    texts: Sequence[Document],
    corpus: Sequence[Document],
    labels: PairLabels,
    *,
    seed: int = 0,
    report: Report = no_report,
) -> ExtractorModels:
    held_out = {document.id for document in corpus}
    if held_out.isdisjoint(labels):
        raise InputError("no labelled pair has the ID of a document in the corpus")
    occurrences: list[Occurrence] = []
    verdicts: dict[str, list[bool]] = defaultdict(list)
    for passage in _linked(stages, [text for text in texts if text.id not in held_out], "Finding seeds", report):
        linker = stages.linker(passage)
        if len(occurrences) < MAX_OCCURRENCES:
            occurrences += find_occurrences(passage, linker)
        # Cues are too rare for the corpus alone to measure, so the reference's verdicts count as well.
        for _, match in written_matches(passage, [Extractor.PATTERNS]):
            if (verdict := seed_label(passage, linker, match.first, match.second)) is not None:
                verdicts[match.pattern].append(verdict)

    labelled = list(_linked(stages, corpus, "Reading the corpus", report))
    for passage in labelled:
        for _, match in written_matches(passage, tuple(Extractor)):
            verdicts[match.pattern].append(labels.get(passage.document.id, {}).get(_pair(passage, match), False))
    # One imagined hit and one miss keep a rare pattern from claiming certainty.
    precisions = {name: round((sum(found) + 1) / (len(found) + 2), 3) for name, found in sorted(verdicts.items())}

    report("Learning", 0.0)
    svm = learn_svm(occurrences, seed)
    report("Learning", 0.3)
    models = ExtractorModels(learn_snowball(occurrences), svm, precisions, calibrations={})
    report("Learning", 1.0)
    extraction = Extraction(models)
    judged = [pair for passage in labelled for pair in _judge(passage, stages, extraction, precisions, labels)]
    return replace(models, calibrations=calibrate(judged))


def _linked(stages: Stages, documents: Sequence[Document], step: str, report: Report) -> Iterator[Passage]:
    for number, document in enumerate(documents, start=1):
        yield stages.disambiguate(stages.tag(document))
        report(step, number / len(documents))


def _judge(
    passage: Passage, stages: Stages, extraction: Extraction, precisions: Mapping[str, float], labels: PairLabels
) -> list[JudgedPair]:
    linker = stages.linker(passage)
    judged: dict[NamePair, JudgedPair] = {}
    for extractor, match in extraction.matches(passage, tuple(Extractor)):
        pair = _pair(passage, match)
        different = seed_label(passage, linker, match.first, match.second) is False
        scores = judged.setdefault(
            pair, JudgedPair(labels.get(passage.document.id, {}).get(pair, False), different)
        ).scores
        score = match.score if extractor in LEARNED else precisions[match.pattern]
        scores[extractor] = max(score, scores.get(extractor, 0.0))
    return list(judged.values())


def _pair(passage: Passage, match: Match) -> NamePair:
    return name_pair(passage.name(match.first), passage.name(match.second))
