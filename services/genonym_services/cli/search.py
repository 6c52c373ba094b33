"""`genonym search` and `feedback`: the stored articles about a gene, and users' word on them."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from genonym import GenonymError
from genonym_services.cli.options import DEFAULT_DB, Database, GeneName, Home, OneSpecies, Output, SpeciesList, option
from genonym_services.cli.terminal import console, printable

if TYPE_CHECKING:
    from genonym.catalog import Catalog
    from genonym.store.search import Article

_SHOWN = 20


def search(
    name: GeneName,
    db: Database = DEFAULT_DB,
    min_score: Annotated[
        float,
        option("--min-score", "--threshold", min=0.0, max=1.0, help="Lower finds more articles, and more wrong ones."),
    ] = 0.5,
    first_year: Annotated[int | None, option("--from-year", min=0, max=9999, help="The earliest year.")] = None,
    last_year: Annotated[int | None, option("--to-year", min=0, max=9999, help="The latest year.")] = None,
    species: SpeciesList = None,
    limit: Annotated[
        int | None, option("--limit", min=1, max=10**9, help=f"By default {_SHOWN} as text, and else all.")
    ] = None,
    output_format: Annotated[
        Literal["text", "tsv", "csv", "jsonl", "ris"] | None,
        option("--format", help="By default text, or tsv for a file."),
    ] = None,
    output: Output = "-",
    home: Home = None,
) -> None:
    """List the stored articles about a gene under any of its names, the best first. A name covers all species."""
    from genonym.exports.articles import write_articles
    from genonym.files import text_output
    from genonym.reference.species import HUMAN, parse_species_list
    from genonym.store.search import Search, find_articles
    from genonym_services.cli.reports import choose_gene, gene_label
    from genonym_services.cli.stores import open_catalog

    tax_ids = parse_species_list(species or ())
    with open_catalog(db, home) as (catalog, store), store.read() as connection:
        gene = choose_gene(catalog, connection, name, str(next(iter(tax_ids), HUMAN)))
        genes = [gene] if name.isdecimal() and not tax_ids else catalog.with_homologs(gene, tax_ids)
        wanted = Search([gene.id for gene in genes], min_score, first_year, last_year)
        if output == "-" and output_format in (None, "text"):
            console.print(printable(f"{gene_label(gene)}: {gene.description}"), style="bold underline")
            _show(catalog, list(find_articles(connection, wanted, limit=(limit or _SHOWN) + 1)), limit or _SHOWN)
            return
        with text_output(output, keep=[store.name]) as stream:
            chosen = "tsv" if output_format in (None, "text") else str(output_format)
            write_articles(chosen, find_articles(connection, wanted, limit=limit), stream)


def feedback(
    doc_id: Annotated[str, typer.Argument(metavar="ARTICLE", help="Its PMID or other ID in the store.")],
    name: GeneName,
    verdict: Annotated[Literal["yes", "no", "undo"], typer.Argument(help="Whether the article is about the gene.")],
    db: Database = DEFAULT_DB,
    species: OneSpecies = "human",
    home: Home = None,
) -> None:
    """Say that an article is, or is not, about a gene. Searches obey at once, and `learn` trains on it."""
    from genonym.curation import Feedback
    from genonym.store import decisions
    from genonym_services.cli.reports import choose_gene, gene_label
    from genonym_services.cli.stores import open_catalog

    with open_catalog(db, home) as (catalog, store), store.write() as connection:
        gene = choose_gene(catalog, connection, name, species)
        if verdict != "undo":
            catalog.give_feedback(connection, Feedback(doc_id, gene.id, verdict == "yes"))
        elif not decisions.withdraw_feedback(connection, doc_id, gene.id):
            raise GenonymError(f"there is no feedback on {doc_id} and {gene.symbol}")
    said = {"yes": "is about", "no": "is not about", "undo": "has no feedback any more on"}[verdict]
    console.print(printable(f"{doc_id} {said} {gene_label(gene)}"))


def _show(catalog: "Catalog", articles: "list[Article]", count: int) -> None:
    from genonym.reference.species import species_name

    for article in articles[:count]:
        document, gene = article.document, catalog.reference.gene(article.gene_id)
        about = ", ".join(filter(None, (*article.names[:1], gene and species_name(gene.tax_id))))
        line = f"{article.score:.2f}  {document.id}  {document.year or '    '}  [{about}]  {document.title[:300]}"
        console.print(printable(line), soft_wrap=True)
    if not articles:
        console.print("No stored article is about it; a lower --min-score finds more.")
    elif len(articles) > count:
        console.print("There are more; raise --limit, or write all with --format tsv or ris.", style="dim")
