"""Routes for decisions on names and feedback on articles: the only ones that write."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query

from genonym.curation import Decision, Feedback, Review
from genonym.errors import NotFoundError
from genonym.store import decisions
from genonym_services.api import models
from genonym_services.api.desk import AtDesk, Limit, Offset, Text, may_write, page_of

router = APIRouter(tags=["Curation"])

GeneId = Annotated[int, Query(ge=0, le=models.MAX_ID)]
_WRITES = [Depends(may_write)]


@router.get("/decisions")
def list_decisions(desk: AtDesk, offset: Offset = 0, limit: Limit = 20) -> models.Page[models.DecisionOut]:
    """The decisions that stand, the latest first."""
    with desk.store.read() as connection:
        standing = sorted(decisions.current(connection).values(), key=lambda decision: -decision.decided_at)
    found, next_offset = page_of(standing[offset:], offset, limit)
    return models.Page(items=list(map(models.DecisionOut.of, found)), next_offset=next_offset)


@router.post("/decisions", status_code=201, dependencies=_WRITES)
def decide(body: models.DecisionRequest, desk: AtDesk) -> models.DecisionOut:
    """Accept, reject or block a name for a gene. An accepted name joins the lexicon, whether it was mined or not."""
    catalog, decision = (
        desk.catalog,
        Decision(body.name.strip(), body.gene_id, Review(body.verdict), reason=body.reason),
    )
    with desk.store.write() as connection:
        decision = catalog.decide(connection, decision)
    desk.catch_up()
    return models.DecisionOut.of(decision)


@router.delete("/decisions", dependencies=_WRITES)
def undo(desk: AtDesk, name: Text, gene_id: GeneId) -> models.DecisionOut:
    """Take back the latest decision on a name and gene, and return it. The one before it stands again."""
    with desk.store.write() as connection:
        if not (undone := decisions.undo(connection, name, gene_id)):
            raise NotFoundError("there is no such decision to take back")
    desk.catch_up()
    return models.DecisionOut.of(undone)


@router.get("/feedback")
def list_feedback(desk: AtDesk, offset: Offset = 0, limit: Limit = 20) -> models.Page[models.FeedbackBody]:
    """What users have said about articles, by gene."""
    with desk.store.read() as connection:
        found, next_offset = page_of(decisions.all_feedback(connection)[offset:], offset, limit)
    return models.Page(items=[models.FeedbackBody(**given._asdict()) for given in found], next_offset=next_offset)


@router.post("/feedback", status_code=201, dependencies=_WRITES)
def give_feedback(body: models.FeedbackBody, desk: AtDesk) -> models.FeedbackBody:
    """Say that an article is, or is not, about a gene. Searches obey at once, and `learn` trains on it."""
    catalog = desk.catalog
    with desk.store.write() as connection:
        catalog.give_feedback(connection, Feedback(body.doc_id, body.gene_id, body.is_about))
    return body


@router.delete("/feedback", status_code=204, dependencies=_WRITES)
def withdraw_feedback(desk: AtDesk, doc_id: Text, gene_id: GeneId) -> None:
    """Take feedback back."""
    with desk.store.write() as connection:
        if not decisions.withdraw_feedback(connection, doc_id, gene_id):
            raise NotFoundError("there is no such feedback")
