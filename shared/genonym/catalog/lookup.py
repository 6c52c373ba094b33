"""Which genes a name stands for, alone or in a context."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from genonym.disambiguation.candidates import Candidate, Way
from genonym.passage import Passage
from genonym.records import Document, Mention, MentionType
from genonym.reference import Family, Gene, Name, NameKind
from genonym.reference.species import HUMAN, MOUSE, species_name
from genonym.stages import Stages
from genonym.text.names import name_key

_LONGEST_ID = 12
_SOURCE_LABELS = {"HOMOLOGENE": "HomoloGene", "FAMPLEX": "FamPlex"}


class MatchKind(StrEnum):
    GENE_ID = "gene id"
    APPROVED = "approved"
    PREVIOUS = "previous"
    ALIAS = "alias"
    ACCEPTED = "accepted"
    MINED = "mined"


class Outcome(StrEnum):
    UNIQUE = "unique"
    AMBIGUOUS = "ambiguous"
    FAMILY = "family"
    NONE = "none"


_KINDS = {
    NameKind.SYMBOL: MatchKind.APPROVED,
    NameKind.FULL_NAME: MatchKind.APPROVED,
    NameKind.PREVIOUS: MatchKind.PREVIOUS,
    NameKind.ADDED: MatchKind.ACCEPTED,
}


@dataclass(frozen=True, slots=True)
class GeneMatch:
    """`name` is the one that matched, as its `source` spells it. Only a context gives a `probability`."""

    gene: Gene
    kind: MatchKind
    name: str
    source: str
    probability: float | None = None


@dataclass(frozen=True, slots=True)
class Lookup:
    """The best match first."""

    name: str
    outcome: Outcome
    matches: Sequence[GeneMatch]
    family: Family | None = None

    @property
    def evident_gene(self) -> Gene | None:
        """The gene that a user most likely asks for: the only match, or the one whose approved name it is."""
        approved = sum(match.kind is MatchKind.APPROVED for match in self.matches)
        is_evident = self.outcome is Outcome.UNIQUE or (self.outcome is Outcome.AMBIGUOUS and approved == 1)
        return self.matches[0].gene if is_evident else None


def kind_of(listed: Name) -> MatchKind:
    return _KINDS.get(listed.kind, MatchKind.ALIAS)


def source_of(listed: Name) -> str:
    labels = (_SOURCE_LABELS.get(str(source.name), str(source.name)) for source in listed.sources)
    return ", ".join(labels) or ("curator" if listed.kind is NameKind.ADDED else "literature")


def look_up(stages: Stages, name: str, species: int, mined: Iterable[GeneMatch] = ()) -> Lookup:
    if not name_key(name):
        return Lookup(name, Outcome.NONE, [])
    if name.isdecimal() and len(name) <= _LONGEST_ID and (gene := stages.reference.gene(int(name))):
        return Lookup(name, Outcome.UNIQUE, [GeneMatch(gene, MatchKind.GENE_ID, name, "NCBI")])
    listed = _closest(stages.candidates.listed(name), species)
    family = stages.candidates.family(name)
    found = listed or ([] if family else _closest(stages.candidates.widely(name), species))
    members = ((stages.candidates.concepts.member(c.concept, c.gene, species), c) for c in found)
    matches = {gene: _match(gene, candidate) for gene, candidate in members if gene}
    for match in mined:
        if match.gene.tax_id == species and not stages.candidates.is_blocked(name):
            matches.setdefault(match.gene, match)
    ranked = sorted(matches.values(), key=lambda match: match.kind is not MatchKind.APPROVED)
    if family and not stages.candidates.is_approved(name):
        return Lookup(name, Outcome.FAMILY, ranked, family)
    return Lookup(name, Outcome.AMBIGUOUS if len(ranked) > 1 else Outcome.UNIQUE if ranked else Outcome.NONE, ranked)


def look_up_in_context(stages: Stages, plain: Lookup, context: str) -> Lookup:
    """The linker ranks the genes, and the context tells the species. A context that lacks the name is given it."""
    name = plain.name
    if plain.matches and plain.matches[0].kind is MatchKind.GENE_ID:
        return plain
    is_named = any(Passage(Document("", context), ()).places(name))
    (passage,) = stages.tag([Document("", context if is_named else f"{context} ({name})")], gated=False)
    if name not in passage.names or not is_named:
        span = next(passage.places(name))
        others = [m for m in passage.mentions if m.end <= span.start or m.start >= span.end]
        passage = passage.with_mentions(sorted([*others, Mention(*span, name, MentionType.GENE, 0.9)]))
    linked = next((mention for mention in stages.linker.link(passage) if mention.text == name), None)
    if linked and linked.family:
        return replace(plain, outcome=Outcome.FAMILY, family=stages.candidates.family(name) or plain.family)
    known = {candidate.concept: candidate for candidate in stages.candidates.widely(name)}
    matches = {}
    for gene_id, probability in linked.candidates if linked else ():
        if gene := stages.reference.gene(gene_id):
            candidate = known.get(stages.candidates.concepts.of(gene))
            match = _match(gene, candidate) if candidate else GeneMatch(gene, MatchKind.ALIAS, name, "the context")
            matches[gene] = replace(match, probability=probability)
    mined = [match for match in plain.matches if match.kind is MatchKind.MINED]
    if mined and not matches:
        return replace(plain, matches=mined)
    outcome = Outcome.UNIQUE if linked and linked.gene_id else Outcome.AMBIGUOUS if matches else Outcome.NONE
    unlikely = (replace(match, probability=0.0) for match in plain.matches if match.gene not in matches)
    return Lookup(name, outcome, [*matches.values(), *unlikely])


def _closest(candidates: Sequence[Candidate], species: int) -> list[Candidate]:
    """Those of the closest spelling; a human or mouse name serves another species that has none of its own."""
    near = [candidate for candidate in candidates if candidate.way <= Way.LEARNED]
    own = [candidate for candidate in near if species in candidate.species]
    found = own or [candidate for candidate in near if candidate.species & {HUMAN, MOUSE}]
    way = min((candidate.way for candidate in found), default=None)
    return [candidate for candidate in found if candidate.way is way]


def _match(gene: Gene, candidate: Candidate) -> GeneMatch:
    listed = candidate.listed
    borrowed = "" if gene.tax_id in candidate.species else f" ({species_name(candidate.gene.tax_id)})"
    return GeneMatch(gene, kind_of(listed), listed.text, source_of(listed) + borrowed)
