"""What a corpus's own definitions say that a gene's symbol stands for: that gene, or something else."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from genonym.disambiguation.candidates import Candidates, Way
from genonym.disambiguation.gene_models import NO_GENE
from genonym.passage import Passage
from genonym.records import Document, Mention, MentionType
from genonym.text.definitions import find_definitions

_BRACKETED_SYMBOL = re.compile(r"(?<= \()[A-Za-z][A-Za-z\d-]{1,6}(?=[),;])")


class DefinedSymbol(NamedTuple):
    symbol: str
    long_form: str
    gene_id: int


def defined_symbols(passage: Passage, candidates: Candidates) -> Iterator[DefinedSymbol]:
    """A long form is a gene if it is listed for one of the symbol's genes, and none if it is unlisted and untagged."""
    symbols = [
        Mention(*symbol.span(), symbol[0], MentionType.GENE, 0.0)
        for symbol in _BRACKETED_SYMBOL.finditer(passage.text)
        if not symbol[0].islower() and any(found.way is Way.SPELLING for found in candidates.listed(symbol[0]))
    ]
    for definition in find_definitions(passage.text, symbols):
        symbol, long_form = passage.name(definition.short), passage.name(definition.long)
        if definition.short.start < definition.long.start:
            continue
        by_symbol = {found.concept for found in candidates.listed(symbol)}
        by_long_form = [found.concept for found in candidates.listed(long_form)]
        shared = [concept for concept in by_long_form if concept in by_symbol]
        tagged = passage.mention_ending.get(definition.long.end)
        if shared and not candidates.family(long_form):
            yield DefinedSymbol(symbol, long_form, shared[0].id)
        elif not (tagged and tagged.score) and all(found.way > Way.PREFIX for found in candidates.listed(long_form)):
            yield DefinedSymbol(symbol, long_form, NO_GENE)


def without_definition(document: Document, defined: DefinedSymbol) -> Document:
    """The document as if its authors had taken the symbol for granted."""
    spelled_out = re.compile(rf"(?i:{re.escape(defined.long_form)})(?: \({re.escape(defined.symbol)}\))?")
    title, abstract = (spelled_out.sub(lambda _: defined.symbol, part) for part in (document.title, document.abstract))
    return replace(document, title=title, abstract=abstract)
