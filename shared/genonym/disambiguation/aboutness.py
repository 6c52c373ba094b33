"""How surely a document is about each gene that its mentions may mean."""

from collections import Counter
from collections.abc import Iterator, Sequence

from genonym.records import Mention

_MAX_NAMES = 5
# Among documents that surely name a gene, those that name it often come first. It never crosses a round threshold.
_FREQUENCY_SHARE = 0.05


def genes_of_document(mentions: Sequence[Mention]) -> Iterator[tuple[int, float, list[str]]]:
    """Each candidate's Gene ID, its score, and the names that may mean it, the commonest first."""
    probabilities: dict[int, float] = {}
    names: dict[int, dict[str, int]] = {}
    for (name, candidates), count in Counter((mention.text, mention.candidates) for mention in mentions).items():
        for gene_id, probability in candidates:
            probabilities[gene_id] = max(probability, probabilities.get(gene_id, 0.0))
            counts = names.setdefault(gene_id, {})
            counts[name] = counts.get(name, 0) + count
    for gene_id, counts in sorted(names.items()):
        tenths = min(int(probabilities[gene_id] * 10), 9) / 10
        often = 1 - 1 / sum(counts.values()) ** 0.5
        score = tenths + (probabilities[gene_id] - tenths) * (1 - 10 * _FREQUENCY_SHARE) + _FREQUENCY_SHARE * often
        ranked = sorted(counts, key=counts.__getitem__, reverse=True)[:_MAX_NAMES]
        yield gene_id, round(score, 4), [" ".join(name.split()) for name in ranked]
