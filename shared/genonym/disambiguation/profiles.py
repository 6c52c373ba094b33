"""What the ranker is told of a name that is the same in every document, worked out once."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from math import log1p
from typing import NamedTuple

from genonym.disambiguation.candidates import Candidate, Candidates, Way
from genonym.disambiguation.concepts import LENDERS
from genonym.disambiguation.gene_models import NO_GENE, GeneModels
from genonym.disambiguation.ranker import Row, as_row
from genonym.reference import Gene, NameKind, Reference
from genonym.reference.species import HUMAN
from genonym.text.names import is_plural_symbol, loose_key, name_key

_KIND_GROUPS = ((NameKind.SYMBOL,), (NameKind.FULL_NAME, NameKind.ADDED), (NameKind.PREVIOUS,), (NameKind.DESIGNATION,))
_WAY_ROWS = {way: as_row(*(way is other for other in Way)) for way in Way}
_KIND_ROWS = {kind: as_row(*(kind in group for group in _KIND_GROUPS)) for kind in NameKind}
NO_LISTING = as_row(0) * (len(Way) + len(_KIND_GROUPS) + 10)
NO_PROFILE = as_row(0) * 12

_MIN_DEFINITIONS = 3
_LONGEST_DOUBTFUL = 6


class Listing(NamedTuple):
    """One gene that a name may mean. `model` is the row of its model, and `is_sure` says the name is telling."""

    candidate: Candidate
    row: Row
    gene_row: Row
    model: int | None
    threshold: float
    is_sure: bool


class Profile(NamedTuple):
    """`listings` are by the concept's ID. A name that is not `doubtful` needs no context."""

    row: Row
    listings: dict[int, Listing]
    other_senses: list[int]
    is_doubtful: bool


class NameProfiles:
    """`labelled` has what annotators give to normalised names."""

    def __init__(
        self,
        reference: Reference,
        candidates: Candidates,
        models: GeneModels,
        labelled: Mapping[str, Mapping[int, int]],
    ) -> None:
        self.candidates, self.models, self._labelled = candidates, models, labelled
        self.of = lru_cache(maxsize=12_000)(self._profile)
        self.word_fit = lru_cache(maxsize=1 << 12)(reference.word_fit)
        self.is_homonym = lru_cache(maxsize=1 << 12)(self._is_homonym)
        self.is_other_sense = lru_cache(maxsize=1 << 12)(self._is_other_sense)
        self._known = lru_cache(maxsize=1 << 12)(self._know_gene)

    def _is_homonym(self, symbol: str) -> bool:
        """Whether it is a gene's listed name that articles define as a gene, yet mostly as something else."""
        senses = self.models.senses(symbol)
        as_gene = sum(sense.articles for sense in senses if sense.gene_id != NO_GENE)
        as_other = sum(sense.articles for sense in senses) - as_gene
        return _MIN_DEFINITIONS <= as_gene < as_other and bool(self.candidates.listed(symbol))

    def _is_other_sense(self, symbol: str, long_form: str) -> bool:
        return not self.candidates.listed(long_form) and any(
            gene_id == NO_GENE and articles >= _MIN_DEFINITIONS and loose_key(known) == loose_key(long_form)
            for known, gene_id, articles, _ in self.models.senses(symbol)
        )

    def _profile(self, name: str) -> Profile:
        key, found, senses = name_key(name), self.candidates.widely(name), self.models.senses(name)
        if not found:
            return Profile(_name_row(name, key, 0, has_lender=False) + as_row(0, 0, 0, 0), {}, [], True)
        labelled, defined = self._labelled.get(key, {}), Counter[int]()
        for gene_id, articles in (*(sense[1:3] for sense in senses), *self.models.long_forms.get(key, ())):
            defined[gene_id] += articles
        all_labelled, all_defined = sum(labelled.values()) + 1, sum(defined.values()) + 1
        has_lender = any(candidate.way <= Way.WORD_ORDER and candidate.species & LENDERS for candidate in found)
        row = _name_row(name, key, len(found), has_lender=has_lender) + as_row(
            *(log1p(all_labelled - 1), labelled.get(NO_GENE, 0) / all_labelled),
            *(log1p(all_defined - 1), defined[NO_GENE] / all_defined),
        )
        listings = {}
        for candidate in found:
            concept, _, listed, way, species, prior, coverage = candidate
            rival = prior - 6 if len(found) == 1 else found[candidate is found[0]].prior
            listing_row = _WAY_ROWS[way] + _KIND_ROWS[listed.kind] + as_row(
                True, listed.text == name, HUMAN in species, coverage[0], coverage[1],
                prior / 4, max(-6, min(prior - rival, 6)) / 3,
                labelled.get(concept.id, 0) / all_labelled, defined[concept.id] / all_defined,
                way <= Way.LEARNED or _numbers(name) == _numbers(listed.text),
            )  # fmt: skip
            is_sure = way <= Way.REWRITTEN and (listed.kind <= NameKind.FULL_NAME or " " in listed.text)
            listings[concept.id] = Listing(candidate, listing_row, *self._known(concept), is_sure)
        is_plain = len(found) == 1 and found[0].way <= Way.WORD_ORDER and not defined[NO_GENE] and len(key) > 3
        is_telling = len(key) > _LONGEST_DOUBTFUL or found[0].listed.kind is NameKind.SYMBOL
        return Profile(row, listings, [s.model for s in senses if s.model >= 0], not (is_plain and is_telling))

    def _know_gene(self, concept: Gene) -> tuple[Row, int | None, float]:
        row = self.models.rows.get(concept.id)
        positives, _, _, threshold = (0, 0, 0.0, 0.0) if row is None else self.models.quality(row)
        return as_row(log1p(concept.articles) / 3, log1p(positives) / 2, concept.tax_id == HUMAN), row, threshold


def _name_row(name: str, key: str, candidates: int, *, has_lender: bool) -> Row:
    is_plural = is_plural_symbol(name) or (name.endswith("s") and name[-4:].islower())
    return as_row(
        log1p(len(key)), log1p(name.count(" ")), key[-1:].isdigit(), name.islower(),
        is_plural, log1p(candidates), has_lender, name.isupper() and name.isalpha(),
    )  # fmt: skip


def _numbers(name: str) -> list[str]:
    return sorted(word for word in loose_key(name).split() if word.isdigit() or len(word) == 1)
