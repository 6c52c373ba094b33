"""Trains the extractors: Snowball and the SVM from seeds, then every score against pairs whose truth is known."""

import logging
import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from genonym.corpora import NamePair
from genonym.errors import InputError
from genonym.extractors.extraction import Extraction
from genonym.extractors.models import Calibration, ExtractorModels, Profile
from genonym.passage import Passage
from genonym.progress import Report, no_report, reporting
from genonym.stages import Stages
from genonym.training.calibration import calibrate
from genonym.training.judging import Judge
from genonym.training.seeds import Occurrence, Seeds, find_linking_terms, find_occurrences
from genonym.training.snowball import carry_vetoes, learn_snowball
from genonym.training.svm import learn_svm

MAX_OCCURRENCES = 600_000
# The paper's Figure 3.
PAPER_POSITIVE_SEEDS = 650
PAPER_NEGATIVE_SEEDS = 28

# The SVM sees one article in this many; the others calibrate it.
_SVM_STEP = 3
_MAX_RECALIBRATED = 6000
_TOO_FEW_SEEDS = "too few seeds, of synonyms and of different genes, stand side by side in the articles"
_UNCALIBRATED = Calibration({}, {})

log = logging.getLogger(__name__)

Labels = Mapping[str, Mapping[NamePair, bool]]


def train_extractors(
    stages: Stages,
    texts: Sequence[Passage],
    corpus: Sequence[Passage],
    labels: Labels,
    samples: Labels,
    *,
    seed: int = 0,
    report: Report = no_report,
) -> ExtractorModels:
    """`labels` lists all synonym pairs of the `corpus`; in the `texts`, `samples` and the reference give verdicts."""
    corpus_ids = {passage.document.id for passage in corpus}
    if corpus_ids.isdisjoint(labels):
        raise InputError("no labelled pair has the ID of a document in the corpus")
    texts = [passage for passage in texts if passage.document.id not in corpus_ids]
    models = _learn_from_seeds(stages, texts, Seeds(), seed, report)
    if models is None:
        raise InputError(_TOO_FEW_SEEDS)
    judge = Judge(stages, Extraction(models), Seeds(), seed)
    judged = [pair for passage in reporting(_unseen(texts), "Calibrating", report) for pair in judge.by_seeds(passage)]
    for passage in corpus:
        judged += judge.by_labels(passage, labels.get(passage.document.id, {}), complete=True)
    for passage in texts:
        judged += judge.definitions_by_seeds(passage)
        if sampled := samples.get(passage.document.id):
            judged += judge.by_labels(passage, sampled, complete=False)
    return replace(models, calibration=calibrate(judged))


def relearn_extractors(
    stages: Stages, passages: Sequence[Passage], old: ExtractorModels, seeds: Seeds, report: Report = no_report
) -> ExtractorModels:
    """Learn Snowball and the SVM anew. Vetoes stay, and so do the weights of clues, which need a labelled corpus."""
    models = _learn_from_seeds(stages, passages, seeds, 0, report)
    if models is None:
        if seeds.from_reference != (True, False):
            raise InputError(_TOO_FEW_SEEDS)
        log.warning("Snowball and the SVM stay as they are: %s", _TOO_FEW_SEEDS)
        return old
    models = replace(models, snowball=carry_vetoes(models.snowball, old.snowball))
    judge = Judge(stages, Extraction(models), replace(seeds, from_reference=(True, False)), 0)
    held_out = reporting(_unseen(passages)[:_MAX_RECALIBRATED], "Calibrating", report)
    judged = [pair for passage in held_out for pair in judge.by_seeds(passage)]
    return replace(models, calibration=calibrate(judged, old.calibration))


def learn_as_the_paper(
    stages: Stages, passages: Sequence[Passage], seeds: Seeds, report: Report = no_report
) -> ExtractorModels:
    """650 positive seeds drawn at random, and as negative ones the 28 pairs of different genes that meet most."""
    occurrences = _occurrences(stages, passages, seeds, Profile.PAPER, report)
    positive = list(dict.fromkeys(found.pair for found in occurrences if found.is_synonym))
    negative = Counter(found.pair for found in occurrences if found.is_synonym is False)
    kept = dict.fromkeys(random.Random(0).sample(positive, min(PAPER_POSITIVE_SEEDS, len(positive))), True)
    kept |= {pair: False for pair, _ in negative.most_common(PAPER_NEGATIVE_SEEDS)}
    occurrences = [found._replace(is_synonym=kept.get(found.pair)) for found in occurrences]
    svm = learn_svm(occurrences, 0, per_pair=None)
    return ExtractorModels(Profile.PAPER, None, learn_snowball(occurrences), svm, _UNCALIBRATED)


def _learn_from_seeds(
    stages: Stages, passages: Sequence[Passage], seeds: Seeds, seed: int, report: Report
) -> ExtractorModels | None:
    seen = _occurrences(stages, passages[::_SVM_STEP], seeds, Profile.DEFAULT, no_report)
    occurrences = seen + _occurrences(stages, _unseen(passages), seeds, Profile.DEFAULT, report)
    terms = set(find_linking_terms(occurrences))
    linked = [found for found in seen if found.context.is_linked_by(terms)]
    # In a small store, no negative seed may share a linking term with the positive ones.
    svm = learn_svm(linked, seed, per_pair=1) or learn_svm(seen, seed, per_pair=1)
    patterns = learn_snowball([found for found in occurrences if found.context.is_linked_by(terms)])
    if svm is None or not patterns:
        return None
    return ExtractorModels(Profile.DEFAULT, sorted(terms), patterns, svm, _UNCALIBRATED)


def _occurrences(
    stages: Stages, passages: Sequence[Passage], seeds: Seeds, profile: Profile, report: Report
) -> list[Occurrence]:
    occurrences: list[Occurrence] = []
    for passage in reporting(passages, "Finding seeds", report):
        if len(occurrences) < MAX_OCCURRENCES:
            occurrences += find_occurrences(passage, stages.pair_linker, seeds, profile)
    return occurrences


def _unseen(passages: Sequence[Passage]) -> list[Passage]:
    return [passage for number, passage in enumerate(passages) if number % _SVM_STEP]
