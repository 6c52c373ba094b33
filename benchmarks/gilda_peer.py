"""Gilda with the same human names as Genonym's reference."""

from collections.abc import Callable

from gilda import Grounder, Term
from gilda.ner import annotate
from gilda.process import normalize

from genonym.reference import NameKind, Reference
from genonym.reference.species import HUMAN

_STATUS = {NameKind.SYMBOL: "name", NameKind.PREVIOUS: "former_name"}


def gilda_annotator(reference: Reference) -> Callable[[str], object]:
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
