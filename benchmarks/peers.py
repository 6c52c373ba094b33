"""The programs that Genonym is timed beside."""

from collections.abc import Callable, Sequence
from pathlib import Path

import pubmed_parser
import pyab3p
import spacy
from gilda import Grounder, Term
from gilda.ner import annotate
from gilda.process import normalize

from genonym.reference import NameKind, Reference
from genonym.reference.species import HUMAN

_STATUS = {NameKind.SYMBOL: "name", NameKind.PREVIOUS: "former_name"}


def gilda_annotator(reference: Reference) -> Callable[[str], object]:
    """With the same human names as Genonym's reference."""
    terms = [
        Term(normalize(name.text), name.text, "EGID", str(gene.id), gene.symbol, status, "ncbi", str(HUMAN))
        for gene in reference.genes()
        if gene.tax_id == HUMAN
        for name in reference.names(gene)
        for status in [_STATUS.get(name.kind, "synonym")]
    ]
    grounder = Grounder(terms)
    # Gilda would otherwise download its context models.
    grounder.gilda_disambiguators = {}
    return lambda text: annotate(text, grounder=grounder)


def spacy_tagger() -> Callable[[Sequence[str]], object]:
    """spaCy's small NER architecture, which scispaCy's small models share. It is untrained: only its speed counts."""
    nlp = spacy.blank("en")
    nlp.add_pipe("ner").add_label("GENE")
    nlp.initialize()
    return lambda texts: sum(len(doc.ents) for doc in nlp.pipe(texts))


def ab3p_finder() -> Callable[[str], object]:
    find = pyab3p.Ab3p().get_abbrs
    # At a run of spaces it would print the whole text.
    return lambda text: find(" ".join(text.split()))


def count_with_pubmed_parser(path: Path) -> int:
    return sum(1 for _ in pubmed_parser.parse_medline_xml(str(path)))
