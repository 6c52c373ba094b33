"""`nlp.add_pipe("genonym")`: spaCy finds this factory through the package's entry point."""

from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import filter_spans

import genonym
from genonym.records import Mention

SPANS_KEY = "genonym"


class GeneComponent:
    """Sets entities labelled `Gene` or `FamilyName`, with the NCBI Gene ID or FamPlex ID as `kb_id`."""

    def __init__(self, home: str | None) -> None:
        self._home, self._annotator = home, genonym.load(home)

    def __reduce__(self) -> tuple[Any, ...]:
        # `nlp.pipe(n_process=...)` may pickle the pipeline, and ONNX Runtime's session cannot be.
        return GeneComponent, (self._home,)

    def __call__(self, doc: Doc) -> Doc:
        """spaCy's tokens may be wider than a name, as in "IL-6-induced", and its entities cannot overlap."""
        spans = [span for mention in self._annotator.annotate(doc.text).mentions if (span := _span(doc, mention))]
        doc.spans[SPANS_KEY] = spans
        genes = filter_spans(spans)
        taken = {token for span in genes for token in range(span.start, span.end)}
        others = (entity for entity in doc.ents if taken.isdisjoint(range(entity.start, entity.end)))
        doc.ents = (*genes, *others)
        return doc


@Language.factory("genonym", default_config={"home": None}, assigns=["doc.ents", "doc.spans"])
def make_component(nlp: Language, name: str, home: str | None) -> GeneComponent:
    return GeneComponent(home)


def _span(doc: Doc, mention: Mention) -> Span | None:
    return doc.char_span(mention.start, mention.end, str(mention.type), mention.identifier, alignment_mode="expand")
