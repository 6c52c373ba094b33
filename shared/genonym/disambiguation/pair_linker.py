"""Which gene a pair of names is about, and what the reference says of the two."""

from functools import lru_cache
from typing import NamedTuple

from genonym.disambiguation.candidates import Candidates
from genonym.passage import Passage
from genonym.records import Mention, MentionType
from genonym.reference import Family, Gene, Reference
from genonym.reference.species import HUMAN, MOUSE
from genonym.text.definitions import Span, abbreviates
from genonym.text.names import name_key

# A name that is new takes its partner's gene, so a doubtful link would become a false discovery.
_SURE_LINK = 0.8
_LONGEST_HOMONYM = 4
_MIN_WORD_FIT = 0.4
_MAMMALS = (HUMAN, MOUSE)


class _Meanings(NamedTuple):
    owners: tuple[Gene | Family, ...]
    species: tuple[int, ...]


class PairLinker:
    def __init__(self, reference: Reference, candidates: Candidates) -> None:
        self._reference, self._candidates = reference, candidates
        self._meanings = lru_cache(maxsize=1 << 13)(self._find_meanings)

    def pair_gene(self, passage: Passage, first: Span, second: Span) -> int | None:
        """A linked gene that the reference lists under both names, or else under the one that is most surely linked."""
        by_first, by_second = (self.concepts(passage.name(name)) for name in (first, second))
        mentions = [mention for name in (first, second) if (mention := _mention_of(passage, name))]
        links = [link for mention in mentions for link in mention.candidates if link.gene_id in mention.gene_ids]
        if by_first.isdisjoint(by_second):
            if any(mention.type is MentionType.FAMILY or mention.more_gene_ids for mention in mentions):
                return None
            links, listed = [link for link in links if link.probability >= _SURE_LINK], by_first | by_second
        else:
            listed = by_first & by_second
        for gene_id, _ in sorted(links, key=lambda link: -link.probability):
            if (gene := self._reference.gene(gene_id)) and (concept := self._candidates.concepts.of(gene)) in listed:
                known, other = (first, second) if concept in by_first else (second, first)
                is_safe = concept in by_first & by_second or self._may_lend(passage, concept, known, other)
                return gene_id if is_safe else None
        return None

    def _may_lend(self, passage: Passage, gene: Gene, known: Span, other: Span) -> bool:
        """A long form that has none of the gene's words spells out another sense of its symbol: "lac repressor"."""
        listed, unlisted = passage.name(known), passage.name(other)
        if gene.symbol.startswith("LOC") and not gene.articles:
            return False
        if len(listed) > _LONGEST_HOMONYM or (len(listed) > 2 and name_key(listed) == name_key(gene.symbol)):
            return True
        is_adjacent = max(known.start, other.start) - min(known.end, other.end) <= len(" (")
        is_long_form = abbreviates(listed, unlisted) or (is_adjacent and " " in unlisted)
        return not is_long_form or self._reference.word_fit(unlisted, gene) >= _MIN_WORD_FIT

    def are_listed_together(self, name_a: str, name_b: str) -> bool | None:
        """Whether the reference has both names for one gene or family; None unless some species lists them both."""
        first, second = self._meanings(name_a), self._meanings(name_b)
        if any(map(first.owners.__contains__, second.owners)):
            return True
        return False if any(map(first.species.__contains__, second.species)) else None

    def concepts(self, name: str) -> set[Gene]:
        return {owner for owner in self._meanings(name).owners if isinstance(owner, Gene)}

    def _find_meanings(self, name: str) -> _Meanings:
        """Those of the closest spelling. Other species count only for a name that human and mouse lack."""
        listed = self._candidates.listed(name)
        found = [candidate for candidate in listed if not candidate.species.isdisjoint(_MAMMALS)] or list(listed)
        closest = min((candidate.way for candidate in found), default=None)
        owners: set[Gene | Family] = {candidate.concept for candidate in found if candidate.way is closest}
        species = {tax_id for candidate in listed for tax_id in candidate.species}
        if family := self._candidates.family(name):
            return _Meanings((*owners, family), (*species, *_MAMMALS))
        return _Meanings(tuple(owners), tuple(species))


def _mention_of(passage: Passage, name: Span) -> Mention | None:
    return (
        passage.mention_at(name)
        or next(iter(passage.names.get(passage.name(name), ())), None)
        or _around(passage, name)
    )


def _around(passage: Passage, name: Span) -> Mention | None:
    """The mention of which the name is the end or the start."""
    ending, starting = passage.mention_ending.get(name.end), passage.mention_starting.get(name.start)
    if ending and ending.start < name.start:
        return ending
    return starting if starting and starting.end > name.end else None
