"""Links mentions to genes by lexicon candidates, definitions in the text and literature priors."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from genonym.disambiguation.candidates import Candidate, Candidates
from genonym.disambiguation.species import document_species, stated_species
from genonym.passage import Passage
from genonym.records import Mention, MentionType
from genonym.reference import NameKind
from genonym.reference.species import HUMAN
from genonym.text.names import is_plural_symbol, loose_key, name_key

_SECOND_NAME_BONUS = 3.0
_DOMINANCE = 1.0
_WELL_STUDIED = 5.5
_GENERIC_WORD = re.compile(r"receptor|factor|binding|related|associated|like|cell|domain|antigen|ligand|\w+ase")


class Meaning(NamedTuple):
    """What a name means in one document. `listed` is False where it only takes its partner's gene."""

    type: MentionType
    gene_id: int | None = None
    family: str | None = None
    listed: bool = True


class DocumentLinker:
    """Resolves the names of one document. A name has one meaning there for each species."""

    def __init__(self, passage: Passage, candidates: Candidates) -> None:
        self._passage, self._candidates = passage, candidates
        self._meanings: dict[tuple[str, int], Meaning] = {}

    def link_mentions(self) -> list[Mention]:
        linked = []
        for start, end, name, _, score, *_ in self._passage.mentions:
            meaning = self._meaning(name, self._species_at(start))
            linked.append(Mention(start, end, name, meaning.type, score, meaning.gene_id, meaning.family))
        return linked

    def pair_gene(self, name_a: str, name_b: str, start: int) -> int | None:
        """The gene that the pair at `start` is about: one that has both names, or else the surer name's."""
        species = self._species_at(start)
        names = sorted((name_a, name_b), key=name_key)
        meanings = {name: self._meaning(name, species) for name in names}
        first, second = (self._candidates.genes(name, species) for name in names)
        shared = [a.gene.id for a in first if any(a.gene.id == b.gene.id for b in second)]
        linked = [meaning.gene_id for meaning in meanings.values() if meaning.gene_id]
        if any(meaning.family for meaning in meanings.values()) and not set(shared) & set(linked):
            return None
        if shared:
            return next((gene_id for gene_id in linked if gene_id in shared), shared[0])
        own = [
            candidate
            for name, meaning in meanings.items()
            for candidate in self._candidates.genes(name, species)
            if meaning.listed and candidate.gene.id == meaning.gene_id
        ]
        surest = min(own, key=lambda candidate: (candidate.kind, -candidate.score), default=None)
        return surest.gene.id if surest else next(iter(linked), None)

    def are_listed_together(self, name_a: str, name_b: str, start: int) -> bool | None:
        """Whether the reference has both names for one gene or family; None if it lacks either name."""
        for species in dict.fromkeys((self._species_at(start), HUMAN)):
            first, second = (self._owners(name, species) for name in (name_a, name_b))
            if first and second:
                return not first.isdisjoint(second)
        return None

    def listed_genes(self, name: str, start: int) -> set[int]:
        species = (self._species_at(start), HUMAN)
        return {candidate.gene.id for tax_id in species for candidate in self._candidates.genes(name, tax_id)}

    def _owners(self, name: str, species: int) -> set[int | str]:
        family = self._candidates.family(name)
        genes: set[int | str] = {candidate.gene.id for candidate in self._candidates.genes(name, species)}
        return genes | {family.id} if family else genes

    def _species_at(self, start: int) -> int:
        return stated_species(self._passage.text, start) or self._species

    def _meaning(self, name: str, species: int) -> Meaning:
        meaning = self._meanings.get((name, species))
        if meaning is None:
            definition = self._definitions and self._definitions.get(name_key(name))
            meaning = self._defined(name, *definition, species) if definition else self._undefined(name, species)
            self._meanings[name, species] = meaning
        return meaning

    def _undefined(self, name: str, species: int) -> Meaning:
        genes = self._candidates.genes(name, species)
        family = self._candidates.family(name)
        is_approved = any(gene.kind <= NameKind.FULL_NAME for gene in genes) and not is_plural_symbol(name)
        if not is_approved and (family or name in self._tagged_families or is_plural_symbol(name)):
            return Meaning(MentionType.FAMILY, family=family.id if family else None)
        best = genes[0] if len(genes) == 1 else max(genes, key=lambda gene: self._score(gene, name), default=None)
        # Two characters name too many things to be trusted for a gene that few write about.
        if best is None or (len(name_key(name)) <= 2 and not is_approved and self._score(best, name) < _WELL_STUDIED):
            return Meaning(MentionType.GENE)
        return Meaning(MentionType.GENE, best.gene.id)

    def _defined(self, name: str, short: str, long: str, species: int) -> Meaning:
        """A definition outranks priors: the long form says what the short form means here."""
        by_short, by_long = self._candidates.genes(short, species), self._candidates.genes(long, species)
        long_meaning = self._undefined(long, species)
        shared = [a.gene.id for a in by_long if any(a.gene.id == b.gene.id for b in by_short)]
        if shared and not long_meaning.family:
            return Meaning(MentionType.GENE, shared[0])
        if long_meaning.gene_id or long_meaning.family:
            return long_meaning._replace(listed=name_key(name) == name_key(long))
        short_meaning = self._undefined(short, species)
        if short_meaning.type is MentionType.FAMILY:
            return short_meaning
        if not (fitting := self._fitting_candidate(by_short, short, long)):
            return Meaning(MentionType.GENE)
        return Meaning(MentionType.GENE, fitting.gene.id, listed=name_key(name) == name_key(short))

    def _fitting_candidate(self, candidates: Sequence[Candidate], short: str, long: str) -> Candidate | None:
        """The short form's gene that an unlisted long form can describe: "chimeric antigen receptor" fits no CAR."""
        words = {word for word in loose_key(long).split() if len(word) > 2}
        telling = {word for word in words if not _GENERIC_WORD.fullmatch(word)}
        shared = {candidate: len(telling & self._candidates.words(candidate.gene)) for candidate in candidates}
        best = max(candidates, key=lambda candidate: (shared[candidate], candidate.score), default=None)
        if best is None or 2 * shared[best] >= max(len(telling), 1):
            return best
        # Otherwise the short form must speak for itself, by being distinctive or by having one dominant meaning.
        is_dominant = all(best.score - other.score >= _DOMINANCE for other in candidates if other is not best)
        if long not in self._tagged or not is_dominant:
            return None
        is_distinctive = len(name_key(short)) > 3
        is_plausible = best.score >= _WELL_STUDIED and not words.isdisjoint(self._candidates.words(best.gene))
        return best if is_distinctive or is_plausible else None

    def _score(self, candidate: Candidate, name: str) -> float:
        other_names = self._names_by_gene.get(candidate.gene.id, set()) - {name_key(name)}
        return candidate.score + _SECOND_NAME_BONUS * bool(other_names)

    @cached_property
    def _species(self) -> int:
        return document_species(self._passage)

    @cached_property
    def _tagged(self) -> set[str]:
        return {mention.text for mention in self._passage.mentions}

    @cached_property
    def _tagged_families(self) -> set[str]:
        return {mention.text for mention in self._passage.mentions if mention.type is MentionType.FAMILY}

    @cached_property
    def _names_by_gene(self) -> dict[int, set[str]]:
        names = defaultdict(set)
        for name in self._tagged:
            for candidate in self._candidates.genes(name, self._species):
                names[candidate.gene.id].add(name_key(name))
        return names

    @cached_property
    def _definitions(self) -> dict[str, tuple[str, str]]:
        """Short and long form, by the key of either; the first definition of a name stands."""
        definitions: dict[str, tuple[str, str]] = {}
        for definition in self._passage.definitions:
            forms = self._passage.name(definition.short), self._passage.name(definition.long)
            for form in forms:
                definitions.setdefault(name_key(form), forms)
        return definitions
