"""`genonym synonyms`: what else a gene is called."""

from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from genonym import GenonymError
from genonym_services.cli.options import DEFAULT_DB, Home, MinScore, option
from genonym_services.cli.terminal import console, printable

if TYPE_CHECKING:
    from genonym.reference import Family, Gene, Reference

_SOURCE_LABELS = {"HOMOLOGENE": "HomoloGene", "FAMPLEX": "FamPlex"}


def synonyms(
    name: Annotated[str, typer.Argument(help="Any name of the gene, or its Gene ID.")],
    db: Annotated[
        str | None, option("--db", help=f"The store to search; by default {DEFAULT_DB}, if it exists.")
    ] = None,
    species: Annotated[str, option("--species", help="A name such as mouse, or a taxonomy ID.")] = "human",
    min_score: MinScore = 0.5,
    home: Home = None,
) -> None:
    """Show a gene's listed names, and those mined from articles with their sentences."""
    from genonym.bundle import load_reference
    from genonym.status import StatusJudge
    from genonym.store import Store, bundles, pair_queries
    from genonym_services.cli.reports import show_pair

    with ExitStack() as cleanup:
        store = cleanup.enter_context(Store(db or DEFAULT_DB)) if db or Path(DEFAULT_DB).exists() else None
        connection = cleanup.enter_context(store.read()) if store else None
        reference = bundles.reference_for(connection, home) if connection else load_reference(home)
        family, genes = _owners(reference, name, species)
        if family:
            _show_listed(reference, family)
        for gene in genes:
            _show_listed(reference, gene)
        mined = []
        if connection:
            found = pair_queries.find_pairs(
                connection,
                StatusJudge(reference),
                pair_queries.PairFilter(name=name, gene_ids=[gene.id for gene in genes]),
            )
            if mined := [pair for pair in found if pair.score >= min_score]:
                console.print("Mined from articles", style="bold underline")
            for pair in mined:
                show_pair(connection, pair)
    if not (family or genes or mined):
        raise GenonymError(f"no {species} gene and no mined pair has the name {name!r}")


def _owners(reference: "Reference", name: str, species: str) -> tuple["Family | None", list["Gene"]]:
    from genonym.disambiguation.candidates import Candidates
    from genonym.reference.species import parse_species

    if name.isdecimal() and (gene := reference.gene(int(name))):
        return None, [gene]
    candidates = Candidates(reference)
    return candidates.family(name), [candidate.gene for candidate in candidates.genes(name, parse_species(species))]


def _show_listed(reference: "Reference", owner: "Gene | Family") -> None:
    from genonym.reference import Gene
    from genonym_services.cli.reports import gene_label

    heading = f"{gene_label(owner)}: {owner.description}" if isinstance(owner, Gene) else f"{owner.id} (family)"
    console.print(printable(heading.removesuffix(": ")), style="bold underline")
    by_source = defaultdict(list)
    for listed in reference.names(owner):
        labels = (_SOURCE_LABELS.get(str(source.name), str(source.name)) for source in listed.sources)
        by_source[", ".join(labels)].append(listed.text)
    for sources, texts in by_source.items():
        console.print(printable(f"  {sources}: {'; '.join(texts)}"), soft_wrap=True)
    console.print()
