"""Summaries and lists of pairs, for reading in a terminal."""

from collections.abc import Sequence
from itertools import islice

from rich.padding import Padding
from rich.text import Text

from genonym.catalog import Catalog
from genonym.curation import Review
from genonym.embedded import Tally
from genonym.pairs import Pair
from genonym.reference import Gene, Reference
from genonym.reference.species import parse_species, species_name
from genonym.status import StatusJudge
from genonym.store import Connection, Store, queries
from genonym.store.admission import Fate
from genonym.store.pair_queries import PairFilter, Source, StoredPair, new_names, sentences
from genonym_services.cli.terminal import complain, console, counted, highlighted, printable

_FATES = {
    Fate.UNCHANGED: "already mined",
    Fate.SUPERSEDED: "superseded by a later record with the same ID",
    Fate.RETRACTED: "retracted",
    Fate.DELETED: "deleted",
}


def show_tally(tally: Tally, store: Store, seconds: float) -> None:
    with store.read() as connection:
        pairs = queries.count_pairs(connection)
    others = ", ".join(f"{tally.fates[fate]:,} {label}" for fate, label in _FATES.items() if tally.fates[fate])
    lines = {
        "Read": f"{counted(tally.fates.total(), 'record')} in {seconds:.1f} s" + (f" ({others})" if others else ""),
        "Mined": f"{counted(tally.processed, 'document')}; {tally.with_genes:,} with genes, "
        f"{counted(tally.mentions, 'mention')}",
        "Set aside": f"{counted(tally.set_aside, 'record')}"
        + (f"; the first is {tally.first_set_aside}" if tally.first_set_aside else ""),
        "Store": f"{store.name} holds {counted(pairs, 'pair')} of names",
    }
    for label, line in lines.items():
        console.print(Text.assemble((f"{label:<10}", "bold"), printable(line)), soft_wrap=True)


def show_new_names(store: Store, reference: Reference, count: int, min_score: float) -> None:
    if not count:
        return
    with store.read() as connection:
        pairs = list(
            islice(
                new_names(connection, StatusJudge(reference), PairFilter(min_score, reviews=[Review.UNREVIEWED])), count
            )
        )
        dated = f"the reference of {reference.date}" if reference.date else "the reference"
        console.print(
            f"\nBest names that {dated} lacks" if pairs else f"\nNo confident name is missing from {dated}.",
            style="bold",
        )
        for pair in pairs:
            show_new_name(connection, pair)


def show_new_name(connection: Connection, pair: StoredPair, sources: int = 1) -> None:
    gene = gene_label(pair.gene) if pair.gene else ""
    console.print(Text.assemble("\n", (printable(pair.new_name), "bold green"), " = ", gene, _support(pair)))
    _show_sentences(connection, pair.sources[:sources])


def show_pair(connection: Connection, pair: StoredPair) -> None:
    gene = f", {gene_label(pair.gene)}" if pair.gene else ""
    names = printable(f"{pair.name_a} = {pair.name_b}")
    console.print(Text.assemble("\n", (names, "bold"), f": {pair.status}{gene}", _support(pair)))
    _show_sentences(connection, pair.sources[:1])


def _show_sentences(connection: Connection, sources: Sequence[Source]) -> None:
    for source, sentence in sentences(connection, sources).items():
        marked = highlighted(sentence, (source.name_a, source.name_b))
        console.print(Padding.indent(Text.assemble(marked, (f" [{printable(source.doc_id)}]", "dim")), 2))


def choose_gene(catalog: Catalog, connection: Connection | None, name: str, species: str) -> Gene:
    """Where an approved symbol is also other genes' alias, standard error offers those."""
    (found,) = catalog.look_up(connection, [name.strip()], parse_species(species))
    gene = catalog.choose(found)
    if others := [f"{match.gene.symbol} ({match.gene.id})" for match in found.matches if match.gene != gene]:
        complain(f"{name} is ambiguous. Taking {gene.symbol} ({gene.id}); give a Gene ID for {', '.join(others)}")
    return gene


def gene_label(gene: Gene) -> str:
    return printable(f"{gene.symbol} ({species_name(gene.tax_id)}, Gene ID {gene.id})")


def _support(pair: Pair) -> tuple[str, str]:
    return f"  score {pair.score:.2f}, {counted(pair.documents, 'document')}", "dim"
