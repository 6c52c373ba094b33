"""Finds pairs of neighbouring names in articles, and which of them the reference calls synonyms or not."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from genonym.corpora import NamePair, name_pair
from genonym.disambiguation.linker import DocumentLinker
from genonym.extractors.contexts import Vector, context_vector, find_contexts
from genonym.passage import Passage

_MIN_LINKED_PAIRS = 4
_MIN_LINKING_SHARE = 0.1


class Occurrence(NamedTuple):
    """`is_synonym` is True for a positive seed, False for a negative one, and None for any other pair."""

    pair: NamePair
    middle: tuple[str, ...]
    vector: Vector
    is_synonym: bool | None


def find_occurrences(passage: Passage, linker: DocumentLinker) -> Iterator[Occurrence]:
    for context in find_contexts(passage):
        names = passage.name(context.first), passage.name(context.second)
        is_synonym = linker.are_listed_together(*names, context.first.start)
        yield Occurrence(name_pair(*names), context.middle, context_vector(context), is_synonym)


def find_linking_terms(occurrences: Iterable[Occurrence]) -> list[str]:
    """The middle terms that stand between synonyms often enough to be worth a look: "(", "/", "known" and the like."""
    pairs: dict[tuple[str, bool | None], set[NamePair]] = defaultdict(set)
    for occurrence in occurrences:
        for term in occurrence.middle:
            pairs[term, occurrence.is_synonym].add(occurrence.pair)
    counts = {term: (len(found), len(pairs.get((term, False), ()))) for (term, label), found in pairs.items() if label}
    return sorted(
        term
        for term, (positive, negative) in counts.items()
        if positive >= _MIN_LINKED_PAIRS and positive >= _MIN_LINKING_SHARE * (positive + negative)
    )
