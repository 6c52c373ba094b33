"""Links mentions: one ranker says which gene a name means, and a second network in which species."""

import re
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from genonym.curation import OwnNames
from genonym.disambiguation.candidates import Candidates
from genonym.disambiguation.features import DocumentFeatures, Option
from genonym.disambiguation.gene_models import GeneModels
from genonym.disambiguation.profiles import NameProfiles
from genonym.disambiguation.ranker import LinkerModels, probabilities
from genonym.disambiguation.species import SpeciesSigns
from genonym.disambiguation.usages import Usage, Usages
from genonym.disambiguation.viruses import is_viral
from genonym.passage import Passage
from genonym.records import Link, Mention, MentionType
from genonym.reference import NameKind, Reference

# The linker abstains unless the gene is likelier than not. Lesser candidates are kept for searches, down to the floor.
MIN_PROBABILITY = 0.5
CANDIDATE_FLOOR = 0.1
_SECOND_SPECIES = 0.42
_NEXT_SPECIES = 0.2
_MAX_KEPT_CANDIDATES = 3
# The reference lists diseases' names for their genes, so only the tagger can tell "the Wilson disease (WD) gene".
_DISEASE = re.compile(r"(?i)\b(?:disease|syndrome|cancer|carcinoma|disorder|(?:immuno)?deficiency)$")

Ranking = list[tuple[float, Option]]
Species = tuple[tuple[float, int], ...]


class Reading(NamedTuple):
    """A document, ready for the ranker. `species` has those of each mention, the likeliest first."""

    usages: dict[str, list[Usage]]
    options: dict[Usage, list[Option]]
    species: list[Species]
    features: DocumentFeatures


class _Meaning(NamedTuple):
    type: MentionType
    gene_id: int | None
    family: str | None
    more_gene_ids: tuple[int, ...]
    candidates: tuple[Link, ...]


class Linker:
    def __init__(self, reference: Reference, own: OwnNames, genes: GeneModels, models: LinkerModels) -> None:
        def learned(key: str) -> list[int]:
            return [*models.names.get(key, ()), *(gene_id for gene_id, _ in genes.long_forms.get(key, ()))]

        self._models = models
        self.candidates = Candidates(reference, own, learned)
        self.profiles = NameProfiles(reference, self.candidates, genes, models.names)
        self._usages = Usages(self.candidates)

    def link(self, passage: Passage) -> list[Mention]:
        """A mention that the tagger did not vouch for stays only if it gets a gene; a blocked name never does."""
        if not passage.mentions:
            return []
        reading = self.read(passage)
        rankings = self.rank(reading)
        meanings: dict[tuple[str, Species], _Meaning | None] = {}
        linked = []
        for mention, species in zip(passage.mentions, reading.species, strict=True):
            start, end, name, _, score = mention[:5]
            if (key := (name, species)) not in meanings:
                is_blocked = self.candidates.is_blocked(name)
                meanings[key] = None if is_blocked else self._meaning(reading.usages[name], rankings, species)
            if (meaning := meanings[key]) and (score or meaning.gene_id):
                linked.append(Mention._make((start, end, name, meaning[0], score or meaning[4][0][1]) + meaning[1:]))
        return linked

    def read(self, passage: Passage) -> Reading:
        usages = self._usages.find(passage)
        species = self._rank_species(SpeciesSigns(passage), passage.mentions)
        highest: dict[Usage, dict[int, float]] = {}
        for name, ranked in dict.fromkeys(zip(map(itemgetter(2), passage.mentions), species, strict=True)):
            for usage in () if is_viral(name, passage) else filter(self._may_be_gene, usages[name]):
                known = highest.setdefault(usage, {})
                for probability, tax_id in ranked:
                    known[tax_id] = max(probability, known.get(tax_id, 0.0))
        features = DocumentFeatures(passage, list(highest), self.profiles)
        return Reading(usages, {usage: features.options(usage, of) for usage, of in highest.items()}, species, features)

    def rank(self, reading: Reading) -> dict[Usage, Ranking]:
        """The options of each usage that has any, with their probabilities, the best first."""
        odds = self._models.genes.log_odds([option.row for found in reading.options.values() for option in found])
        rankings, start = {}, 0
        for usage, options in reading.options.items():
            chances = [1.0] if _is_settled(usage, options) else probabilities(odds[start : start + len(options)])
            rankings[usage] = sorted(zip(chances, options, strict=True), key=itemgetter(0), reverse=True)
            start += len(options)
        return rankings

    def _may_be_gene(self, usage: Usage) -> bool:
        """A family's name stays with the family, unless it is a homonym whose sense is open anyway: ER."""
        if usage.family:
            return self.profiles.is_homonym(usage.name)
        if usage.short:
            is_disease = _DISEASE.search(usage.name) and not any(mention.score for mention in usage.mentions)
            return not (is_disease or self.profiles.is_other_sense(usage.short, usage.name))
        return usage.family_share < 1 or usage.is_coordinated or bool(self.candidates.listed(usage.name))

    def _rank_species(self, signs: SpeciesSigns, mentions: Sequence[Mention]) -> list[Species]:
        """Each species has a probability of its own, since "human and mouse X" means both."""
        count = len(signs.candidates)
        if count == 1:
            return [((1.0, signs.candidates[0]),)] * len(mentions)
        places = signs.places(mentions)
        distinct = list(dict.fromkeys(places))
        chances = self._models.species.chances([signs.row(p, tax_id) for p in distinct for tax_id in signs.candidates])
        ranked = {
            place: tuple(sorted(zip(chances[number * count :], signs.candidates, strict=False), reverse=True))
            for number, place in enumerate(distinct)
        }
        return list(map(ranked.__getitem__, places))

    def _meaning(self, usages: list[Usage], rankings: dict[Usage, Ranking], species: Species) -> _Meaning:
        links = [link for usage in usages if (ranking := rankings.get(usage)) for link in self._links(ranking, species)]
        candidates = tuple([link for link, _ in links])
        if gene_ids := [link.gene_id for link, is_chosen in links if is_chosen]:
            first, *more = dict.fromkeys(gene_ids)
            return _Meaning(MentionType.GENE, first, None, tuple(more), candidates)
        # A homonym that the ranker turns down is likelier no gene at all than the family.
        family = None if usages[0] in rankings else usages[0].family
        kind = MentionType.FAMILY if family or usages[0].family_share > 0.5 else MentionType.GENE
        return _Meaning(kind, None, family.id if family else None, (), candidates)

    def _links(self, ranking: Ranking, species: Species) -> Iterator[tuple[Link, bool]]:
        concepts = self.candidates.concepts
        for probability, option in ranking[:_MAX_KEPT_CANDIDATES]:
            if probability < CANDIDATE_FLOOR:
                return
            concept, listed = option.candidate[:2]
            is_sure, needed = probability > MIN_PROBABILITY, 0.0
            for share, tax_id in species:
                is_likely = probability * share >= CANDIDATE_FLOOR
                if needed and not is_likely:
                    break
                gene = listed if listed.tax_id == tax_id else concepts.member(concept, listed, tax_id)
                if gene and (is_sure or is_likely):
                    yield Link(gene.id, round(probability * share, 3)), is_sure and share >= needed
                # Where a species that is loaded has no such gene, the authors may mean the next one's.
                is_lacking = not gene and needed < _SECOND_SPECIES and concepts.covers(tax_id)
                needed = _NEXT_SPECIES if is_lacking else _SECOND_SPECIES


def _is_settled(usage: Usage, options: Sequence[Option]) -> bool:
    """A user has given the name to one gene, no other gene has it, and the text does not define it otherwise."""
    return len(options) == 1 and options[0].candidate.listed.kind is NameKind.ADDED and not usage.short
