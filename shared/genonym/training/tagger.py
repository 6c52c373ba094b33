"""Trains the tagger: word vectors, then large teachers on the corpora, then a small student on what they label."""

import hashlib
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from genonym.errors import InputError
from genonym.files import write_arrays
from genonym.progress import Report, no_report
from genonym.readers.pubtator import LabelledDocument
from genonym.records import Document
from genonym.reference import Reference
from genonym.tagging.decoding import OUTSIDE
from genonym.tagging.features import FeatureReader
from genonym.tagging.lexicon_marks import LexiconMarker
from genonym.training.consensus import unmark_slips
from genonym.training.examples import Example, Noise, corpus_examples, group_by_tokens, unlabelled_example
from genonym.training.fitting import BATCH_TOKENS, fit, predict
from genonym.training.network import Network, Shape
from genonym.training.onnx_export import export_onnx
from genonym.training.vectors import train_vectors

Arrays = dict[str, NDArray[Any]]

TEACHER = Shape(width=256, early=(1, 2), late=(1, 2), dropout=0.25, light=False)
STUDENT = Shape(width=96, early=(1, 2, 4), late=(1,), dropout=0.05, light=True)


@dataclass(frozen=True, slots=True)
class Recipe:
    """`epochs` counts passes over the main corpora; the auxiliary ones get a third as many."""

    teachers: int = 3
    epochs: int = 12
    student_passes: int = 3
    vector_epochs: int = 8
    seed: int = 0


@dataclass(frozen=True, slots=True)
class Material:
    """Training draws on each of the `references` in turn, so that the tagger works with any; the fullest is last."""

    main: Sequence[Sequence[LabelledDocument]]
    auxiliary: Sequence[Sequence[LabelledDocument]]
    unlabelled: Sequence[Document]
    references: Sequence[Reference]


class TaggerTraining:
    """Vectors and teachers are kept in `checkpoints`, so that an interrupted training goes on where it stopped."""

    def __init__(self, material: Material, recipe: Recipe, checkpoints: Path, report: Report = no_report) -> None:
        self._material, self._recipe, self._checkpoints, self._report = material, recipe, checkpoints, report
        self._main = [example for corpus in material.main for example in corpus_examples(corpus, 0)]
        if not any((example.targets[:, OUTSIDE] == 0).any() for example in self._main):
            raise InputError("the corpora have no labels of type Gene or FamilyName")
        conventions = enumerate(material.auxiliary, start=1)
        self._auxiliary = [example for number, corpus in conventions for example in corpus_examples(corpus, number)]
        self._markers = [LexiconMarker(reference) for reference in material.references]

    def run(self, output: Path) -> None:
        # The layers are too small for threads to help, and one thread gives the same model every time.
        torch.set_num_threads(1)
        recipe, texts = self._recipe, self._texts()
        digest = _digest("\n".join(texts), recipe.vector_epochs, recipe.seed)
        vectors = self._kept(f"vectors-{digest}", partial(self._learn_vectors, texts))
        vocabulary, rows = str(vectors["words"]).split("\n"), torch.from_numpy(vectors["rows"])
        reader = FeatureReader(vocabulary)

        labels = b"".join(example.targets.tobytes() for example in (*self._main, *self._auxiliary))
        lexicons = [len(reference.key_hashes) for reference in self._material.references]
        digest = _digest(
            digest, labels, lexicons, len(self._main), len(self._material.auxiliary), TEACHER, recipe.epochs
        )
        teachers = [self._teacher(number, digest, rows, reader) for number in range(1, recipe.teachers + 1)]
        taught = self._label(teachers, reader, digest) if teachers else []
        unmark_slips(taught, self._material.references[-1])
        examples = self._mix(recipe.seed, (taught, recipe.student_passes, 1.0))
        export_onnx(self._fit("Student", STUDENT, examples, rows, reader, recipe.seed), vocabulary, output)

    def _texts(self) -> list[str]:
        material, reference = self._material, self._material.references[-1]
        labelled = (entry.document for corpus in (*material.main, *material.auxiliary) for entry in corpus)
        texts = {document.id: document.text for document in (*material.unlabelled, *labelled)}
        return [*texts.values(), *sorted(set(map(reference.summary, reference.genes())) - {""})]

    def _learn_vectors(self, texts: list[str]) -> Arrays:
        report = partial(self._report, "Word vectors")
        vectors = train_vectors(texts, epochs=self._recipe.vector_epochs, seed=self._recipe.seed, report=report)
        return {"words": np.array("\n".join(vectors.words)), "rows": vectors.rows}

    def _teacher(self, number: int, digest: str, rows: torch.Tensor, reader: FeatureReader) -> Network:
        def train() -> Arrays:
            seed = self._recipe.seed + number
            network = self._fit(f"Teacher {number}", TEACHER, self._mix(seed), rows, reader, seed)
            return {name: weights.numpy() for name, weights in network.state_dict().items()}

        weights = self._kept(f"teacher-{number}-{digest}", train)
        network = Network(TEACHER, rows, 1 + len(self._material.auxiliary))
        network.load_state_dict({name: torch.from_numpy(array) for name, array in weights.items()})
        return network.eval()

    def _label(self, teachers: list[Network], reader: FeatureReader, digest: str) -> list[Example]:
        known = {entry.document.id for corpus in self._material.main for entry in corpus}
        examples = [unlabelled_example(document) for document in self._material.unlabelled if document.id not in known]
        examples = [example for example in examples if example.words]

        def label() -> Arrays:
            scores: list[NDArray[np.float16]] = []
            for group in group_by_tokens(examples, BATCH_TOKENS):
                features = [reader.read(example.words, example.spaced, self._markers[-1]) for example in group]
                scores += (part.astype(np.float16) for part in predict(teachers, features))
                self._report("Labelling", len(scores) / len(examples))
            return {"scores": np.concatenate(scores)}

        if not examples:
            return []
        lengths = [len(example.words) for example in examples]
        scores = self._kept(f"labels-{_digest(digest, len(teachers), lengths)}", label)["scores"]
        parts = np.split(scores, np.cumsum(lengths)[:-1])
        return [replace(example, targets=part) for example, part in zip(examples, parts, strict=True)]

    def _mix(self, seed: int, *more: tuple[Sequence[Example], int, float]) -> list[Example]:
        """Shuffle and interleave all passes. The auxiliary corpora end early, to give the main ones the last word."""
        draw = random.Random(seed).random
        epochs = self._recipe.epochs
        sets = ((self._main, epochs, 1.0), (self._auxiliary, -(-epochs // 3), 0.9), *more)
        timed = [
            (end * (number + draw()) / passes, example)
            for examples, passes, end in sets
            for number in range(passes)
            for example in examples
        ]
        return [example for _, example in sorted(timed, key=lambda item: item[0])]

    def _fit(
        self, step: str, shape: Shape, examples: list[Example], rows: torch.Tensor, reader: FeatureReader, seed: int
    ) -> Network:
        torch.manual_seed(seed)
        network = Network(shape, rows, 1 + len(self._material.auxiliary))
        fit(network, examples, Noise(reader, self._markers, seed), partial(self._report, step))
        return network

    def _kept(self, name: str, compute: Callable[[], Arrays]) -> Arrays:
        path = self._checkpoints / f"{name}.npz"
        if not path.exists():
            write_arrays(path, compute())
        with np.load(path) as arrays:
            return dict(arrays)


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]
