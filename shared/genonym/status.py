"""Says how a pair stands to the reference: known, novel, a mere variant, in conflict, or unlinked."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from genonym.records import Status
from genonym.reference import Gene, Reference
from genonym.text.names import bare_forms, loose_key, name_key


class Standing(IntEnum):
    """How one name stands to one gene."""

    LISTED = 0
    VARIANT = 1
    NEW = 2
    TAKEN = 3


_STATUS = {
    Standing.LISTED: Status.KNOWN,
    Standing.VARIANT: Status.VARIANT,
    Standing.NEW: Status.NOVEL,
    Standing.TAKEN: Status.CONFLICT,
}


class Verdict(NamedTuple):
    status: Status
    gene: Gene | None = None
    new_name: str | None = None


class _GeneNames(NamedTuple):
    spellings: frozenset[str]
    keys: frozenset[str]
    loose_keys: frozenset[str]
    words: frozenset[str]


class StatusJudge:
    def __init__(self, reference: Reference) -> None:
        self._reference = reference
        self._names = lru_cache(maxsize=1 << 12)(self._gather_names)

    def judge(self, name_a: str, name_b: str, gene_id: int | None) -> Verdict:
        gene = self._reference.gene(gene_id) if gene_id else None
        if gene is None:
            return Verdict(Status.UNLINKED)
        standings = {name: self._standing(name, gene) for name in (name_a, name_b)}
        status = _STATUS[max(standings.values())]
        new_names = [name for name, standing in standings.items() if standing is Standing.NEW]
        return Verdict(status, gene, min(new_names, key=len) if status is Status.NOVEL else None)

    def _standing(self, name: str, gene: Gene) -> Standing:
        own = self._names(gene)
        if name.casefold() in own.spellings:
            return Standing.LISTED
        forms = bare_forms(name)
        if any(name_key(form) in own.keys or loose_key(form) in own.loose_keys for form in forms):
            return Standing.VARIANT
        listings = (*self._reference.find(name), *self._reference.find_loosely(name))
        if any(not isinstance(listed.owner, Gene) or listed.owner.tax_id == gene.tax_id for listed in listings):
            return Standing.TAKEN
        # A phrase made of words that the gene's names already have is a rewording, not a discovery.
        words = loose_key(forms[-1]).split()
        is_phrase = any(len(word) > 4 for word in words)
        return Standing.VARIANT if is_phrase and own.words.issuperset(words) else Standing.NEW

    def _gather_names(self, gene: Gene) -> _GeneNames:
        """A homolog's names count as variants: authors carry them from one species to another."""
        spellings = frozenset(listed.text.casefold() for listed in self._reference.names(gene))
        texts = [listed.text for homolog in self._reference.homologs(gene) for listed in self._reference.names(homolog)]
        loose_keys = frozenset(map(loose_key, texts))
        words = frozenset(word for key in loose_keys for word in key.split())
        return _GeneNames(spellings, frozenset(map(name_key, texts)), loose_keys, words)
