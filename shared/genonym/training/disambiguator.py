"""`train linker`: the gate, the gene models and the ranker, in the order in which they need each other."""

from collections.abc import Sequence

from genonym.bundle import Bundle
from genonym.home import GATE, GENE_MODELS, LINKER
from genonym.progress import Report, no_report, reporting
from genonym.readers.pubtator import LabelledDocument
from genonym.records import Document
from genonym.stages import Stages
from genonym.training.gate import train_gate
from genonym.training.gene_models import train_gene_models
from genonym.training.linker import Trial, train_linker

FOLDS = 5


def train_disambiguator(
    bundles: Sequence[Bundle],
    corpus: Sequence[LabelledDocument],
    texts: Sequence[Document],
    *,
    seed: int = 0,
    report: Report = no_report,
) -> dict[str, bytes]:
    """The files by name. The bundles differ in their references, and the first has the fullest.

    The ranker must learn how far to trust the gene models on texts that they have not seen. So they are trained
    once for each fold, without it and the corpus, and at last on all texts.
    """
    stages = Stages(bundles[0])
    labelled = {entry.document.id for entry in corpus}
    passages = [stages.tag([text], gated=False)[0] for text in reporting(texts, "Tagging", report)]
    unlabelled = [passage for passage in passages if passage.document.id not in labelled]
    trials = []
    for fold in range(FOLDS):
        seen = [passage for number, passage in enumerate(unlabelled) if number % FOLDS != fold]
        genes = train_gene_models(seen, stages.reference, stages.candidates, report=report)
        trials.append(
            Trial(unlabelled[fold::FOLDS], [Stages(bundle.replacing(GENE_MODELS, genes)) for bundle in bundles])
        )
    linker = train_linker(trials, corpus, seed, report).to_json()
    genes = train_gene_models(passages, stages.reference, stages.candidates, report=report)
    final = Stages(bundles[0].replacing(GENE_MODELS, genes).replacing(LINKER, linker))
    # A symbol that only the linker takes for a gene is too often none, and would hold the gate open.
    tagged = [passage.with_mentions([m for m in passage.mentions if m.score]) for passage in passages]
    gate = train_gate(list(map(final.disambiguate, reporting(tagged, "Linking", report))), seed)
    return {GATE: gate.to_json(), GENE_MODELS: genes, LINKER: linker}
