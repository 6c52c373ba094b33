"""`genonym synonyms` and `query`: what else a gene is called, and how to ask PubMed for all of that."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

import typer

from genonym import GenonymError
from genonym_services.cli.options import GeneName, Home, MinScore, OneSpecies, OptionalDatabase
from genonym_services.cli.terminal import console, error_console, printable

if TYPE_CHECKING:
    from genonym.catalog.catalog import GeneNames
    from genonym.reference import Name


def synonyms(
    name: GeneName,
    db: OptionalDatabase = None,
    species: OneSpecies = "human",
    min_score: MinScore = 0.5,
    home: Home = None,
) -> None:
    """Show a gene's listed names, and those mined from articles with their sentences."""
    from genonym.reference.species import parse_species
    from genonym.store.pair_queries import PairFilter
    from genonym_services.cli.reports import show_pair
    from genonym_services.cli.stores import reading_catalog

    with reading_catalog(db, home) as (catalog, connection):
        (found,) = catalog.look_up(connection, [name], parse_species(species))
        genes = [match.gene for match in found.matches]
        if found.family:
            _show_listed(f"{found.family.id} (family)", catalog.reference.names(found.family))
            console.print()
        for gene in genes:
            _show_gene(catalog.names(connection, gene))
        mined = list(
            catalog.pairs(connection, PairFilter(min_score, names=[name], gene_ids=[gene.id for gene in genes]))
        )
        if mined and connection:
            console.print("Mined from articles", style="bold underline")
            for pair in mined:
                show_pair(connection, pair)
    if not (found.family or genes or mined):
        raise GenonymError(f"no {species} gene and no mined pair has the name {name!r}")


def query(name: GeneName, db: OptionalDatabase = None, species: OneSpecies = "human", home: Home = None) -> None:
    """Print a PubMed query for a gene under all its names; standard error says how the risky ones were treated."""
    from genonym_services.cli.reports import choose_gene
    from genonym_services.cli.stores import reading_catalog

    with reading_catalog(db, home) as (catalog, connection):
        built = catalog.pubmed_query(connection, choose_gene(catalog, connection, name, species))
    typer.echo(printable(built.query))
    for term in built.terms:
        if term.reason:
            error_console.print(printable(f"{term.name} is {term.use}: {term.reason}"))


def _show_gene(names: "GeneNames") -> None:
    from genonym_services.cli.reports import gene_label

    _show_listed(f"{gene_label(names.gene)}: {names.gene.description}".removesuffix(": "), names.listed)
    if names.similar:
        similar = "; ".join(f"{found.other} ({found.score:.2f})" for found in names.similar)
        console.print(printable(f"  Used in similar contexts: {similar}"), soft_wrap=True)
    if model := names.model:
        console.print(
            f"  Context model: {model.positives} training texts, leave-one-out F {model.f_measure:.2f}, "
            f"threshold {model.threshold:.3f}",
            style="dim",
        )
    console.print()


def _show_listed(heading: str, names: Iterable["Name"]) -> None:
    from genonym.catalog.lookup import source_of

    console.print(printable(heading), style="bold underline")
    by_source = defaultdict(list)
    for listed in names:
        by_source[source_of(listed)].append(listed.text)
    for sources, texts in by_source.items():
        console.print(printable(f"  {sources}: {'; '.join(texts)}"), soft_wrap=True)
