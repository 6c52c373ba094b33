"""The programs that Genonym is timed beside."""

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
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
    logging.getLogger("spacy").setLevel(logging.WARNING)
    nlp = spacy.blank("en")
    nlp.add_pipe("ner").add_label("GENE")
    nlp.initialize()
    return lambda texts: sum(len(doc.ents) for doc in nlp.pipe(texts))


@contextmanager
def ab3p_finder() -> Iterator[Callable[[str], object]]:
    """Its C++ prints whole texts when it loses its place in one, so standard error is shut meanwhile."""
    saved = os.dup(2)
    with Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), 2)
    try:
        yield pyab3p.Ab3p().get_abbrs
    finally:
        os.dup2(saved, 2)
        os.close(saved)


def count_with_pubmed_parser(path: Path) -> int:
    return sum(1 for _ in pubmed_parser.parse_medline_xml(str(path)))
