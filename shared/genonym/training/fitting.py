"""Fits one tagger network to examples, and labels text with fitted ones."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from genonym.tagging.features import Features
from genonym.training.examples import Example, Noise, group_by_tokens, join_features, join_targets
from genonym.training.network import Network

BATCH_TOKENS = 3000
_WARM_UP = 0.03
_FAMILY_WEIGHT = 0.5
_LEARNING_RATE = 3e-3


def fit(network: Network, examples: Sequence[Example], noise: Noise, on_step: Callable[[float], None]) -> None:
    """One pass over `examples`, in their order; `on_step` is told the share that is done."""
    groups = list(group_by_tokens(examples, BATCH_TOKENS))
    optimizers = _optimizers(network)
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: _rate_factor((step + 1) / (len(groups) + 1)))
        for optimizer in optimizers
    ]
    network.train()
    for step, group in enumerate(groups, start=1):
        batch = join_features([noise.features(example) for example in group])
        with _fast_arithmetic():
            tags, families = network(batch)
        real = batch.mask[:, 0]
        _loss(tags[real], families[real], group).backward()  # type: ignore[no-untyped-call]
        for optimizer, schedule in zip(optimizers, schedules, strict=True):
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
        on_step(step / len(groups))
    network.eval()


def predict(networks: Sequence[Network], documents: Sequence[Features]) -> list[NDArray[np.float32]]:
    """Each document's scores under the main convention, averaged over the networks."""
    batch = join_features(documents)
    with torch.inference_mode(), _fast_arithmetic():
        outputs = [network(batch) for network in networks]
    scores = torch.stack([as_scores(tags, families) for tags, families in outputs]).mean(dim=0)[batch.mask[:, 0]]
    return np.split(scores.numpy(), np.cumsum([len(features.token_words) for features in documents])[:-1])


def as_scores(tags: Tensor, families: Tensor) -> Tensor:
    return torch.cat((tags[:, 0].softmax(dim=1), families.sigmoid()[:, None]), dim=1)


def _loss(tags: Tensor, families: Tensor, examples: Sequence[Example]) -> Tensor:
    tag_targets, family_targets, conventions = join_targets(examples)
    known = family_targets >= 0
    tag_loss = functional.cross_entropy(tags[torch.arange(len(tags)), conventions], tag_targets, reduction="sum")
    family_loss = functional.binary_cross_entropy_with_logits(families[known], family_targets[known], reduction="sum")
    return (tag_loss + _FAMILY_WEIGHT * family_loss) / BATCH_TOKENS


def _optimizers(network: Network) -> list[torch.optim.Optimizer]:
    hidden = ("early", "late", "pooled", "word_")
    named = dict(network.named_parameters())
    matrices = [named.pop(name) for name in list(named) if name.startswith(hidden) and named[name].ndim == 2]
    return [
        torch.optim.Muon(matrices, lr=_LEARNING_RATE, weight_decay=0.1, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(named.values(), lr=_LEARNING_RATE, weight_decay=0.05, fused=True),
    ]


def _rate_factor(done: float) -> float:
    return min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))


def _fast_arithmetic() -> torch.autocast:
    """bfloat16 doubles the speed where the CPU has it, and is far slower where it must be emulated."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())
