"""A scored pair of names as users see it, whether it comes from one text or from the store."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from genonym.combiner import PairKey, PairScore, combine
from genonym.records import Evidence, Extractor, Status
from genonym.reference import Gene
from genonym.status import StatusJudge
from genonym.text.names import name_key


@dataclass(frozen=True, slots=True)
class Pair:
    """`scores` holds each extractor's part of `score`. `new_name` is set where the status is novel."""

    name_a: str
    name_b: str
    score: float
    status: Status
    gene_id: int | None
    documents: int
    scores: Mapping[Extractor, float]
    gene: Gene | None
    new_name: str | None
    reference_date: str


def describe_pair(
    key: PairKey, score: PairScore, spellings: Mapping[str, int], documents: int, judge: StatusJudge
) -> Pair:
    """Each name is shown in its commonest spelling; `spellings` counts those of both."""
    ranked = sorted(spellings, key=lambda name: (-spellings[name], name))
    commonest = {name_key(name): name for name in reversed(ranked)}
    name_a, name_b = commonest.get(key.key_a, key.key_a), commonest.get(key.key_b, key.key_b)
    status, gene, new_name = judge.judge(name_a, name_b, key.gene_id)
    described = (status, key.gene_id, documents, score.by_extractor, gene, new_name, judge.reference.date)
    return Pair(name_a, name_b, score.combined, *described)


def pairs_in_document(evidence: Iterable[Evidence], judge: StatusJudge) -> list[Pair]:
    """The best first."""
    grouped: dict[PairKey, list[Evidence]] = defaultdict(list)
    for found in evidence:
        grouped[PairKey.of(found)].append(found)
    pairs = []
    for key, group in grouped.items():
        score = combine((found.extractor, found.pattern, found.score) for found in group)
        spellings = Counter(name for found in group for name in (found.name_a, found.name_b))
        pairs.append(describe_pair(key, score, spellings, 1, judge))
    return sorted(pairs, key=lambda pair: -pair.score)
