"""Trains the linker's two networks, from labelled corpora and from articles whose definitions are taken away."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from operator import not_
from typing import NamedTuple

import numpy as np

from genonym.curation import OwnNames
from genonym.disambiguation.candidates import Candidates
from genonym.disambiguation.gene_models import NO_GENE
from genonym.disambiguation.linker import Linker, Reading
from genonym.disambiguation.ranker import LinkerModels, Network
from genonym.disambiguation.species import SpeciesSigns
from genonym.errors import InputError
from genonym.passage import Passage
from genonym.progress import Report, reporting
from genonym.readers.pubtator import Label, LabelledDocument
from genonym.records import Mention, MentionType
from genonym.reference import Gene, Reference
from genonym.stages import Stages
from genonym.text.names import name_key
from genonym.training.networks import Question, Shape, fit_network
from genonym.training.senses import defined_symbols, without_definition

_GENE_NETWORK = Shape(width=32, members=4, epochs=30, decay=0.1)
# A few hundred articles name several species, so this one is small, and no article may pose many questions.
_SPECIES_NETWORK = Shape(width=8, members=6, epochs=12, decay=1.0)
_MAX_SPECIES_QUESTIONS = 24
_LESSER_STEP = 4
_MIN_QUESTIONS = 50
_UNTRAINED = Network(*(np.zeros(0, np.float32),) * 3)

Names = dict[str, dict[int, int]]


class _Example(NamedTuple):
    passage: Passage
    labels: list[Label]


class Trial(NamedTuple):
    """Articles, and stages whose gene models have seen neither them nor the corpus: one for each reference."""

    unseen: Sequence[Passage]
    stages: Sequence[Stages]


def train_linker(
    trials: Sequence[Trial], corpus: Sequence[LabelledDocument], seed: int, report: Report
) -> LinkerModels:
    """The first of a trial's stages has the fullest reference, which tells what the labels mean."""
    full = trials[0].stages[0]
    species = _fit(_species_questions(_tagged(corpus, full), full.reference), seed, _SPECIES_NETWORK)
    questions: list[Question] = []
    for fold, trial in enumerate(reporting(trials, "Posing questions", report)):
        is_in_fold = [sum(entry.document.id.encode()) % len(trials) == fold for entry in corpus]
        # What annotators give to a name is known only from other documents, as it will be for a new one.
        names = labelled_names(compress(corpus, map(not_, is_in_fold)), full.reference)
        for number, stages in enumerate(trial.stages):
            linker = Linker(stages.reference, OwnNames(), stages.gene_models, LinkerModels(_UNTRAINED, species, names))
            for example in _tagged(compress(corpus, is_in_fold), stages):
                questions += _gene_questions(example, linker.read(example.passage), full)
            questions += _sense_questions(trial.unseen[:: _LESSER_STEP if number else 1], stages, linker, full)
    return LinkerModels(_fit(questions, seed, _GENE_NETWORK), species, labelled_names(corpus, full.reference))


def _fit(questions: Iterable[Question], seed: int, shape: Shape) -> Network:
    if len(questions := list(questions)) < _MIN_QUESTIONS:
        raise InputError("the corpora have too few labels with Gene IDs, or too few articles that name several species")
    return fit_network(questions, shape, seed)


def _tagged(corpus: Iterable[LabelledDocument], stages: Stages) -> Iterator[_Example]:
    examples = (_Example(stages.tag([entry.document], gated=False)[0], entry.labels) for entry in corpus)
    return (example for example in examples if example.passage.mentions)


def labelled_names(corpus: Iterable[LabelledDocument], reference: Reference) -> Names:
    concepts = Candidates(reference, OwnNames()).concepts
    seen: set[tuple[str, int, str]] = set()
    for entry in corpus:
        text = entry.document.text
        for label in entry.labels:
            meant = {concepts.of(gene).id for gene in _genes([label], reference)}
            if len(meant) == 1 or label.type == MentionType.FAMILY:
                seen.add((name_key(text[label.start : label.end]), min(meant, default=NO_GENE), entry.document.id))
    counts: dict[str, Counter[int]] = defaultdict(Counter)
    for key, gene_id, _ in sorted(seen):
        counts[key][gene_id] += 1
    return {key: dict(found) for key, found in counts.items() if key}


def _genes(labels: Iterable[Label], reference: Reference) -> list[Gene]:
    gene_ids = (gene_id for label in labels if label.type == MentionType.GENE for gene_id in label.gene_ids)
    return list(filter(None, map(reference.gene, gene_ids)))


def _labels_at(example: _Example, mentions: Sequence[Mention]) -> list[Label]:
    return [label for label in example.labels if any(m.start < label.end and label.start < m.end for m in mentions)]


def _gene_questions(example: _Example, reading: Reading, full: Stages) -> Iterator[Question]:
    reference, concepts = full.reference, full.candidates.concepts
    for usage, options in reading.options.items():
        labels = _labels_at(example, usage.mentions)
        genes = _genes(labels, reference)
        is_gene_not_loaded = not genes and any(label.gene_ids for label in labels if label.type == MentionType.GENE)
        if options and not is_gene_not_loaded:
            meant = {concept.id for gene in genes for concept in (concepts.of(gene), *reference.homologs(gene))}
            yield Question(
                [option.row for option in options], [option.candidate.concept.id in meant for option in options]
            )


def _species_questions(examples: Iterable[_Example], reference: Reference) -> Iterator[Question]:
    for example in examples:
        signs = SpeciesSigns(example.passage)
        if len(signs.candidates) == 1:
            continue
        mentions = example.passage.mentions
        asked = {
            (mention.text, place, meant): None
            for mention, place in zip(mentions, signs.places(mentions), strict=True)
            if (meant := frozenset(gene.tax_id for gene in _genes(_labels_at(example, [mention]), reference)))
        }
        questions = [
            Question([signs.row(place, s)], [s in meant]) for _, place, meant in asked for s in signs.candidates
        ]
        yield from random.Random(0).sample(questions, min(len(questions), _MAX_SPECIES_QUESTIONS))


def _sense_questions(passages: Iterable[Passage], stages: Stages, linker: Linker, full: Stages) -> Iterator[Question]:
    for passage in passages:
        for defined in dict.fromkeys(defined_symbols(passage, full.reference, full.candidates)):
            hidden = without_definition(passage.document, defined)
            # A definition that stands is a question too, if its long form is unlisted.
            standing = [] if stages.candidates.listed(defined.long_form) else [passage.document]
            for shown in stages.tag([hidden, *standing], gated=False):
                if defined.symbol in shown.names:
                    reading = linker.read(shown)
                    if options := reading.options.get(reading.usages[defined.symbol][0]):
                        right = [option.candidate.concept.id == defined.gene_id for option in options]
                        yield Question([option.row for option in options], right)
