"""Writes a trained tagger network as ONNX, with its vocabulary in the file's metadata."""

import json
import logging
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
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
        spelled = _sum_slots(self.spellings(word_spellings.T), self.spellings.step)
        marks = _sum_slots(nn.functional.embedding(token_marks.T, self.network.marks), 1.0)
        return as_scores(*self.network.score(torch.cat((vectors, spelled), dim=1), marks, token_words, None))


def _sum_slots(slots: Tensor, scale: float) -> Tensor:
    """ONNX Runtime multiplies by a row of ones several times faster than it sums."""
    return (torch.full((1, slots.shape[0]), scale) @ slots.flatten(1)).view(-1, slots.shape[2])


def export_onnx(network: Network, vocabulary: Sequence[str], path: Path) -> None:
    words, tokens = torch.export.Dim("words"), torch.export.Dim("tokens")
    shapes = ((20, VECTOR_SLOTS), (20, SPELLING_SLOTS), (30,), (30, PLACES + 1))
    for chatty in ("torch.onnx", None):
        logging.getLogger(chatty).setLevel(logging.ERROR)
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
    with tempfile.TemporaryDirectory() as folder:
        exact, quantised = Path(folder, "exact.onnx"), Path(folder, "quantised.onnx")
        onnx.save(program.model_proto, exact)
        # Activations are scaled by the range of each call; a call is one document, so batches change nothing.
        # Seven-bit weights cannot overflow on CPUs without VNNI.
        quantize_dynamic(exact, quantised, op_types_to_quantize=["MatMul"], per_channel=True, reduce_range=True)
        model = onnx.load(quantised)
    _quantise_before_windows(model.graph)
    # The exporter notes each node's stack trace, with the paths of the machine that trained it.
    graph = model.graph
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.value_info, *graph.initializer):
        part.ClearField("metadata_props")
    onnx.helper.set_model_props(model, {"format": str(FORMAT_VERSION), "vocabulary": json.dumps(list(vocabulary))})
    with replacing(path) as scratch:
        scratch.write_bytes(model.SerializeToString())


def _quantise_before_windows(graph: onnx.GraphProto) -> None:
    """Turn gather, reshape, quantise into quantise, gather, reshape: the same bytes from a third of the numbers."""
    nodes = list(graph.node)
    producers = {output: node for node in nodes for output in node.output}
    for quantise in [node for node in nodes if node.op_type == "DynamicQuantizeLinear"]:
        reshape = producers[quantise.input[0]]
        if reshape.op_type == "Reshape" and (gather := producers[reshape.input[0]]).op_type == "Gather":
            quantise.input[0], gather.input[0] = gather.input[0], f"{gather.output[0]}_bytes"
            reshape.output[0], quantise.output[0] = quantise.output[0], gather.input[0]
            nodes.remove(quantise)
            nodes.insert(nodes.index(gather), quantise)
    graph.ClearField("value_info")
    graph.ClearField("node")
    graph.node.extend(nodes)
