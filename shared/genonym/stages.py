"""The stage functions that every runner calls: tag, disambiguate, extract."""

from collections.abc import Collection, Iterable
from functools import cached_property

from genonym.bundle import Bundle
from genonym.disambiguation.candidates import Candidates
from genonym.disambiguation.linker import DocumentLinker
from genonym.errors import BundleError
from genonym.extractors.extraction import Extraction
from genonym.extractors.models import ExtractorModels
from genonym.home import EXTRACTORS, TAGGER
from genonym.passage import Passage
from genonym.records import Document, Evidence, Extractor, Failure, Result
from genonym.tagging.tagger import Tagger


class Stages:
    """A stage's result depends on the document and the bundle alone. Each model loads when first used."""

    def __init__(self, bundle: Bundle) -> None:
        self._bundle = bundle
        self.reference = bundle.open_reference()
        self._candidates = Candidates(self.reference)

    def tag(self, document: Document) -> Passage:
        return Passage(document, self._tagger.tag(document.text))

    def disambiguate(self, passage: Passage) -> Passage:
        return passage.relinked(self.linker(passage).link_mentions())

    def extract(self, passage: Passage, extractors: Collection[Extractor] = tuple(Extractor)) -> list[Evidence]:
        if passage.document.retracted:
            return []
        return self._extraction.evidence(passage, self.linker(passage), extractors)

    def linker(self, passage: Passage) -> DocumentLinker:
        return DocumentLinker(passage, self._candidates)

    def process(self, document: Document) -> Result:
        passage = self.disambiguate(self.tag(document))
        return Result(list(passage.mentions), self.extract(passage))

    def process_batch(self, documents: Iterable[Document]) -> list[Result | Failure]:
        outcomes: list[Result | Failure] = []
        for document in documents:
            try:
                outcomes.append(self.process(document))
            except BundleError:
                raise
            except Exception as error:  # Whatever one document provokes, its batch goes on.
                outcomes.append(Failure(f"{type(error).__name__}: {error}"))
        return outcomes

    @cached_property
    def _tagger(self) -> Tagger:
        return self._bundle.open(TAGGER, lambda model: Tagger(model, self.reference))

    @cached_property
    def _extraction(self) -> Extraction:
        return Extraction(self._bundle.open(EXTRACTORS, ExtractorModels.from_json))
