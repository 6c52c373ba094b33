"""Writes a trained tagger network as ONNX, with its vocabulary in the file's metadata."""

import json
import logging
import warnings
from collections.abc import Sequence
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from genonym.files import replacing
from genonym.tagging.features import SPELLING_SLOTS, VECTOR_SLOTS, Features
from genonym.tagging.lexicon_marks import PLACES
from genonym.tagging.tagger import FORMAT_VERSION
from genonym.training.fitting import as_scores
from genonym.training.network import Network


class _ByteTable(nn.Module):
    """A table kept as bytes. The rounding is done once, here, so results do not depend on the input's size."""

    def __init__(self, table: Tensor) -> None:
        super().__init__()
        self.step = float(table.abs().max()) / 127
        self.rows = nn.Buffer((table.detach() / self.step).round().to(torch.int8))

    def forward(self, rows: Tensor) -> Tensor:
        return nn.functional.embedding(rows, self.rows).float()


class _OneDocument(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network
        self.vectors, self.spellings = _ByteTable(network.vectors), _ByteTable(network.spellings)

    def forward(self, word_vectors: Tensor, word_spellings: Tensor, token_words: Tensor, token_marks: Tensor) -> Tensor:
        vectors = self.vectors(word_vectors).flatten(1) * self.vectors.step
        spelled = self.spellings(word_spellings.T).sum(dim=0) * self.spellings.step
        marks = nn.functional.embedding(token_marks.T, self.network.marks).sum(dim=0)
        return as_scores(*self.network.score(torch.cat((vectors, spelled), dim=1), marks, token_words, None))


def export_onnx(network: Network, vocabulary: Sequence[str], path: Path) -> None:
    words, tokens = torch.export.Dim("words"), torch.export.Dim("tokens")
    shapes = ((20, VECTOR_SLOTS), (20, SPELLING_SLOTS), (30,), (30, PLACES + 1))
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            _OneDocument(network).eval(),
            tuple(torch.zeros(shape, dtype=torch.int64) for shape in shapes),
            input_names=list(Features._fields),
            output_names=["scores"],
            dynamic_shapes=({0: words}, {0: words}, {0: tokens}, {0: tokens}),
            verbose=False,
        )
    assert program is not None
    model = program.model_proto
    # The exporter notes each node's stack trace, with the paths of the machine that trained it.
    graph = model.graph
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.value_info, *graph.initializer):
        part.ClearField("metadata_props")
    onnx.helper.set_model_props(model, {"format": str(FORMAT_VERSION), "vocabulary": json.dumps(list(vocabulary))})
    with replacing(path) as scratch:
        scratch.write_bytes(model.SerializeToString())
