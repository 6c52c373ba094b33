"""Routes that read users' texts and names. They store nothing."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query

from genonym.annotator import describe
from genonym.catalog.lookup import GeneMatch, kind_of, source_of
from genonym.disambiguation.reasons import Explanation, explain
from genonym.records import Document, Result
from genonym.reference.species import parse_species
from genonym_services.api import models
from genonym_services.api.desk import AtDesk, Text

router = APIRouter(tags=["Texts and names"])

_MAX_CONTEXT_WORK = 5_000_000
_MAX_COMPLETIONS = 10


@router.post("/annotate")
def annotate(body: models.TextRequest, desk: AtDesk) -> models.AnnotationOut:
    """Tag and link the gene names in a text, with the reasons for each link and the synonyms that it declares."""
    catalog, document = desk.catalog, Document("text", body.text)
    stages = catalog.stages
    (tagged,) = stages.tag([document])
    linked = stages.disambiguate(tagged)
    found = describe(document, Result(list(linked.mentions), stages.extract(linked)), catalog.judge)
    explained = explain(stages.linker, tagged)
    return models.AnnotationOut(
        mentions=[models.MentionOut.model_validate(mention, from_attributes=True) for mention in found.mentions],
        genes=list(map(models.GeneOut.of, found.genes)),
        pairs=list(map(models.PairOut.of, found.pairs)),
        explanations={name: _explanation(explained[name]) for name in linked.names},
    )


@router.get("/lookup")
def lookup(
    desk: AtDesk,
    name: Text,
    species: Text = "human",
    context: Annotated[str | None, Query(max_length=models.MAX_CONTEXT_CHARACTERS, pattern=models.STORABLE)] = None,
) -> models.LookupOut:
    """Rank the genes that a name may mean, alone or in a context."""
    return lookup_many(models.LookupRequest(names=[name], species=species, context=context), desk)[0]


@router.post("/lookup")
def lookup_many(body: models.LookupRequest, desk: AtDesk) -> list[models.LookupOut]:
    """The same for up to 10,000 names, in their order."""
    if len(body.names) * len(body.context or "") > _MAX_CONTEXT_WORK:
        raise HTTPException(422, "too many names for so long a context; annotate the text instead")
    catalog = desk.catalog
    with desk.store.read() as connection:
        found = catalog.look_up(connection, map(str.strip, body.names), parse_species(body.species), body.context)
        return [models.LookupOut.of(result, catalog.members(result.family)) for result in found]


@router.get("/complete")
def complete(desk: AtDesk, start: Text, species: Text = "human") -> list[models.MatchOut]:
    """The best-known genes that have a name with this start."""
    found = desk.catalog.completer(parse_species(species)).complete(start.strip(), _MAX_COMPLETIONS)
    return [models.MatchOut.of(GeneMatch(gene, kind_of(name), name.text, source_of(name))) for name, gene in found]


def _explanation(explained: Explanation) -> models.ExplanationOut:
    considered = [
        models.ConsideredOut(gene=models.GeneOut.of(gene), probability=probability, reasons=reasons)
        for gene, probability, reasons in explained.considered
    ]
    return models.ExplanationOut(considered=considered, notes=explained.notes)
