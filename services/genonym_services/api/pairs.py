"""Routes that read mined pairs and their evidence."""

from datetime import UTC, date, datetime, time
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query

from genonym.curation import Review
from genonym.errors import NotFoundError
from genonym.records import Status
from genonym.reference.species import parse_species_list
from genonym.store import pair_queries
from genonym.store.pair_queries import PairFilter
from genonym_services.api import models
from genonym_services.api.desk import AtDesk, Limit, Offset, Score, page_of, page_of_pairs, with_sentences

router = APIRouter(tags=["Pairs"])

PairId = Annotated[int, Path(ge=-(2**63), lt=2**63)]


async def _pair_filter(
    min_score: Score = 0.0,
    status: Annotated[list[Status] | None, Query()] = None,
    since: Annotated[
        date | None, Query(description="Pairs that the store first had on or after this day (UTC).")
    ] = None,
    species: Annotated[list[models.Name] | None, Query()] = None,
    reviewed: Annotated[list[Review] | None, Query()] = None,
    name: Annotated[models.Name | None, Query(description="Pairs that have this name in any spelling.")] = None,
    gene_id: Annotated[models.GeneId | None, Query(description="Pairs of this gene.")] = None,
) -> PairFilter:
    start = datetime.combine(since, time(), UTC).timestamp() if since else None
    names, gene_ids = (name,) if name else (), () if gene_id is None else (gene_id,)
    return PairFilter(
        min_score, status or (), start, parse_species_list(species or ()), reviewed or (), names, gene_ids
    )


Wanted = Annotated[PairFilter, Depends(_pair_filter)]


@router.get("/pairs")
def pairs(desk: AtDesk, wanted: Wanted, offset: Offset = 0, limit: Limit = 20) -> models.Page[models.StoredPairOut]:
    """Mined pairs with their best sentences, the best first."""
    with desk.store.read() as connection:
        return page_of_pairs(connection, desk.catalog.pairs(connection, wanted), offset, limit)


@router.get("/new-names")
def new_names(desk: AtDesk, wanted: Wanted, offset: Offset = 0, limit: Limit = 20) -> models.Page[models.StoredPairOut]:
    """The best novel pair for each new name of a gene. With `reviewed=unreviewed`, this is the curator's queue."""
    with desk.store.read() as connection:
        return page_of_pairs(connection, pair_queries.new_names(connection, desk.catalog.judge, wanted), offset, limit)


@router.get("/pairs/{pair_id}")
def pair(desk: AtDesk, pair_id: PairId) -> models.StoredPairOut:
    """One pair."""
    with desk.store.read() as connection:
        if not (found := pair_queries.pair_by_id(connection, desk.catalog.judge, pair_id)):
            raise NotFoundError("the store has no such pair")
        return with_sentences(connection, [found])[0]


@router.get("/pairs/{pair_id}/evidence")
def evidence(desk: AtDesk, pair_id: PairId, offset: Offset = 0, limit: Limit = 20) -> models.Page[models.EvidenceOut]:
    """Every finding of every extractor for a pair."""
    with desk.store.read() as connection:
        found, next_offset = page_of(pair_queries.evidence_of(connection, pair_id, offset, limit + 1), offset, limit)
    items = [models.EvidenceOut(doc_id=row.doc_id, sentence=row.sentence, **row.evidence._asdict()) for row in found]
    return models.Page(items=items, next_offset=next_offset)
