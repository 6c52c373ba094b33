"""Trains a model for every gene and non-gene sense, without manual work (Podowski et al., 2004)."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from genonym.curation import Feedback
from genonym.disambiguation.candidates import Candidates, Way
from genonym.disambiguation.gene_models import NO_GENE, GeneModels, Model, Sense, Vocabulary, pack_gene_models
from genonym.passage import Passage
from genonym.progress import Report, no_report, reporting
from genonym.reference import Gene, NameKind, Reference
from genonym.text.names import loose_key, name_key
from genonym.text.tokens import rough_words
from genonym.training.bayes import MAX_TERMS, BayesFitter, Terms
from genonym.training.senses import defined_symbols

# The paper's limit: an article that gene2pubmed links to more genes is a survey, and about none of them.
MAX_GENES_OF_ARTICLE = 20

_MAX_WORDS = 1 << 16
_MIN_WORD_TEXTS = 3
_MAX_TEXTS = 100
_MIN_SENSE_ARTICLES = 3
_OTHER_SENSES = ""
_LONGEST_SHARED_NAME = 10
_MAX_TEXT_LENGTH = 5000

Senses = list[tuple[str, Sense, Model | None]]


def train_gene_models(
    passages: Sequence[Passage],
    reference: Reference,
    candidates: Candidates,
    *,
    feedback: Iterable[Feedback] = (),
    old: GeneModels | None = None,
    report: Report = no_report,
) -> bytes:
    """With `old`, its vocabulary stays, and each new model is blended with the old one by their numbers of texts."""
    vocabulary = old.vocabulary if old else _vocabulary(passages)
    texts = _Texts(passages, vocabulary, reference, candidates)
    texts.add_linked_articles()
    texts.add_naming_articles(report)
    texts.add_feedback(feedback)
    texts.add_descriptions(only_where_new=old.rows if old else {})
    fitter = BayesFitter(texts.background())
    draw = random.Random(0)

    def fit(own: Sequence[int], rivals: Sequence[int], refuted: Sequence[int] = ()) -> Model:
        positives = own[:_MAX_TEXTS]
        chosen = (*draw.sample(rivals, min(len(rivals), _MAX_TEXTS)), *texts.draw_on_genes(len(positives), own, draw))
        negatives = [*refuted, *sorted(set(chosen).difference(own, refuted))]
        return fitter.fit([texts.terms[number] for number in positives], [texts.terms[number] for number in negatives])

    genes = {
        gene.id: fit(list(texts.of_gene[gene]), texts.of_rivals(gene), texts.refuted[gene])
        for gene in reporting(sorted(gene for gene, own in texts.of_gene.items() if own), "Fitting gene models", report)
    }
    senses = [
        (symbol, sense, fit(articles, texts.of_name(symbol)) if sense.gene_id == NO_GENE else None)
        for symbol, sense, articles in texts.senses()
    ]
    if old:
        genes, senses = _blend_all(old, genes, senses)
    return pack_gene_models(vocabulary, genes, senses, candidates.is_approved)


class _Texts:
    """Numbers every training text, and knows which are about which gene or sense. The surest come first."""

    def __init__(
        self, passages: Sequence[Passage], vocabulary: Vocabulary, reference: Reference, candidates: Candidates
    ) -> None:
        self._passages, self._vocabulary = passages, vocabulary
        self._reference, self._candidates = reference, candidates
        self._numbers = {passage.document.id: number for number, passage in enumerate(passages)}
        self._on_genes = [number for number, passage in enumerate(passages) if passage.mentions]
        self._defining: dict[tuple[str, int, str], list[tuple[int, str]]] = defaultdict(list)
        self.terms = [self._read(passage.text) for passage in passages]
        self.of_gene: dict[Gene, dict[int, None]] = defaultdict(dict)
        self.refuted: dict[Gene, list[int]] = defaultdict(list)

    def add_linked_articles(self) -> None:
        pmids = {int(doc_id): number for doc_id, number in self._numbers.items() if doc_id.isdecimal()}
        links = list(self._reference.genes_of_articles(pmids))
        sizes = Counter(pmid for pmid, _ in links)
        for pmid, gene in links:
            if sizes[pmid] <= MAX_GENES_OF_ARTICLE:
                self.of_gene[self._candidates.concepts.of(gene)][pmids[pmid]] = None

    def add_naming_articles(self, report: Report) -> None:
        """Those that name a gene unambiguously, or define a symbol. Those that name it most come first."""
        naming: list[tuple[int, int, Gene]] = []
        for number, passage in enumerate(reporting(self._passages, "Finding training texts", report)):
            for name, mentions in passage.names.items():
                if mentions[0].score and (gene := self._only_meaning(name)):
                    naming.append((-len(mentions), number, gene))
            for symbol, long_form, gene_id in defined_symbols(passage, self._reference, self._candidates):
                self._defining[symbol, gene_id, name_key(long_form) if gene_id else loose_key(long_form)].append(
                    (number, long_form)
                )
                if gene := self._reference.gene(gene_id):
                    naming.append((-len(passage.names.get(symbol, ())), number, gene))
        for _, number, gene in sorted(naming):
            self.of_gene[gene][number] = None

    def add_feedback(self, feedback: Iterable[Feedback]) -> None:
        for doc_id, gene_id, is_about in feedback:
            if (number := self._numbers.get(doc_id)) is None or not (gene := self._reference.gene(gene_id)):
                continue
            concept = self._candidates.concepts.of(gene)
            if is_about:
                self.of_gene[concept] = {number: None} | self.of_gene[concept]
            else:
                self.of_gene[concept].pop(number, None)
                self.refuted[concept].append(number)

    def add_descriptions(self, only_where_new: Mapping[int, int]) -> None:
        """Summaries and UniProt's function texts. A gene that has a model and no new article keeps that model."""
        for gene in self._reference.described_genes():
            concept = self._candidates.concepts.of(gene)
            if concept.id in only_where_new and not (self.of_gene.get(concept) or self.refuted.get(concept)):
                continue
            for text in filter(None, (self._reference.summary(gene), self._reference.function(gene))):
                self.of_gene[concept] = {len(self.terms): None} | self.of_gene[concept]
                self.terms.append(self._read(f"{gene.symbol} {gene.description} {text.partition('[provided by')[0]}"))

    def background(self) -> np.ndarray:
        counts = np.bincount(np.concatenate(self.terms), minlength=len(self._vocabulary.words))
        return (counts + 1) / (len(self.terms) + 1)

    def of_rivals(self, gene: Gene) -> list[int]:
        """The texts of the genes that share a name with it."""
        names = (listed.text for listed in self._reference.names(gene) if len(listed.text) <= _LONGEST_SHARED_NAME)
        owners = {listed.owner for name in names for listed in self._reference.find(name)}
        rivals = sorted(
            owner for owner in owners if isinstance(owner, Gene) and owner != gene and owner in self.of_gene
        )
        return [number for rival in rivals for number in self.of_gene[rival]]

    def of_name(self, symbol: str) -> list[int]:
        return [number for found in self._candidates.listed(symbol) for number in self.of_gene.get(found.concept, ())]

    def draw_on_genes(self, count: int, own: Sequence[int], draw: random.Random) -> list[int]:
        drawn = draw.sample(self._on_genes, min(2 * count + 1, len(self._on_genes)))
        taken = set(own)
        return [number for number in drawn if number not in taken][:count]

    def senses(self) -> Iterator[tuple[str, Sense, list[int]]]:
        """A symbol's rare non-gene senses are pooled as one."""
        pooled: dict[tuple[str, int, str], list[tuple[int, str]]] = defaultdict(list)
        for (symbol, gene_id, key), found in self._defining.items():
            pooled[symbol, gene_id, key if gene_id or len(found) >= _MIN_SENSE_ARTICLES else _OTHER_SENSES] += found
        for (symbol, gene_id, key), found in sorted(pooled.items()):
            articles = list(dict.fromkeys(number for number, _ in found))
            ((long_form, _),) = Counter(form for _, form in found).most_common(1)
            yield symbol, Sense(long_form if key else _OTHER_SENSES, gene_id, len(articles), -1), articles

    def _only_meaning(self, name: str) -> Gene | None:
        found = [candidate for candidate in self._candidates.listed(name) if candidate.way <= Way.WORD_ORDER]
        if not found or self._candidates.family(name):
            return None
        best, key = found[0], name_key(name)
        is_distinctive = len(key) > 4 or (len(key) > 2 and not key.isalpha())
        is_alone = len(found) == 1 or (best.listed.kind <= NameKind.FULL_NAME and best.prior - found[1].prior > 3)
        return best.concept if is_distinctive and is_alone else None

    def _read(self, text: str) -> Terms:
        return np.array(self._vocabulary.terms(rough_words(text[:_MAX_TEXT_LENGTH])), np.uint16)


def _vocabulary(passages: Sequence[Passage]) -> Vocabulary:
    counts = Counter(word for passage in passages for word in set(rough_words(passage.text.lower())))
    words = sorted(counts, key=lambda word: (-counts[word], word))
    kept = [word.decode() for word in words if counts[word] >= _MIN_WORD_TEXTS and not word.isdigit()]
    return Vocabulary(["", *kept[: _MAX_WORDS - 1]])


def _blend_all(old: GeneModels, genes: Mapping[int, Model], senses: Senses) -> tuple[dict[int, Model], Senses]:
    all_genes = {gene_id: old.model(row) for gene_id, row in old.rows.items()}
    all_genes |= {gene_id: _blend(all_genes.get(gene_id), model) for gene_id, model in genes.items()}
    known = {
        (symbol, sense.gene_id, name_key(sense.long_form)): (
            symbol,
            sense,
            old.model(sense.model) if sense.model >= 0 else None,
        )
        for symbol, sense in old.all_senses()
    }
    for symbol, sense, model in senses:
        _, before, old_model = known.get(
            key := (symbol, sense.gene_id, name_key(sense.long_form)), (symbol, sense, None)
        )
        known[key] = symbol, max(before, sense, key=lambda one: one.articles), model and _blend(old_model, model)
    return all_genes, [known[key] for key in sorted(known)]


def _blend(old: Model | None, new: Model) -> Model:
    """A small store must not wipe out what many articles have taught. The figures are those of the larger part."""
    if old is None or new.quality.positives >= old.quality.positives:
        return new
    share = new.quality.positives / (new.quality.positives + old.quality.positives)
    terms, places = np.unique(np.concatenate((old.terms, new.terms)), return_inverse=True)
    weights = np.bincount(places, np.concatenate((old.weights * (1 - share), new.weights * share)))
    kept = np.sort(np.argsort(-weights, kind="stable")[: 2 * MAX_TERMS])
    return Model(terms[kept], weights[kept].round().astype(np.uint8), old.quality)
