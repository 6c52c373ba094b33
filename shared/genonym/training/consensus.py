"""Corrects the teachers' occasional slips by what they say about the same name in all other articles."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

import numpy as np

from genonym.reference import Reference
from genonym.tagging.decoding import OUTSIDE, TAGS, decode
from genonym.training.examples import Example

Words = tuple[str, ...]

_MIN_OCCURRENCES = 30
_MIN_TAGGED_SHARE = 0.2


def unmark_slips(examples: Sequence[Example], reference: Reference) -> None:
    """Unmark, in place, unlisted names that are frequent and seldom tagged: "SARS-CoV-2" in one article of ten."""
    spans = [decode(example.targets.astype(np.float32), example.words) for example in examples]
    tagged = Counter(
        tuple(example.words[span.first : span.last + 1])
        for example, found in zip(examples, spans, strict=True)
        for span in found
    )
    slips = {
        name
        for name, count in _count_untagged(examples, tagged.keys()).items()
        if count + tagged[name] >= _MIN_OCCURRENCES
        and tagged[name] < _MIN_TAGGED_SHARE * (count + tagged[name])
        and not reference.find(" ".join(name))
    }
    for example, found in zip(examples, spans, strict=True):
        for span in found:
            if tuple(example.words[span.first : span.last + 1]) in slips:
                example.targets[span.first : span.last + 1, :TAGS] = np.eye(TAGS)[OUTSIDE]


def _count_untagged(examples: Sequence[Example], names: Collection[Words]) -> Counter[Words]:
    lengths: dict[str, set[int]] = defaultdict(set)
    for name in names:
        lengths[name[0]].add(len(name))
    counts: Counter[Words] = Counter()
    for example in examples:
        for first in np.flatnonzero(example.targets[:, OUTSIDE] > 0.5).tolist():
            for length in lengths.get(example.words[first], ()):
                if (name := tuple(example.words[first : first + length])) in names:
                    counts[name] += 1
    return counts
