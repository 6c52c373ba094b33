"""One bundle's stages and one store, read together."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from genonym.bundle import Bundle
from genonym.catalog.completion import Completer
from genonym.catalog.lookup import GeneMatch, Lookup, MatchKind, look_up, look_up_in_context
from genonym.catalog.pubmed_query import PubmedQuery, pubmed_query
from genonym.curation import Decision, Feedback, OwnNames, Review
from genonym.disambiguation.gene_models import ModelQuality
from genonym.errors import InputError, NotFoundError
from genonym.records import SimilarName, Status
from genonym.reference import Family, Gene, Name
from genonym.reference.species import HUMAN, SPECIES, species_name
from genonym.stages import Stages
from genonym.status import StatusJudge
from genonym.store import Connection, bundles, decisions, pair_queries, queries, search, similar
from genonym.store.pair_queries import CONFIDENT, PairFilter, StoredPair
from genonym.store.statements import chunks
from genonym.text.names import name_key

_MAX_CHARTED_NAMES = 6


@dataclass(frozen=True, slots=True)
class GeneNames:
    """`listed` has the reference's names and then the accepted ones."""

    gene: Gene
    listed: list[Name]
    similar: list[SimilarName]
    model: ModelQuality | None


class Catalog:
    """Its methods take a connection where they read the store, and None for one that has no store."""

    def __init__(self, stages: Stages) -> None:
        self.stages, self.reference = stages, stages.reference
        self.judge = StatusJudge(self.reference)
        self.completer = lru_cache(maxsize=4)(lambda species: Completer(self.reference, species))

    @classmethod
    def open(cls, connection: Connection | None, home: Path | None) -> "Catalog":
        """With the store's active bundle or the home folder's, and the names that are accepted and blocked now."""
        active = connection and bundles.active_hash(connection)
        catalog = cls(Stages(bundles.fetch(connection, active) if connection and active else Bundle.load(home)))
        if connection:
            catalog.take_decisions(connection)
        return catalog

    def take_decisions(self, connection: Connection) -> None:
        self.stages = self.stages.with_own_names(OwnNames.of(decisions.current(connection).values()))

    def gene(self, gene_id: int) -> Gene:
        if gene := self.reference.gene(gene_id):
            return gene
        raise NotFoundError(f"the reference has no gene with the ID {gene_id}")

    def look_up(
        self, connection: Connection | None, names: Iterable[str], species: int = HUMAN, context: str | None = None
    ) -> Iterator[Lookup]:
        if species not in self.reference.gene_counts:
            raise NotFoundError(f"the reference has no {species_name(species)} genes; see `genonym reference update`")
        for chunk in chunks(names):
            mined = self._mined(connection, chunk) if connection else {}
            for name in chunk:
                found = look_up(self.stages, name, species, mined.get(name_key(name), ()))
                yield look_up_in_context(self.stages, found, context) if context and name_key(name) else found

    def members(self, family: Family | None) -> list[Gene]:
        return list(filter(None, map(self.reference.gene, family.members if family else ())))

    def offered(self, found: Lookup) -> list[Gene]:
        return list(dict.fromkeys((*(match.gene for match in found.matches), *self.members(found.family))))

    def choose(self, found: Lookup) -> Gene:
        if gene := found.evident_gene:
            return gene
        if not (offered := self.offered(found)):
            raise NotFoundError(f"no gene of this species has the name {found.name!r}")
        choices = "; ".join(f"{gene.id} for {gene.symbol} ({gene.description})" for gene in offered)
        raise InputError(
            f"{found.name} {'names a family' if found.family else 'is ambiguous'}; give a Gene ID: {choices}"
        )

    def with_homologs(self, gene: Gene, tax_ids: Collection[int] = ()) -> list[Gene]:
        """The gene in these species, or in all."""
        concept = self.stages.candidates.concepts.of(gene)
        wanted = dict.fromkeys(tax_ids or (gene.tax_id, *(species.tax_id for species in SPECIES)))
        return list(filter(None, (self.stages.candidates.concepts.member(concept, gene, tax_id) for tax_id in wanted)))

    def names(self, connection: Connection | None, gene: Gene) -> GeneNames:
        models = self.stages.gene_models
        row = models.rows.get(self.stages.candidates.concepts.of(gene).id)
        return GeneNames(
            gene,
            [*self.reference.names(gene), *self.stages.candidates.added_names(gene)],
            similar.similar_to(connection, gene.symbol) if connection else [],
            None if row is None else models.quality(row),
        )

    def pairs(self, connection: Connection | None, wanted: PairFilter) -> Iterator[StoredPair]:
        return pair_queries.find_pairs(connection, self.judge, wanted) if connection else iter(())

    def pubmed_query(self, connection: Connection | None, gene: Gene) -> PubmedQuery:
        """With the gene's accepted and new names, and the variants that several articles give it."""
        wanted = PairFilter(CONFIDENT, [Status.NOVEL, Status.VARIANT], reviews=[Review.UNREVIEWED], gene_ids=[gene.id])
        names = [name.text for name in self.stages.candidates.added_names(gene)]
        for pair in self.pairs(connection, wanted):
            names += [pair.new_name] if pair.new_name else [pair.name_a, pair.name_b] * (pair.documents > 1)
        return pubmed_query(self.stages, gene, names)

    def usage(self, connection: Connection, genes: Sequence[Gene]) -> dict[str, dict[int, int]]:
        """Articles by year for the commonest names. Spellings of one name count together, under the commonest."""
        years: dict[str, Counter[int]] = defaultdict(Counter)
        spellings: dict[str, Counter[str]] = defaultdict(Counter)
        for (name, year), count in sorted(
            search.names_by_year(connection, [gene.id for gene in genes], CONFIDENT).items()
        ):
            years[name_key(name)][year] += count
            spellings[name_key(name)][name] += count
        commonest = sorted(years, key=lambda key: -years[key].total())[:_MAX_CHARTED_NAMES]
        return {spellings[key].most_common(1)[0][0]: dict(sorted(years[key].items())) for key in commonest}

    def decide(self, connection: Connection, decision: Decision) -> Decision:
        """A name that was mined for the gene is recorded with its partner, which makes the two a seed."""
        if not name_key(decision.name):
            raise InputError("a name needs a letter or a digit")
        if decision.gene_id or decision.verdict is not Review.BLOCKED:
            self.gene(decision.gene_id)
        key = name_key(decision.name)
        pairs = (
            pair
            for pair in self.pairs(connection, PairFilter(names=[decision.name]))
            if pair.gene_id == decision.gene_id
        )
        partner = next((name for pair in pairs for name in (pair.name_a, pair.name_b) if name_key(name) != key), None)
        return decisions.decide(connection, replace(decision, partner=partner))

    def give_feedback(self, connection: Connection, feedback: Feedback) -> None:
        self.gene(feedback.gene_id)
        if not any(queries.passages(connection, [feedback.doc_id])):
            raise NotFoundError(
                f"the store has no text of the article {feedback.doc_id!r}; it keeps those that name a gene"
            )
        decisions.give_feedback(connection, feedback)

    def _mined(self, connection: Connection, names: Sequence[str]) -> dict[str, list[GeneMatch]]:
        mined = defaultdict(list)
        wanted = PairFilter(CONFIDENT, [Status.NOVEL], reviews=[Review.UNREVIEWED], names=names)
        for pair in self.pairs(connection, wanted):
            if pair.gene and pair.new_name:
                source = f"{pair.documents:,} article{'s' * (pair.documents > 1)}, such as {pair.sources[0].doc_id}"
                mined[name_key(pair.new_name)].append(GeneMatch(pair.gene, MatchKind.MINED, pair.new_name, source))
        return mined
