"""Routes about one gene: its names, their use, and its articles."""

from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Depends, Query

from genonym.catalog import Catalog
from genonym.catalog.lookup import Lookup, kind_of, source_of
from genonym.reference import Gene
from genonym.reference.species import HUMAN, parse_species, parse_species_list
from genonym.store import Connection
from genonym.store.pair_queries import CONFIDENT, PairFilter
from genonym.store.search import Article, Search, find_articles
from genonym_services.api import models
from genonym_services.api.desk import AtDesk, Limit, Offset, Score, Text, page_of, page_of_pairs

router = APIRouter(tags=["Genes"])

GeneName = Annotated[
    str, Query(min_length=1, max_length=500, pattern=models.STORABLE, description="A name or Gene ID.")
]
Year = Annotated[int | None, Query(ge=0, le=9999)]

# A plain text is all title.
_MAX_TITLE_LENGTH = 500


class ArticleQuery:
    def __init__(
        self,
        gene: GeneName,
        min_score: Score = CONFIDENT,
        from_year: Year = None,
        to_year: Year = None,
        species: Annotated[list[models.Name] | None, Query(description="By default, all.")] = None,
    ) -> None:
        self._name, self._tax_ids = gene.strip(), parse_species_list(species or ())
        self._limits = (min_score, from_year, to_year)

    def look_up(self, catalog: Catalog, connection: Connection) -> Lookup:
        return next(catalog.look_up(connection, [self._name], next(iter(self._tax_ids), HUMAN)))

    def search(self, catalog: Catalog, gene: Gene) -> Search:
        return Search([found.id for found in catalog.with_homologs(gene, self._tax_ids)], *self._limits)


Articles = Annotated[ArticleQuery, Depends()]


@router.get("/synonyms")
def synonyms(
    desk: AtDesk,
    gene: GeneName,
    species: Text = "human",
    min_score: Score = CONFIDENT,
    offset: Offset = 0,
    limit: Limit = 20,
) -> models.SynonymsOut:
    """A gene's listed names, and a page of its mined pairs with their sentences."""
    catalog = desk.catalog
    with desk.store.read() as connection:
        chosen = _chosen(catalog, connection, gene, species)
        names = catalog.names(connection, chosen)
        mined = page_of_pairs(
            connection, catalog.pairs(connection, PairFilter(min_score, gene_ids=[chosen.id])), offset, limit
        )
    return models.SynonymsOut(
        gene=models.GeneOut.of(chosen),
        listed=[models.ListedNameOut(name=n.text, kind=kind_of(n), source=source_of(n)) for n in names.listed],
        mined=mined,
        similar=[models.SimilarOut(name=found.other, score=found.score) for found in names.similar],
        model=models.ModelOut(**names.model._asdict()) if names.model else None,
    )


@router.get("/usage")
def usage(desk: AtDesk, gene: GeneName, species: Text = "human") -> dict[str, dict[int, int]]:
    """For the gene's commonest names, how many stored articles of any species use each in each year."""
    catalog = desk.catalog
    with desk.store.read() as connection:
        return catalog.usage(connection, catalog.with_homologs(_chosen(catalog, connection, gene, species)))


@router.get("/pubmed-query")
def pubmed_query(desk: AtDesk, gene: GeneName, species: Text = "human") -> models.QueryOut:
    """A PubMed query from all the gene's names, and why the risky ones are qualified or left out."""
    catalog = desk.catalog
    with desk.store.read() as connection:
        return models.QueryOut(**asdict(catalog.pubmed_query(connection, _chosen(catalog, connection, gene, species))))


@router.get("/search")
def search(desk: AtDesk, query: Articles, offset: Offset = 0, limit: Limit = 20) -> models.SearchOut:
    """The stored articles about a gene and its homologs, the best first. An ambiguous name gives the candidates."""
    catalog = desk.catalog
    with desk.store.read() as connection:
        found = query.look_up(catalog, connection)
        gene = found.evident_gene
        hits = find_articles(connection, query.search(catalog, gene), offset, limit + 1) if gene else ()
        articles, next_offset = page_of(hits, offset, limit)
    offered = catalog.offered(found)
    return models.SearchOut(
        items=[_article(catalog, article) for article in articles],
        next_offset=next_offset,
        gene=gene and models.GeneOut.of(gene),
        candidates=list(map(models.GeneOut.of, offered if len(offered) > 1 else ())),
    )


def _chosen(catalog: Catalog, connection: Connection, name: str, species: str) -> Gene:
    return catalog.choose(next(catalog.look_up(connection, [name.strip()], parse_species(species))))


def _article(catalog: Catalog, article: Article) -> models.ArticleOut:
    document = article.document
    return models.ArticleOut(
        doc_id=document.id,
        title=document.title[:_MAX_TITLE_LENGTH],
        year=document.year,
        score=article.score,
        gene=models.GeneOut.of(catalog.gene(article.gene_id)),
        names=article.names,
        confirmed=article.confirmed,
    )
