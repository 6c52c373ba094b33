"""A PubMed query that finds a gene under all its names, without what its risky names also mean."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from genonym.curation import ANY_GENE
from genonym.disambiguation.gene_models import NO_GENE
from genonym.reference import Gene
from genonym.stages import Stages
from genonym.text.names import name_key
from genonym.text.tokens import rough_words

_MAX_SHORT_LENGTH = 3
_MAX_PHRASE_WORDS = 8
_MAX_OTHER_SENSE_SHARE = 0.1
_ESTABLISHED_ARTICLES = 30
_QUALIFIERS = 4
# Words up to this rank are too common to narrow a search.
_COMMON_WORDS = 400
_NOT_SEARCHABLE = re.compile(r"""["*\[\]()#&|:,;\s]+""")


class Use(StrEnum):
    SEARCHED = "searched"
    QUALIFIED = "qualified"
    LEFT_OUT = "left out"


@dataclass(frozen=True, slots=True)
class QueryTerm:
    name: str
    use: Use
    reason: str = ""


@dataclass(frozen=True, slots=True)
class PubmedQuery:
    query: str
    terms: list[QueryTerm]


def pubmed_query(stages: Stages, gene: Gene, more_names: Iterable[str] = ()) -> PubmedQuery:
    """A risky name stays, with words that must be near, if it is the symbol or articles define the gene by it."""
    concept = stages.candidates.concepts.of(gene)
    names: dict[str, str] = {}
    for name in (gene.symbol, *(listed.text for listed in stages.reference.names(gene)), *more_names):
        if _phrase(name) and not any(stages.candidates.is_blocked(name, blocked) for blocked in (ANY_GENE, gene.id)):
            names.setdefault(_phrase(name).lower().replace("-", " "), name)
    qualifiers = _qualifiers(stages, concept, names.values())
    terms = []
    for name in names.values():
        risk = _risk(stages, name, gene, concept)
        is_needed = name == gene.symbol or any(sense.gene_id == concept.id for sense in stages.gene_models.senses(name))
        terms.append(QueryTerm(name, Use.SEARCHED if not risk else Use.QUALIFIED if is_needed else Use.LEFT_OUT, risk))
    searched, qualified = ([term.name for term in terms if term.use is use] for use in (Use.SEARCHED, Use.QUALIFIED))
    clauses = [_any_of(searched), f"(({_any_of(qualified)}) AND ({_any_of(qualifiers)}))" if qualified else ""]
    return PubmedQuery(" OR ".join(filter(None, clauses)), terms)


def _risk(stages: Stages, name: str, gene: Gene, concept: Gene) -> str:
    if name.count(" ") >= _MAX_PHRASE_WORDS:
        return "too long to be written as it stands"
    senses = stages.gene_models.senses(name)
    others = sorted((sense for sense in senses if sense.gene_id == NO_GENE), key=lambda sense: -sense.articles)
    if sum(sense.articles for sense in others) > _MAX_OTHER_SENSE_SHARE * sum(sense.articles for sense in senses):
        meanings = [sense.long_form for sense in others if sense.long_form][:2]
        return f"also stands for {' and '.join(meanings) or 'things that are no gene'}"
    if " " not in name and len(name) < 7 and stages.gate.is_ordinary(name.lower()):
        return "an ordinary word, and PubMed ignores case"
    rivals = [
        found.concept.symbol
        for found in stages.candidates.listed(name)
        if found.concept != concept and gene.tax_id in found.species and name_key(found.listed.text) == name_key(name)
        if name != gene.symbol or 10 * found.concept.articles > concept.articles
    ]
    if rivals:
        return f"also names {', '.join(rivals[:3])}"
    if stages.candidates.family(name) and not stages.candidates.is_approved(name):
        return "also names a family"
    is_short = len(name) < _MAX_SHORT_LENGTH or (len(name) == _MAX_SHORT_LENGTH and name.isalpha())
    is_established = sum(sense.articles for sense in senses if sense.gene_id == concept.id) >= _ESTABLISHED_ARTICLES
    return "so short that it means many things" if is_short and not is_established else ""


def _qualifiers(stages: Stages, concept: Gene, names: Iterable[str]) -> list[str]:
    """The words that the gene's model finds both telling and frequent, or else words for a gene."""
    models, own = stages.gene_models, {word.lower() for name in names if " " not in name for word in rough_words(name)}
    if (row := models.rows.get(concept.id)) is None:
        return ["gene", "protein"]
    terms, weights, _ = models.model(row)
    described = {word.lower().decode() for word in rough_words(concept.description)}
    words = [
        (models.vocabulary.words[term] in described, weight / term**0.25, models.vocabulary.words[term])
        for term, weight in zip(terms.tolist(), weights.tolist(), strict=True)
        if term > _COMMON_WORDS and len(word := models.vocabulary.words[term]) > 3 and word.encode() not in own
    ]
    return [word for *_, word in sorted(words, reverse=True)[:_QUALIFIERS]] or ["gene", "protein"]


def _any_of(names: Iterable[str]) -> str:
    return " OR ".join(f'"{_phrase(name)}"[tiab]' for name in names)


def _phrase(name: str) -> str:
    return _NOT_SEARCHABLE.sub(" ", name).strip()
