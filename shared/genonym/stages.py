"""The stage functions that every runner calls: tag, disambiguate, extract."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from genonym.bundle import Bundle
from genonym.disambiguation.candidates import Candidates
from genonym.disambiguation.linker import DocumentLinker
from genonym.errors import BundleError
from genonym.extractors.extraction import Extraction
from genonym.extractors.models import ExtractorModels
from genonym.extractors.patterns import find_patterns
from genonym.home import EXTRACTORS, TAGGER
from genonym.passage import Passage
from genonym.records import Document, Evidence, Extractor, Failure, Result
from genonym.tagging.tagger import Tagger

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


class Stages:
    """A stage's result depends on the document and the bundle alone. Each model loads when first used."""

    def __init__(self, bundle: Bundle) -> None:
        self._bundle = bundle
        self.reference = bundle.open_reference()
        self._candidates = Candidates(self.reference)

    def tag(self, documents: Sequence[Document]) -> list[Passage]:
        return list(map(Passage, documents, self._tagger.tag([document.text for document in documents])))

    def disambiguate(self, passage: Passage) -> Passage:
        return passage.relinked(self.linker(passage).link_mentions())

    def extract(self, passage: Passage, extractors: Collection[Extractor] = tuple(Extractor)) -> list[Evidence]:
        if passage.document.retracted:
            return []
        return self._extraction.evidence(passage, self.linker(passage), extractors)

    @staticmethod
    def is_barren(passage: Passage) -> bool:
        """Whether a tagged passage can yield nothing more: without mentions, only a written pattern can match."""
        return not passage.mentions and not any(find_patterns(passage))

    def linker(self, passage: Passage) -> DocumentLinker:
        return DocumentLinker(passage, self._candidates)

    def process(self, documents: Sequence[Document]) -> list[Result]:
        passages = list(map(self.disambiguate, self.tag(documents)))
        return [Result(list(passage.mentions), self.extract(passage)) for passage in passages]

    def process_batch(self, documents: Sequence[Document]) -> list[Result | Failure]:
        return isolating_failures(self.process, documents)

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
