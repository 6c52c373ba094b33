"""Learns the gate as AZuRE does, from pools that keywords select, and sets it for recall."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from math import log

from genonym.passage import Passage
from genonym.tagging.gate import DECISIVE, MIN_LENGTH, SYMBOL, Gate
from genonym.text.tokens import rough_words

# The paper's query, its stoplist, and its estimate of how many articles are on no gene for each that is.
_GENE_WORD = re.compile(r"\b(?:[Gg]enes?|cDNA|mRNA)\b")
_STOP_WORD = re.compile(
    r"(?i)\b(?:genes?\b|genetic|protein|cDNA|mRNA|kinase|receptor|amino acid|encod|subunit|express|pathway|repress"
    r"|inhibit|transcript|onco(?:gene|protein))"
)
_MIN_OTHER_LENGTH = 500
OTHERS_FOR_EACH = 2.5

_MAX_LOST_SHARE = 0.005
_MIN_POOL = 200
_HELD_OUT_STEP = 4
_MIN_WORD_ARTICLES = 3
_SURE_NAME_SHARE = 0.7
_SCALE = 10


def train_gate(passages: Sequence[Passage], seed: int) -> Gate:
    """The passages were tagged and linked without a gate. With too few to measure its losses, the gate stays open."""
    passages = [passage for passage in passages if len(passage.text) >= MIN_LENGTH]
    seen = [passage for number, passage in enumerate(passages) if number % _HELD_OUT_STEP]
    on_genes, others = select_pools(seen, seed)
    with_genes = [p for p in passages[::_HELD_OUT_STEP] if any(mention.gene_id for mention in p.mentions)]
    if min(len(on_genes), len(with_genes)) < _MIN_POOL:
        return Gate({}, 0)
    weights = _weigh_names(seen, _naive_bayes(on_genes, others))
    scores = sorted(map(Gate(weights, 0).score, (passage.distinct_words for passage in with_genes)))
    return Gate(weights, min(scores[int(_MAX_LOST_SHARE * len(scores))], DECISIVE // 2))


def select_pools(passages: Sequence[Passage], seed: int) -> tuple[list[Passage], list[Passage]]:
    """Articles on genes and others, in the proportions of the real world."""
    on_genes = [passage for passage in passages if _GENE_WORD.search(passage.text)]
    others = [p for p in passages if len(p.text) >= _MIN_OTHER_LENGTH and not _STOP_WORD.search(p.text)]
    size, draw = min(len(on_genes), int(len(others) / OTHERS_FOR_EACH)), random.Random(seed)
    return draw.sample(on_genes, size), draw.sample(others, int(size * OTHERS_FOR_EACH))


def _naive_bayes(on_genes: Sequence[Passage], others: Sequence[Passage]) -> dict[bytes, int]:
    """Each word's log likelihood ratio, smoothed by one article of each kind in proportion."""
    in_genes, in_others = (Counter(word for p in pool for word in p.distinct_words) for pool in (on_genes, others))
    return {
        word: round(_SCALE * log((in_genes[word] + 1) / (in_others[word] / OTHERS_FOR_EACH + 1)))
        for word, count in (in_genes + in_others).items()
        if count >= _MIN_WORD_ARTICLES
    }


def _weigh_names(passages: Sequence[Passage], weights: dict[bytes, int]) -> dict[str, int]:
    """Beyond the paper, whose gate lost clinical articles: a word that is nearly always a name is decisive."""
    seen = Counter(word for passage in passages for word in passage.distinct_words)
    as_name = Counter(word for p in passages for word in {word for name in p.names for word in rough_words(name)})
    weighed = {
        word: DECISIVE if as_name[word] >= _SURE_NAME_SHARE * count else weights.get(word, 0)
        for word, count in sorted(seen.items())
        if count >= _MIN_WORD_ARTICLES
    }
    return {word.decode(): weight for word, weight in weighed.items() if weight or SYMBOL.fullmatch(word)}
