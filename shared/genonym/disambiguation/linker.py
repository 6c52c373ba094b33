"""Links mentions: one ranker says which gene a name means, and a second network in which species."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from genonym.curation import OwnNames
from genonym.disambiguation.candidates import Candidates
from genonym.disambiguation.features import DocumentFeatures, NameProfiles, Option
from genonym.disambiguation.gene_models import GeneModels
from genonym.disambiguation.ranker import LinkerModels, probabilities
from genonym.disambiguation.species import SpeciesSigns
from genonym.disambiguation.usages import Usage, find_usages
from genonym.passage import Passage
from genonym.records import Link, Mention, MentionType
from genonym.reference import Reference

# The linker abstains unless the gene is likelier than not. Any lesser candidate is kept for searches down to the floor.
MIN_PROBABILITY = 0.5
CANDIDATE_FLOOR = 0.1
_SECOND_SPECIES = 0.42
_NEXT_SPECIES = 0.2
_MAX_KEPT_CANDIDATES = 3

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
        self.profiles = NameProfiles(self.candidates, genes, models.names)

    def link(self, passage: Passage) -> list[Mention]:
        """A mention that the tagger did not vouch for stays only if it gets a gene; a blocked name never does."""
        if not passage.mentions:
            return []
        reading = self.read(passage)
        rankings = self.rank(reading)
        meanings: dict[tuple[str, Species], _Meaning] = {}
        linked = []
        for (start, end, name, _, score, *_), species in zip(passage.mentions, reading.species, strict=True):
            meaning = meanings.get((name, species))
            if meaning is None:
                meaning = meanings[name, species] = self._meaning(reading.usages[name], rankings, species)
            if meaning.gene_id or (score and not self.candidates.is_blocked(name)):
                linked.append(Mention(start, end, name, meaning[0], score or meaning.candidates[0][1], *meaning[1:]))
        return linked

    def read(self, passage: Passage) -> Reading:
        usages = find_usages(passage, self.candidates)
        signs = SpeciesSigns(passage)
        species = self._rank_species(signs, passage.mentions)
        highest: dict[Usage, dict[int, float]] = {usage: {} for parts in usages.values() for usage in parts}
        for name, ranked in dict.fromkeys(zip((mention.text for mention in passage.mentions), species, strict=True)):
            for usage in usages[name]:
                for probability, tax_id in ranked:
                    highest[usage][tax_id] = max(probability, highest[usage].get(tax_id, 0.0))
        features = DocumentFeatures(passage, list(highest), signs, self.profiles)
        return Reading(usages, {usage: features.options(usage, of) for usage, of in highest.items()}, species, features)

    def rank(self, reading: Reading) -> dict[Usage, Ranking]:
        """Each usage's options with their probabilities, the best first."""
        odds = iter(self._models.genes.log_odds([option.row for found in reading.options.values() for option in found]))
        rankings = {}
        for usage, options in reading.options.items():
            ranking = list(zip(probabilities([next(odds) for _ in options]), options, strict=True))
            rankings[usage] = sorted(ranking, key=lambda ranked: -ranked[0]) if len(ranking) > 1 else ranking
        return rankings

    def _rank_species(self, signs: SpeciesSigns, mentions: Sequence[Mention]) -> list[Species]:
        """Each species has a probability of its own, since "human and mouse X" means both."""
        if len(signs.candidates) == 1:
            return [((1.0, signs.candidates[0]),)] * len(mentions)
        places = [signs.place(mention.text, mention.start) for mention in mentions]
        distinct = dict.fromkeys(places)
        odds = iter(self._models.species.log_odds([signs.row(p, tax) for p in distinct for tax in signs.candidates]))
        ranked = {
            place: tuple(
                sorted(((probabilities([next(odds)])[0], tax_id) for tax_id in signs.candidates), reverse=True)
            )
            for place in distinct
        }
        return list(map(ranked.__getitem__, places))

    def _meaning(self, usages: list[Usage], rankings: dict[Usage, Ranking], species: Species) -> _Meaning:
        gene_ids: list[int] = []
        links: list[Link] = []
        for usage in usages:
            for link, is_chosen in self._links(rankings[usage], species):
                links.append(link)
                gene_ids += [link.gene_id] * is_chosen
        if gene_ids:
            first, *more = dict.fromkeys(gene_ids)
            return _Meaning(MentionType.GENE, first, None, tuple(more), tuple(links))
        family = usages[0].family
        kind = MentionType.FAMILY if family or usages[0].family_share > 0.5 else MentionType.GENE
        return _Meaning(kind, None, family.id if family else None, (), tuple(links))

    def _links(self, ranking: Ranking, species: Species) -> Iterator[tuple[Link, bool]]:
        for place, (probability, option) in enumerate(ranking[:_MAX_KEPT_CANDIDATES]):
            concept, listed = option.candidate[:2]
            is_sure = not place and probability >= MIN_PROBABILITY
            needed = 0.0
            for share, tax_id in species:
                if probability * share < CANDIDATE_FLOOR and needed:
                    break
                gene = self.candidates.concepts.member(concept, listed, tax_id)
                if gene and (is_sure or probability * share >= CANDIDATE_FLOOR):
                    yield Link(gene.id, round(probability * share, 3)), is_sure and share >= needed
                # Where a species that is loaded has no such gene, the authors may mean the next one's.
                is_lacking = not gene and needed < _SECOND_SPECIES and self.candidates.concepts.covers(tax_id)
                needed = _NEXT_SPECIES if is_lacking else _SECOND_SPECIES
