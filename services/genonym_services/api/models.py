"""The bodies of requests and replies. OpenAPI describes them from here."""

from datetime import UTC, datetime
from typing import Annotated, Generic, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from genonym.catalog.lookup import GeneMatch, Lookup, MatchKind, Outcome
from genonym.catalog.pubmed_query import Use
from genonym.curation import Decision, Review
from genonym.pairs import Pair
from genonym.records import Extractor, MentionType, Status
from genonym.reference import Gene
from genonym.reference.species import species_name
from genonym.store.pair_queries import StoredPair

Item = TypeVar("Item")

MAX_TEXT_CHARACTERS = 1_000_000
MAX_NAMES = 10_000
MAX_CONTEXT_CHARACTERS = 20_000
MAX_ID = 2**53
# PostgreSQL cannot hold a NUL.
STORABLE = r"^[^\x00]*$"

Name = Annotated[str, Field(min_length=1, max_length=500, pattern=STORABLE)]
GeneId = Annotated[int, Field(ge=0, le=MAX_ID)]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class TextRequest(Request):
    text: str = Field(max_length=MAX_TEXT_CHARACTERS, pattern=STORABLE)


class LookupRequest(Request):
    names: list[Name] = Field(max_length=MAX_NAMES)
    species: Name = "human"
    context: str | None = Field(None, max_length=MAX_CONTEXT_CHARACTERS, pattern=STORABLE)


class DecisionRequest(Request):
    name: Name
    gene_id: GeneId = Field(description="0 blocks the name for every gene.")
    verdict: Literal["accepted", "rejected", "blocked"]
    reason: str = Field("", max_length=2000, pattern=STORABLE)


class FeedbackBody(Request):
    doc_id: Name
    gene_id: GeneId
    is_about: bool


class Page(BaseModel, Generic[Item]):
    items: list[Item]
    next_offset: int | None = Field(description="The offset of the next page, if there is one.")


class GeneOut(BaseModel):
    id: int
    symbol: str
    description: str
    tax_id: int
    species: str

    @classmethod
    def of(cls, gene: Gene) -> Self:
        species = species_name(gene.tax_id)
        return cls(id=gene.id, symbol=gene.symbol, description=gene.description, tax_id=gene.tax_id, species=species)


class MatchOut(BaseModel):
    gene: GeneOut
    kind: MatchKind
    name: str
    source: str
    probability: float | None

    @classmethod
    def of(cls, match: GeneMatch) -> Self:
        gene = GeneOut.of(match.gene)
        return cls(gene=gene, kind=match.kind, name=match.name, source=match.source, probability=match.probability)


class LookupOut(BaseModel):
    name: str
    outcome: Outcome
    matches: list[MatchOut]
    family: str | None
    members: list[GeneOut] = Field(description="The family's human genes.")

    @classmethod
    def of(cls, found: Lookup, members: list[Gene]) -> Self:
        return cls(
            name=found.name,
            outcome=found.outcome,
            matches=list(map(MatchOut.of, found.matches)),
            family=found.family.id if found.family else None,
            members=list(map(GeneOut.of, members)),
        )


class DecisionOut(BaseModel):
    name: str
    gene_id: int
    verdict: Review
    reason: str
    decided_at: datetime

    @classmethod
    def of(cls, decision: Decision) -> Self:
        when = datetime.fromtimestamp(decision.decided_at, UTC)
        return cls(
            name=decision.name,
            gene_id=decision.gene_id,
            verdict=decision.verdict,
            reason=decision.reason,
            decided_at=when,
        )


class PairOut(BaseModel):
    name_a: str
    name_b: str
    score: float
    scores: dict[Extractor, float]
    status: Status
    gene: GeneOut | None
    new_name: str | None
    reference_date: str

    @classmethod
    def of(cls, pair: Pair, **more: object) -> Self:
        own = {name: getattr(pair, name) for name in PairOut.model_fields}
        return cls.model_validate(own | {"gene": pair.gene and GeneOut.of(pair.gene)} | more)


class SentenceOut(BaseModel):
    doc_id: str
    sentence: str
    name_a: str
    name_b: str


class StoredPairOut(PairOut):
    id: str
    documents: int
    found_at: datetime
    decision: DecisionOut | None
    sentences: list[SentenceOut] = Field(description="The best sentence of each of the best articles.")

    @classmethod
    def with_sentences(cls, pair: StoredPair, sentences: list[SentenceOut]) -> Self:
        return cls.of(
            pair,
            id=str(pair.id),
            documents=pair.documents,
            found_at=datetime.fromtimestamp(pair.found_at, UTC),
            decision=pair.decision and DecisionOut.of(pair.decision),
            sentences=sentences,
        )


class EvidenceOut(SentenceOut):
    extractor: Extractor
    pattern: str
    score: float


class ConsideredOut(BaseModel):
    gene: GeneOut
    probability: float = Field(description="That the name means this gene in any species.")
    reasons: list[str]


class ExplanationOut(BaseModel):
    considered: list[ConsideredOut]
    notes: list[str]


class MentionOut(BaseModel):
    start: int = Field(description="In Unicode code points.")
    end: int
    text: str
    type: MentionType
    score: float
    gene_ids: list[int]
    family: str | None


class AnnotationOut(BaseModel):
    mentions: list[MentionOut]
    genes: list[GeneOut]
    pairs: list[PairOut]
    explanations: dict[str, ExplanationOut] = Field(description="The reasons for each name's link, by the name.")


class ListedNameOut(BaseModel):
    name: str
    kind: MatchKind
    source: str


class SimilarOut(BaseModel):
    name: str
    score: float


class ModelOut(BaseModel):
    positives: int
    negatives: int
    f_measure: float
    threshold: float


class SynonymsOut(BaseModel):
    gene: GeneOut
    listed: list[ListedNameOut]
    mined: Page[StoredPairOut]
    similar: list[SimilarOut] = Field(description="Names used in similar contexts; seldom synonyms.")
    model: ModelOut | None


class QueryTermOut(BaseModel):
    name: str
    use: Use
    reason: str


class QueryOut(BaseModel):
    query: str
    terms: list[QueryTermOut]


class ArticleOut(BaseModel):
    doc_id: str
    title: str
    year: int | None
    score: float
    gene: GeneOut
    names: list[str]
    confirmed: bool


class SearchOut(Page[ArticleOut]):
    gene: GeneOut | None = Field(description="None where the query is ambiguous or unknown.")
    candidates: list[GeneOut] = Field(description="The genes that the query may mean, if there are several.")


class StatusOut(BaseModel):
    version: str
    reference_date: str
    species: list[str]
    has_articles: bool
    writes: Literal["open", "token", "closed"]
