"""Says how a pair stands to the reference: known, novel, a mere variant, in conflict, or unlinked."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from genonym.records import Status
from genonym.reference import Gene, NameKind, Reference
from genonym.text.definitions import spells_out
from genonym.text.names import bare_forms, loose_key, name_key

_INNER_BRACKET = re.compile(r" \([^()]+\)")
_SHORTEST_MISSPELLED = 5
_SHORTEST_STEM = 3
_MIN_PHRASE_LIKENESS = 80
_WORDS_FOR_ONE_NEW = 4
_MICRO_RNA = re.compile(r"^mi(?:cro)?rna")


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
    symbols: frozenset[str]
    loose_keys: frozenset[str]
    words: frozenset[str]


class StatusJudge:
    def __init__(self, reference: Reference) -> None:
        self.reference = reference
        self._names = lru_cache(maxsize=1 << 12)(self._gather_names)
        self._standing = lru_cache(maxsize=1 << 16)(self._find_standing)

    def judge(self, name_a: str, name_b: str, gene_id: int | None) -> Verdict:
        gene = self.reference.gene(gene_id) if gene_id else None
        if gene is None:
            return Verdict(Status.UNLINKED)
        standings = {name: self._standing(name, gene) for name in (name_a, name_b)}
        status = _STATUS[max(standings.values())]
        new_names = [name for name, standing in standings.items() if standing is Standing.NEW]
        return Verdict(status, gene, min(new_names, key=len) if status is Status.NOVEL else None)

    def lists_both(self, key_a: str, key_b: str, gene_id: int | None) -> bool:
        """A quick look at normalised names: a pair for which this holds is known or a variant."""
        return all(any(listed.owner.id == gene_id for listed in self.reference.find(key)) for key in (key_a, key_b))

    def _find_standing(self, name: str, gene: Gene) -> Standing:
        own = self._names(gene)
        if name.casefold() in own.spellings:
            return Standing.LISTED
        forms = bare_forms(_INNER_BRACKET.sub("", name))
        if any(name_key(form) in own.keys or loose_key(form) in own.loose_keys for form in forms):
            return Standing.VARIANT
        if self._is_taken(name, gene):
            return Standing.TAKEN
        is_variant = _is_rewording(forms[-1], own) if " " in name else _is_respelling(forms[-1], own)
        return Standing.VARIANT if is_variant else Standing.NEW

    def _is_taken(self, name: str, gene: Gene) -> bool:
        """By a family, a gene of this species, or a numbered symbol of any; or it is the stem of a series: CERS."""
        for _, kind, _, owner in (*self.reference.find(name), *self.reference.find_loosely(name)):
            if not isinstance(owner, Gene) or owner.tax_id == gene.tax_id:
                return True
            if kind is NameKind.SYMBOL and name[-1].isdigit():
                return True
        return len(name) > _SHORTEST_STEM and all(self._is_symbol(f"{name}{number}", gene.tax_id) for number in (1, 2))

    def _is_symbol(self, name: str, species: int) -> bool:
        listings = self.reference.find(name)
        return any(
            kind is NameKind.SYMBOL and isinstance(of, Gene) and of.tax_id == species for _, kind, _, of in listings
        )

    def _gather_names(self, gene: Gene) -> _GeneNames:
        """A homolog's names count as variants: authors carry them from one species to another."""
        spellings = frozenset(listed.text.casefold() for listed in self.reference.names(gene))
        texts = {listed.text for homolog in self.reference.homologs(gene) for listed in self.reference.names(homolog)}
        loose_keys = frozenset(map(loose_key, texts))
        symbols = frozenset(name_key(text) for text in texts if " " not in text)
        words = frozenset(word for key in loose_keys for word in key.split())
        return _GeneNames(spellings, frozenset(map(name_key, texts)), symbols, loose_keys, words)


def _is_rewording(phrase: str, own: _GeneNames) -> bool:
    """It has hardly a word of its own, or is nearly a listed name."""
    key = loose_key(phrase)
    words = key.split()
    return (
        sum(word not in own.words for word in words) <= len(words) // _WORDS_FOR_ONE_NEW
        or bool(process.extractOne(key, own.loose_keys, scorer=fuzz.ratio, score_cutoff=_MIN_PHRASE_LIKENESS))
        or _is_respelling(phrase, own)
    )


def _is_respelling(name: str, own: _GeneNames) -> bool:
    """A listed symbol with a slip, in another order, with a part more or less, or spelled out."""
    key = _MICRO_RNA.sub("mir", name_key(name))
    return (
        any(sorted(key) == sorted(symbol) or _is_misspelling(key, symbol) for symbol in own.symbols)
        or any(len(symbol) >= _SHORTEST_STEM and (symbol in key or key in symbol) for symbol in own.symbols)
        or (len(key) > 2 * _SHORTEST_MISSPELLED and own.words.issuperset(loose_key(name).split()))
        or any(spells_out(name, symbol) for symbol in own.symbols)
    )


def _is_misspelling(key: str, symbol: str) -> bool:
    return len(key) >= _SHORTEST_MISSPELLED and OSA.distance(key, symbol, score_cutoff=1) <= 1
