"""The tagger's network: word features, dilated convolutions, and a look at the word's other occurrences."""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from genonym.tagging.decoding import TAGS
from genonym.tagging.features import HASH_ROWS, IDENTITY_SLOTS, MARK_ROWS, SPELLING_SLOTS, VECTOR_SLOTS

SPELLING_WIDTH = 64
# Documents in a batch stand in one row, this many masked tokens apart, so no convolution reaches across.
GAP = 8
RECURRENT_STRETCH = 128


@dataclass(frozen=True, slots=True)
class Shape:
    """Occurrences of a word are pooled between the `early` and the `late` convolutions, given by dilation.

    A `light` network has no LSTM and no layer normalisation, which cost ONNX Runtime more than the convolutions.
    """

    width: int
    early: tuple[int, ...]
    late: tuple[int, ...]
    dropout: float
    light: bool


class Batch(NamedTuple):
    """`Features` of several documents; `mask` is 0 in the gaps between them."""

    word_vectors: Tensor
    word_spellings: Tensor
    token_words: Tensor
    token_marks: Tensor
    mask: Tensor


class Convolution(nn.Module):
    def __init__(self, shape: Shape, dilation: int) -> None:
        super().__init__()
        self.dilation = dilation
        self.norm = _norm(shape)
        self.linear = nn.Linear(3 * shape.width, shape.width)

    def forward(self, states: Tensor, mask: Tensor | None) -> Tensor:
        normal = _masked(self.norm(states).to(states.dtype), mask)
        padded = functional.pad(normal, (0, 0, self.dilation, self.dilation))
        if mask is None:
            # One gather is the quickest form in ONNX Runtime, and three slices are the quickest to train.
            rows = torch.arange(states.shape[0])[:, None] + self.dilation * torch.arange(3)
            window = functional.embedding(rows, padded).flatten(1)
        else:
            window = torch.cat((padded[: -2 * self.dilation], normal, padded[2 * self.dilation :]), dim=1)
        return functional.relu(self.linear(window))


class Network(nn.Module):
    """Convention 0 is the one that ships; the others only teach the shared layers."""

    def __init__(self, shape: Shape, vectors: Tensor, conventions: int) -> None:
        super().__init__()
        self.shape = shape
        self.vectors = vectors
        self.spellings = nn.Parameter(0.05 * torch.randn(HASH_ROWS, SPELLING_WIDTH))
        self.marks = nn.Parameter(0.1 * torch.randn(MARK_ROWS, shape.width))
        self.word_hidden = nn.Linear(VECTOR_SLOTS * vectors.shape[1] + SPELLING_WIDTH, shape.width)
        self.word_output = nn.Linear(shape.width, shape.width)
        self.early = nn.ModuleList(Convolution(shape, dilation) for dilation in shape.early)
        self.recurrent = None if shape.light else nn.LSTM(shape.width, shape.width // 2, bidirectional=True)
        self.pooled_norm = _norm(shape)
        self.pooled = nn.Linear(shape.width, shape.width)
        self.late = nn.ModuleList(Convolution(shape, dilation) for dilation in shape.late)
        self.norm = _norm(shape)
        self.heads = nn.Linear(shape.width, 1 + conventions * TAGS)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Tag logits by token and convention, and each token's logit of being a family's name."""
        vectors, spellings, marks = self.vectors[batch.word_vectors], batch.word_spellings, batch.token_marks
        kept = None
        if self.training:
            rates = torch.tensor([0.4] * IDENTITY_SLOTS + [0.15] * (SPELLING_SLOTS - IDENTITY_SLOTS))
            kept = (torch.rand(spellings.shape) > rates) / (1 - rates)
            vectors = vectors * (torch.rand(len(vectors), VECTOR_SLOTS, 1) > 0.05)
        spelled = functional.embedding_bag(spellings, self.spellings, mode="sum", per_sample_weights=kept)
        marked = torch.zeros(len(marks), MARK_ROWS).scatter_(1, marks, 1.0) @ self.marks
        return self.score(torch.cat((vectors.flatten(1), spelled), dim=1), marked, batch.token_words, batch.mask)

    def score(self, words: Tensor, marks: Tensor, token_words: Tensor, mask: Tensor | None) -> tuple[Tensor, Tensor]:
        hidden = self.word_hidden(self._drop(words))
        states = (hidden + self.word_output(functional.relu(hidden))).index_select(0, token_words) + marks
        for convolution in self.early:
            states = states + self._drop(convolution(states, mask))
        if self.recurrent:
            stretches = _masked(states, mask).view(-1, RECURRENT_STRETCH, self.shape.width).transpose(0, 1)
            states = states + self._drop(self.recurrent(stretches)[0].transpose(0, 1).flatten(0, 1))
        counted = _masked(functional.pad(states, (0, 1), value=1.0), mask).float()
        sums = counted.new_zeros(words.shape[0], counted.shape[1]).index_add(0, token_words, counted)
        pooled = functional.relu(self.pooled(self.pooled_norm(sums[:, :-1] / sums[:, -1:].clamp(min=1))))
        states = states + self._drop(pooled.index_select(0, token_words))
        for convolution in self.late:
            states = states + self._drop(convolution(states, mask))
        logits = self.heads(self.norm(states)).float()
        # Each other convention is a correction to the main one, so its examples train the main head too.
        main, others = logits[:, None, 1 : 1 + TAGS], logits[:, 1 + TAGS :].unflatten(1, (-1, TAGS))
        return torch.cat((main, main + others), dim=1), logits[:, 0]

    def _drop(self, states: Tensor) -> Tensor:
        if not self.training:
            return states
        # Drawing a number for every cell would cost more than the layer, so rows are drawn from a few masks.
        masks = (torch.rand(128, states.shape[1]) > self.shape.dropout) / (1 - self.shape.dropout)
        return states * masks.to(states.dtype)[torch.randint(128, (len(states),))]


def _norm(shape: Shape) -> nn.Module:
    return nn.Identity() if shape.light else nn.LayerNorm(shape.width)


def _masked(states: Tensor, mask: Tensor | None) -> Tensor:
    return states if mask is None else states * mask.to(states.dtype)
