"""Yu and Agichtein's experiment, with the reference in the place of SWISS-PROT and of the experts."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, groupby, islice

from genonym.combiner import combine
from genonym.corpora import NamePair, name_pair
from genonym.disambiguation.pair_linker import PairLinker
from genonym.errors import InputError
from genonym.evaluation import Scores
from genonym.extractors.extraction import SCORE_FLOOR, Extraction
from genonym.extractors.models import ExtractorModels, Profile
from genonym.passage import Passage
from genonym.progress import Report, reporting
from genonym.records import Extractor, Mention
from genonym.stages import Stages
from genonym.text.names import name_key
from genonym.training.extractors import learn_as_the_paper
from genonym.training.seeds import Seeds
from genonym.training.similarity import find_similar_names

THRESHOLDS = tuple(step / 20 for step in range(21))
COMBINED, SIMILARITY = "Combined", "Similarity"
SYSTEMS = {
    Extractor.SNOWBALL: "Snowball",
    Extractor.SVM: "SVM",
    Extractor.PATTERNS: "GPE",
    Extractor.ABBREVIATIONS: "Abbreviations",
}

_TEST_STEP = 3
_MAX_NAMES_IN_SENTENCE = 30


@dataclass(frozen=True, slots=True)
class Outcome:
    """`verdicts` are the reference's, for the pairs of test genes; `gold` are the synonyms that share a sentence."""

    scores: dict[str, dict[NamePair, float]]
    verdicts: dict[NamePair, bool]
    gold: set[NamePair]

    def judged(self, system: str) -> list[tuple[float, bool]]:
        return [(score, self.verdicts[pair]) for pair, score in self.scores[system].items() if pair in self.verdicts]

    def at(self, system: str, threshold: float) -> tuple[float, float, float]:
        """Precision, recall, and the estimated number of real synonyms among all pairs that score this much."""
        kept = {pair for pair, score in self.scores[system].items() if score >= threshold}
        judged = kept & self.verdicts.keys()
        precision = Scores(sum(map(self.verdicts.__getitem__, judged)), predicted=len(judged)).precision
        return precision, Scores().plus(self.gold, kept).recall, precision * len(kept)

    def summary(self, system: str, threshold: float) -> dict[str, float]:
        precision, recall, _ = self.at(system, threshold)
        curve = [self.at(system, step)[:2] for step in THRESHOLDS]
        best_f1 = max(2 * p * r / (p + r or 1) for p, r in curve)
        shares = {"precision": precision, "recall": recall, "highest_recall": curve[0][1], "best_f1": best_f1}
        return {
            "threshold": threshold,
            **{name: round(share, 4) for name, share in shares.items()},
            "gold": len(self.gold),
        }


def run_experiment(
    stages: Stages, passages: Sequence[Passage], shipped: ExtractorModels, profile: Profile, report: Report
) -> Outcome:
    """The paper's systems are learned anew, and the third of the genes that is tested gives them no seeds.

    The default ones are tested as they are, on all genes, so the articles must be new to them.
    """
    step = _TEST_STEP if profile is Profile.PAPER else 1
    seeds = Seeds(is_kept_apart=lambda concept: zlib.crc32(concept.symbol.encode()) % step == 0)
    extraction = Extraction(
        learn_as_the_paper(stages, passages, seeds, report) if profile is Profile.PAPER else shipped
    )
    judge = _TestJudge(seeds, stages.pair_linker)
    findings: dict[NamePair, list[tuple[Extractor, str, float]]] = defaultdict(list)
    gold = set()
    for passage in reporting(passages, "Extracting", report):
        gold |= {name_pair(a.text, b.text) for a, b in _in_one_sentence(passage) if judge.note(a.text, b.text)}
        # The reference is the judge here, so it must not help with the scores.
        for extractor, match in extraction.scored_matches(passage, None, tuple(Extractor)):
            if match.score >= SCORE_FLOOR:
                names = passage.name(match.first), passage.name(match.second)
                judge.note(*names)
                findings[name_pair(*names)].append((extractor, match.pattern, match.score))
    if not gold:
        raise InputError("no sentence in the articles holds two names that the reference lists for one test gene")
    scores = {SIMILARITY: {}, **_by_system(findings)}
    for name, other, score in find_similar_names(passages):
        judge.note(name, other)
        scores[SIMILARITY][name_pair(name, other)] = score
    verdicts = {pair: verdict for pair, verdict in judge.verdicts.items() if pair not in judge.seed_pairs}
    return Outcome(scores, verdicts, gold - judge.seed_pairs)


class _TestJudge:
    def __init__(self, seeds: Seeds, linker: PairLinker) -> None:
        self._seeds, self._linker = seeds, linker
        self.verdicts: dict[NamePair, bool] = {}
        self.seed_pairs: set[NamePair] = set()

    def note(self, name_a: str, name_b: str) -> bool:
        """Record the reference's verdict, and return whether these are synonyms of a test gene."""
        pair, verdict = name_pair(name_a, name_b), self._linker.are_listed_together(name_a, name_b)
        if verdict is None or len(pair) == 1:
            return False
        if not self._seeds.names_gene_kept_apart(self._linker, (name_a, name_b)):
            self.seed_pairs.add(pair)
            return False
        # One name decides. Otherwise pairs of two genes would be drawn nearly twice as often as synonyms.
        if not self._seeds.names_gene_kept_apart(self._linker, [min(name_a, name_b, key=name_key)]):
            return False
        self.verdicts[pair] = verdict or self.verdicts.get(pair, False)
        return verdict


def _in_one_sentence(passage: Passage) -> Iterator[tuple[Mention, Mention]]:
    for _, mentions in groupby(passage.mentions, lambda mention: passage.sentences.number(mention.start)):
        yield from combinations(islice({m.text: m for m in mentions}.values(), _MAX_NAMES_IN_SENTENCE), 2)


def _by_system(findings: Mapping[NamePair, list[tuple[Extractor, str, float]]]) -> dict[str, dict[NamePair, float]]:
    combined = {pair: combine(found) for pair, found in findings.items()}
    scores = {
        system: {pair: score.by_extractor[name] for pair, score in combined.items() if name in score.by_extractor}
        for name, system in SYSTEMS.items()
    }
    found = {system: pairs for system, pairs in scores.items() if pairs}
    return found | {COMBINED: {pair: score.combined for pair, score in combined.items()}}
