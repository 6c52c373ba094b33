"""The Python interface: texts in, mentions, genes and pairs out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from genonym.bundle import Bundle
from genonym.errors import InputError
from genonym.pairs import Pair, pairs_in_document
from genonym.readers.limits import find_fault
from genonym.records import Document, Evidence, Mention, Result
from genonym.reference import Gene, Reference
from genonym.stages import Stages
from genonym.status import StatusJudge


@dataclass(frozen=True, slots=True)
class Annotation:
    """What one text says. `genes` are the linked genes in order of first mention; `pairs` come best first."""

    document: Document
    mentions: list[Mention]
    genes: list[Gene]
    pairs: list[Pair]
    evidence: list[Evidence]


class Annotator:
    def __init__(self, bundle: Bundle) -> None:
        self.stages = Stages(bundle)
        self.judge = StatusJudge(self.stages.reference)

    @property
    def reference(self) -> Reference:
        return self.stages.reference

    def annotate(self, text: str | Document) -> Annotation:
        if not isinstance(text, str | Document):
            raise TypeError(f"expected a str or a Document, not {type(text).__name__}")
        document = Document("text", text) if isinstance(text, str) else text
        if fault := find_fault(document):
            raise InputError(fault)
        return describe(document, self.stages.process([document])[0], self.judge)

    def annotate_many(self, texts: Iterable[str | Document]) -> Iterator[Annotation]:
        """Annotate lazily and in order."""
        if isinstance(texts, str):
            raise TypeError("annotate_many takes several texts; use annotate for one")
        return map(self.annotate, texts)


def describe(document: Document, result: Result, judge: StatusJudge) -> Annotation:
    gene_ids = dict.fromkeys(gene_id for mention in result.mentions for gene_id in mention.gene_ids)
    genes = list(filter(None, map(judge.reference.gene, gene_ids)))
    return Annotation(document, result.mentions, genes, pairs_in_document(result.evidence, judge), result.evidence)
