"""The stage functions that every runner calls: tag, disambiguate, extract."""

from collections.abc import Callable, Collection, Sequence
from copy import copy
from functools import cached_property, partial
from pathlib import Path
from typing import TypeVar

from genonym.bundle import Bundle
from genonym.curation import OwnNames
from genonym.disambiguation.candidates import Candidates
from genonym.disambiguation.gene_models import GeneModels
from genonym.disambiguation.linker import Linker
from genonym.disambiguation.pair_linker import PairLinker
from genonym.disambiguation.ranker import LinkerModels
from genonym.errors import BundleError
from genonym.extractors.extraction import Extraction
from genonym.extractors.models import ExtractorModels
from genonym.extractors.patterns import find_patterns
from genonym.home import EXTRACTORS, GATE, GENE_MODELS, LINKER, OWN_NAMES, TAGGER
from genonym.passage import Passage
from genonym.records import Document, Evidence, Extractor, Failure, Result
from genonym.tagging.gate import Gate
from genonym.tagging.overlooked import OverlookedNames
from genonym.tagging.tagger import Tagger

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


class Stages:
    """A stage's result depends on the document and the bundle alone. Each model loads when first used or prepared."""

    def __init__(self, bundle: Bundle) -> None:
        self._bundle = bundle
        self.reference = bundle.open_reference()

    def with_own_names(self, own: OwnNames) -> "Stages":
        """The same models, which need not load again, with other names added and blocked."""
        stages = copy(self)
        for name in ("candidates", "linker", "pair_linker", "_overlooked"):
            vars(stages).pop(name, None)
        stages.own_names = own
        return stages

    def prepare_to_tag(self) -> None:
        _ = self.gate, self._tagger, self._overlooked

    def prepare_to_disambiguate(self) -> None:
        _ = self.linker

    def prepare_to_extract(self) -> None:
        _ = self._extraction, self.pair_linker

    def tag(self, documents: Sequence[Document], *, gated: bool = True) -> list[Passage]:
        passages = [Passage(document, ()) for document in documents]
        passed = [number for number, passage in enumerate(passages) if not gated or self.gate.passes(passage)]
        for number, mentions in zip(passed, self._tagger.tag([documents[n].text for n in passed]), strict=True):
            passages[number] = self._overlooked.add_to(passages[number].with_mentions(mentions))
        return passages

    def disambiguate(self, passage: Passage) -> Passage:
        return passage.with_mentions(self.linker.link(passage))

    def extract(self, passage: Passage, extractors: Collection[Extractor] = tuple(Extractor)) -> list[Evidence]:
        if passage.document.retracted:
            return []
        return self._extraction.evidence(passage, self.pair_linker, extractors)

    @staticmethod
    def is_barren(passage: Passage) -> bool:
        """Whether a tagged passage can yield nothing more: without mentions, only a written pattern can match."""
        return not passage.mentions and not any(find_patterns(passage))

    def process(self, documents: Sequence[Document], *, with_pairs: bool = True) -> list[Result]:
        passages = list(map(self.disambiguate, self.tag(documents)))
        return [Result(list(passage.mentions), self.extract(passage) if with_pairs else []) for passage in passages]

    def process_batch(self, documents: Sequence[Document], with_pairs: bool) -> list[Result | Failure]:
        return isolating_failures(partial(self.process, with_pairs=with_pairs), documents)

    @cached_property
    def gate(self) -> Gate:
        return self._bundle.open(GATE, Gate.from_json)

    @cached_property
    def gene_models(self) -> GeneModels:
        return self._bundle.open(GENE_MODELS, GeneModels.from_bytes)

    @cached_property
    def own_names(self) -> OwnNames:
        return self._bundle.open(OWN_NAMES, OwnNames.from_json)

    @cached_property
    def candidates(self) -> Candidates:
        return self.linker.candidates

    @cached_property
    def linker(self) -> Linker:
        return Linker(
            self.reference, self.own_names, self.gene_models, self._bundle.open(LINKER, LinkerModels.from_json)
        )

    @cached_property
    def pair_linker(self) -> PairLinker:
        return PairLinker(self.reference, self.candidates)

    @cached_property
    def _overlooked(self) -> OverlookedNames:
        return OverlookedNames(self.gene_models.doubtful_symbols, [name for name, _ in self.own_names.added])

    @cached_property
    def _tagger(self) -> Tagger:
        return self._bundle.open(TAGGER, lambda model: Tagger(model, self.reference))

    @cached_property
    def _extraction(self) -> Extraction:
        return Extraction(self._bundle.open(EXTRACTORS, ExtractorModels.from_json))


def load_checked(home: Path | None) -> Bundle:
    """The home folder's bundle, tried out first: a damaged one in the store would fail every worker's batches."""
    bundle = Bundle.load(home)
    Stages(bundle).process([Document("", "TP53")])
    return bundle


def isolating_failures(
    stage: Callable[[Sequence[Item]], Sequence[Outcome]], items: Sequence[Item]
) -> list[Outcome | Failure]:
    """Whatever one document provokes, its batch goes on: a batch that fails is tried again item by item."""
    try:
        return list(stage(items))
    except BundleError:
        raise
    except Exception as error:
        if len(items) == 1:
            return [Failure(f"{type(error).__name__}: {error}")]
    return [outcome for item in items for outcome in isolating_failures(stage, [item])]
