"""Seeds: pairs of names known to be synonyms or not, and the contexts in which they occur."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from genonym.corpora import NamePair, name_pair
from genonym.disambiguation.pair_linker import PairLinker
from genonym.errors import InputError
from genonym.extractors.contexts import Context
from genonym.extractors.extraction import readable_contexts
from genonym.extractors.models import Profile
from genonym.passage import Passage
from genonym.readers.lists import read_name_groups
from genonym.reference import Gene
from genonym.text.definitions import Span

_MIN_LINKED_PAIRS = 4
_MIN_LINKING_SHARE = 0.12
# These are weak alone, but so common that they would hold many pairs; the clues sort those out.
_ALWAYS_READ = {"(", "/", "or", "(,)", "(;)", "(or)"}


class Occurrence(NamedTuple):
    """`is_synonym` is True for a positive seed, False for a negative one, and None for any other pair."""

    pair: NamePair
    context: Context
    is_synonym: bool | None


@dataclass(frozen=True, slots=True)
class Seeds:
    """`given` pairs outrank the reference, which supplies the kinds of seed that `from_reference` names.

    `is_kept_apart` picks the genes whose names give no seeds, so that an evaluation can use them.
    """

    given: Mapping[NamePair, bool] = field(default_factory=dict)
    from_reference: tuple[bool, ...] = (True, False)
    is_kept_apart: Callable[[Gene], bool] | None = None

    def verdict(self, linker: PairLinker, passage: Passage, first: Span, second: Span) -> bool | None:
        names = passage.name(first), passage.name(second)
        if self.given and (verdict := self.given.get(name_pair(*names))) is not None:
            return verdict
        verdict = linker.are_listed_together(*names)
        if verdict not in self.from_reference or self.names_gene_kept_apart(linker, names):
            return None
        return verdict

    def names_gene_kept_apart(self, linker: PairLinker, names: Iterable[str]) -> bool:
        genes = (gene for name in names for gene in linker.concepts(name))
        return self.is_kept_apart is not None and any(map(self.is_kept_apart, genes))


def read_seeds(positive: Path | None, negative: Path | None) -> Seeds:
    """A file takes the reference's place for its kind of seed. All names in one row pair with each other."""
    given: dict[NamePair, bool] = {}
    for path, verdict in ((positive, True), (negative, False)):
        for names in (pair for group in (read_name_groups(path) if path else ()) for pair in combinations(group, 2)):
            if given.setdefault(name_pair(*names), verdict) != verdict:
                raise InputError(f"{path}: {names[0]} and {names[1]} are among the positive seeds too")
    return Seeds(given, tuple(verdict for path, verdict in ((positive, True), (negative, False)) if not path))


def find_occurrences(passage: Passage, linker: PairLinker, seeds: Seeds, profile: Profile) -> Iterator[Occurrence]:
    for context in readable_contexts(passage, profile, None):
        pair = name_pair(passage.name(context.first), passage.name(context.second))
        yield Occurrence(pair, context, seeds.verdict(linker, passage, context.first, context.second))


def find_linking_terms(occurrences: Iterable[Occurrence]) -> list[str]:
    """The middle terms that stand between synonyms often enough to be worth a look: "(", "/", "known" and the like."""
    pairs: dict[tuple[str, bool | None], set[NamePair]] = defaultdict(set)
    for occurrence in occurrences:
        if "GENE" not in occurrence.context.middle:
            for term in occurrence.context.middle:
                pairs[term, occurrence.is_synonym].add(occurrence.pair)
    counts = {term: (len(found), len(pairs.get((term, False), ()))) for (term, label), found in pairs.items() if label}
    telling = {
        term
        for term, (positive, negative) in counts.items()
        if positive >= _MIN_LINKED_PAIRS and positive >= _MIN_LINKING_SHARE * (positive + negative)
    }
    return sorted(telling | _ALWAYS_READ)
