"""Finds pairs of neighbouring names in articles, and which of them the reference calls synonyms or not."""

from collections.abc import Iterator
from typing import NamedTuple

from genonym.corpora import NamePair, name_pair
from genonym.disambiguation.linker import DocumentLinker
from genonym.extractors.contexts import Vector, context_vector, find_contexts
from genonym.passage import Passage
from genonym.text.definitions import Span


class Occurrence(NamedTuple):
    """`is_synonym` is True for a positive seed, False for a negative one, and None for any other pair."""

    pair: NamePair
    vector: Vector
    is_synonym: bool | None


def find_occurrences(passage: Passage, linker: DocumentLinker) -> Iterator[Occurrence]:
    for context in find_contexts(passage):
        pair = name_pair(passage.name(context.first), passage.name(context.second))
        yield Occurrence(pair, context_vector(context), seed_label(passage, linker, context.first, context.second))


def seed_label(passage: Passage, linker: DocumentLinker, first: Span, second: Span) -> bool | None:
    return linker.are_listed_together(passage.name(first), passage.name(second), first.start)
