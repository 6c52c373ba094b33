"""Says in words what speaks for each gene that a name may mean."""

from collections.abc import Iterator
from typing import NamedTuple

from genonym.disambiguation.candidates import Way
from genonym.disambiguation.features import Option
from genonym.disambiguation.gene_models import NO_GENE
from genonym.disambiguation.linker import Linker, Reading
from genonym.disambiguation.usages import Usage
from genonym.passage import Passage
from genonym.reference import Gene, NameKind

_MAX_SHOWN = 4
_MIN_SHOWN_PROBABILITY = 0.01
_TELLING_WORDS = 5
_KINDS = {
    NameKind.SYMBOL: "its approved symbol",
    NameKind.FULL_NAME: "its approved name",
    NameKind.PREVIOUS: "a previous name of it",
    NameKind.ADDED: "a name that a curator accepted for it",
}


class Considered(NamedTuple):
    """`concept` stands for the gene in every species, and so does `probability`."""

    concept: Gene
    probability: float
    reasons: list[str]


class Explanation(NamedTuple):
    considered: list[Considered]
    notes: list[str]


def explain(linker: Linker, tagged: Passage) -> dict[str, Explanation]:
    """For each name in a passage as the tagger left it."""
    if not tagged.mentions:
        return {}
    reading = linker.read(tagged)
    rankings = linker.rank(reading)
    return {
        name: Explanation(
            [
                Considered(option.candidate.concept, round(chance, 3), list(_reasons(linker, reading, usage, option)))
                for usage in usages
                for place, (chance, option) in enumerate(rankings.get(usage, [])[:_MAX_SHOWN])
                if not place or chance >= _MIN_SHOWN_PROBABILITY
            ],
            list(dict.fromkeys(note for usage in usages for note in _notes(linker, usage))),
        )
        for name, usages in reading.usages.items()
    }


def _reasons(linker: Linker, reading: Reading, usage: Usage, option: Option) -> Iterator[str]:
    concept, listed, way = option.candidate.concept, option.candidate.listed, option.candidate.way
    if way is Way.LEARNED:
        yield f"articles use “{listed.text}” for it"
    else:
        kind = _KINDS.get(listed.kind, "one of its aliases")
        yield f"the name is like “{listed.text}”, {kind}" if way > Way.REWRITTEN else f"“{listed.text}” is {kind}"
    if option.other_names:
        yield "the text has another of its names"
    models = linker.profiles.models
    if (row := models.rows.get(concept.id)) is not None:
        topic = reading.features.topic
        if models.score(row, topic) > models.quality(row).threshold:
            yield f"the text is like its articles: {', '.join(models.telling_words(row, topic, _TELLING_WORDS))}"
    if defining := sum(sense.articles for sense in models.senses(usage.name) if sense.gene_id == concept.id):
        yield f"{defining:,} of the training articles define the symbol so"
    if concept.articles:
        yield f"NCBI links {concept.articles:,} articles to it"


def _notes(linker: Linker, usage: Usage) -> Iterator[str]:
    if usage.short:
        yield f"The text defines {usage.short} as “{usage.name}”."
    if usage.is_coordinated:
        yield f"The name is read as several, among them {usage.name}."
    if usage.family:
        yield f"FamPlex lists the name for the family or complex {usage.family.id}."
    senses = linker.profiles.models.senses(usage.name)
    if others := [sense.long_form for sense in senses if sense.gene_id == NO_GENE and sense.long_form]:
        yield f"Elsewhere it also stands for {', '.join(others[:3])}."
