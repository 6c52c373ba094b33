"""Links mentions to genes by lexicon candidates, definitions in the text and literature priors."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property

from genonym.disambiguation.candidates import Candidate, Candidates
from genonym.disambiguation.species import document_species, stated_species
from genonym.passage import Passage
from genonym.records import Mention, MentionType
from genonym.reference import NameKind
from genonym.reference.species import HUMAN
from genonym.text.names import is_plural_symbol, loose_key, name_key

_SECOND_NAME_BONUS = 3.0
_MIN_SHARED_WORDS = 0.3


@dataclass(frozen=True, slots=True)
class Meaning:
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
        for mention in self._passage.mentions:
            meaning = self._meaning(mention.text, self._species_at(mention.start))
            linked.append(replace(mention, type=meaning.type, gene_id=meaning.gene_id, family=meaning.family))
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

    def _owners(self, name: str, species: int) -> set[int | str]:
        family = self._candidates.family(name)
        genes: set[int | str] = {candidate.gene.id for candidate in self._candidates.genes(name, species)}
        return genes | {family.id} if family else genes

    def _species_at(self, start: int) -> int:
        return stated_species(self._passage.text, start) or self._species

    def _meaning(self, name: str, species: int) -> Meaning:
        if (name, species) not in self._meanings:
            definition = self._definitions.get(name_key(name))
            meaning = self._defined(name, *definition, species) if definition else self._undefined(name, species)
            self._meanings[name, species] = meaning
        return self._meanings[name, species]

    def _undefined(self, name: str, species: int) -> Meaning:
        genes = self._candidates.genes(name, species)
        family = self._candidates.family(name)
        is_approved = any(candidate.kind <= NameKind.FULL_NAME for candidate in genes) and not is_plural_symbol(name)
        if not is_approved and (family or name in self._tagged_families or is_plural_symbol(name)):
            return Meaning(MentionType.FAMILY, family=family.id if family else None)
        best = max(genes, key=lambda candidate: self._score(candidate, name), default=None)
        return Meaning(MentionType.GENE, best.gene.id if best else None)

    def _defined(self, name: str, short: str, long: str, species: int) -> Meaning:
        """A definition outranks priors: the long form says what the short form means here."""
        by_short, by_long = self._candidates.genes(short, species), self._candidates.genes(long, species)
        long_meaning = self._undefined(long, species)
        shared = [a.gene.id for a in by_long if any(a.gene.id == b.gene.id for b in by_short)]
        if shared and not long_meaning.family:
            return Meaning(MentionType.GENE, shared[0])
        if long_meaning.gene_id or long_meaning.family:
            return replace(long_meaning, listed=name_key(name) == name_key(long))
        short_meaning = self._undefined(short, species)
        if short_meaning.type is MentionType.FAMILY:
            return short_meaning
        fitting = [(self._fit(candidate, long), candidate.score, candidate.gene.id) for candidate in by_short]
        fit, _, gene_id = max(fitting, default=(0.0, 0.0, 0))
        if fit < _MIN_SHARED_WORDS:
            return Meaning(MentionType.GENE)
        return Meaning(MentionType.GENE, gene_id, listed=name_key(name) == name_key(short))

    def _fit(self, candidate: Candidate, long_form: str) -> float:
        """The share of an unlisted long form's words that the gene's names have.

        An approved symbol of four letters or more is seldom anything else, so it fits at least barely.
        """
        words = [word for word in loose_key(long_form).split() if len(word) > 2]
        share = sum(word in self._candidates.words(candidate.gene) for word in words) / max(len(words), 1)
        is_distinct = candidate.kind is NameKind.SYMBOL and len(candidate.gene.symbol) > 3
        return max(share, _MIN_SHARED_WORDS) if is_distinct and long_form in self._tagged else share

    def _score(self, candidate: Candidate, name: str) -> float:
        other_names = self._names_by_gene.get(candidate.gene.id, set()) - {name_key(name)}
        return candidate.score + _SECOND_NAME_BONUS * bool(other_names)

    @cached_property
    def _species(self) -> int:
        return document_species(self._passage.document)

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
