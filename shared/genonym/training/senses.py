"""What a corpus's own definitions say that a gene's symbol stands for: that gene, or something else."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from genonym.disambiguation.candidates import Candidates, Way
from genonym.disambiguation.concepts import LENDERS
from genonym.disambiguation.gene_models import NO_GENE
from genonym.passage import Passage
from genonym.records import Document, Mention, MentionType
from genonym.reference import Reference
from genonym.text.definitions import find_definitions

_BRACKETED_SYMBOL = re.compile(r"(?<= \()[A-Za-z][A-Za-z\d-]{1,6}(?=[),;])")
_SAME_WORDS = 0.8
# Diseases and organelles lend their words to genes' names, so like words alone do not make a long form doubtful.
_NAMES_PROTEIN = re.compile(r"\d|ase\b|protein|receptor|factor|ligand|^\S+$")


class DefinedSymbol(NamedTuple):
    symbol: str
    long_form: str
    gene_id: int


def defined_symbols(passage: Passage, reference: Reference, candidates: Candidates) -> Iterator[DefinedSymbol]:
    """The definitions of genes' symbols whose meaning is plain."""
    symbols = [
        Mention(*symbol.span(), symbol[0], MentionType.GENE, 0.0)
        for symbol in _BRACKETED_SYMBOL.finditer(passage.text)
        if not symbol[0].islower() and any(found.way is Way.SPELLING for found in candidates.listed(symbol[0]))
    ]
    for definition in find_definitions(passage.text, symbols):
        symbol, long_form = passage.name(definition.short), passage.name(definition.long)
        if definition.short.start < definition.long.start:
            continue
        tagged = passage.mention_ending.get(definition.long.end)
        gene_id = _meaning(symbol, long_form, bool(tagged and tagged.score), reference, candidates)
        if gene_id is not None:
            yield DefinedSymbol(symbol, long_form, gene_id)


def _meaning(symbol: str, long_form: str, is_tagged: bool, reference: Reference, candidates: Candidates) -> int | None:
    """A gene of the symbol that lists the long form or has all its words; none, if it is unlike them and untagged."""
    # The fly's Glut1 is the homolog of GLUT3, so a symbol that mammals have is read as theirs.
    is_of_mammals = any(found.species & LENDERS for found in candidates.listed(symbol))
    by_symbol, by_long_form = (
        [found.concept for found in candidates.listed(name) if found.species & LENDERS or not is_of_mammals]
        for name in (symbol, long_form)
    )
    if not by_symbol or candidates.family(long_form):
        return None
    if shared := [concept for concept in by_long_form if concept in by_symbol]:
        return shared[0].id
    fits = {concept.id: reference.word_fit(long_form, concept) for concept in by_symbol}
    best = max(fits, key=fits.__getitem__)
    if is_tagged:
        is_alike = is_of_mammals and fits[best] >= _SAME_WORDS
        return best if is_alike and not by_long_form and " " in long_form else None
    is_unlisted = all(found.way > Way.PREFIX for found in candidates.listed(long_form))
    return NO_GENE if is_unlisted and (fits[best] < _SAME_WORDS or not _NAMES_PROTEIN.search(long_form)) else None


def without_definition(document: Document, defined: DefinedSymbol) -> Document:
    """The document as if its authors had taken the symbol for granted."""
    spelled_out = re.compile(rf"(?i:{re.escape(defined.long_form)})(?: \({re.escape(defined.symbol)}\))?")
    title, abstract = (spelled_out.sub(lambda _: defined.symbol, part) for part in (document.title, document.abstract))
    return replace(document, title=title, abstract=abstract)
