"""AZuRE's Table 2: each gene's model on articles that use an ambiguous symbol of it, marked up with what it means."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from genonym.annotator import Annotation
from genonym.errors import InputError
from genonym.evaluation import Scores
from genonym.passage import Passage
from genonym.readers.rows import column_key, file_rows
from genonym.reference import Gene
from genonym.stages import Stages

_COLUMNS = ("docid", "symbol", "geneids")


class MarkedUse(NamedTuple):
    """Any of the `gene_ids` is right; without any, the symbol is no gene there."""

    annotation: Annotation
    symbol: str
    gene_ids: frozenset[int]

    @property
    def linked(self) -> list[int]:
        return [m.gene_id for m in self.annotation.mentions if m.text == self.symbol and m.gene_id]


class TableRow(NamedTuple):
    """The paper's columns, for the gate and the gene's model at its threshold; then the whole ranker's F-measure."""

    gene_id: int
    gene: str
    symbol: str
    training_g: int
    training_og: int
    validation_g: int
    validation_other: int
    tp: int
    fp: int
    fn: int
    tn: int
    precision: float
    recall: float
    f_measure: float
    leave_one_out_f_measure: float
    ranker_f_measure: float


def read_marked_uses(path: Path, annotations: Iterable[Annotation]) -> list[MarkedUse]:
    by_id = {annotation.document.id: annotation for annotation in annotations}
    rows = file_rows(path)
    keys = next((keys for _, cells in rows if set(_COLUMNS) <= set(keys := list(map(column_key, cells)))), None)
    if not keys:
        raise InputError(f"{path}: no line names the columns doc_id, symbol and gene_ids")
    uses = []
    for number, cells in rows:
        doc_id, symbol, gene_ids = map(defaultdict(str, zip(keys, cells, strict=False)).__getitem__, _COLUMNS)
        if doc_id not in by_id or not f"0{gene_ids}".replace(",", "").isdecimal():
            raise InputError(f"{path}: line {number}: the corpus lacks this document, or a Gene ID is no number")
        uses.append(MarkedUse(by_id[doc_id], symbol, frozenset(map(int, filter(None, gene_ids.split(","))))))
    return uses


def score_senses(uses: Sequence[MarkedUse]) -> tuple[Scores, float]:
    """A symbol's verdict is the gene that it is given most often. Also the share of non-genes that get none."""
    verdicts = [(use, max(use.linked, key=use.linked.count)) for use in uses if use.linked]
    hits, others = sum(gene_id in use.gene_ids for use, gene_id in verdicts), [use for use in uses if not use.gene_ids]
    rejected = sum(not use.linked for use in others) / max(len(others), 1)
    return Scores(hits, len(uses) - len(others), len(verdicts)), rejected


def table_2(stages: Stages, uses: Sequence[MarkedUse]) -> Iterator[TableRow]:
    by_symbol = defaultdict(list)
    for use in uses:
        by_symbol[use.symbol].append(use)
    for symbol, found in sorted(by_symbol.items()):
        for concept in sorted(_concepts(stages, chain.from_iterable(use.gene_ids for use in found))):
            if concept.id in stages.gene_models.rows:
                yield _validate(stages, symbol, concept, found)


def _validate(stages: Stages, symbol: str, concept: Gene, uses: Sequence[MarkedUse]) -> TableRow:
    models = stages.gene_models
    row = models.rows[concept.id]
    quality = models.quality(row)
    passages = [Passage(use.annotation.document, ()) for use in uses]
    gold = {number for number, use in enumerate(uses) if concept in _concepts(stages, use.gene_ids)}
    accepted = {
        number
        for number, passage in enumerate(passages)
        if stages.gate.passes(passage)
        and models.score(row, models.vocabulary.topic(passage.distinct_words)) > quality.threshold
    }
    ranked = {number for number, use in enumerate(uses) if concept in _concepts(stages, use.linked)}
    scores = Scores().plus(gold, accepted)
    counts = scores.hits, len(accepted - gold), len(gold - accepted), len(uses) - len(gold | accepted)
    shares = (scores.precision, scores.recall, scores.f1, quality.f_measure, Scores().plus(gold, ranked).f1)
    sizes = quality.positives, quality.negatives, len(gold), len(uses) - len(gold)
    return TableRow._make((concept.id, concept.symbol, symbol, *sizes, *counts, *(round(share, 2) for share in shares)))


def _concepts(stages: Stages, gene_ids: Iterable[int]) -> set[Gene]:
    return set(map(stages.candidates.concepts.of, filter(None, map(stages.reference.gene, gene_ids))))
