"""`learn`: a new bundle from the articles in a store."""

from dataclasses import replace

from genonym.bundle import Bundle
from genonym.corpora import name_pair
from genonym.curation import Review
from genonym.errors import InputError
from genonym.extractors.models import ExtractorModels
from genonym.home import EXTRACTORS, GENE_MODELS
from genonym.progress import Report, no_report
from genonym.stages import Stages
from genonym.store import Store, decisions, queries, similar
from genonym.training.extractors import relearn_extractors
from genonym.training.gene_models import train_gene_models
from genonym.training.seeds import Seeds
from genonym.training.similarity import find_similar_names

SAMPLE_DOCUMENTS = 50_000


def learn_bundle(store: Store, bundle: Bundle, seeds: Seeds, report: Report = no_report) -> Bundle:
    """The tagger and the reference stay as they are in `bundle`. Similar names go straight into the store."""
    with store.read() as connection:
        passages = queries.sample_passages(connection, SAMPLE_DOCUMENTS)
        decided, feedback = decisions.current(connection).values(), decisions.all_feedback(connection)
        unsampled = {given.doc_id for given in feedback} - {passage.document.id for passage in passages}
        passages += queries.passages(connection, sorted(unsampled))
    if not passages:
        raise InputError("the store holds no article that names a gene; `genonym run` mines some")
    reviewed = {name_pair(d.name, d.partner): d.verdict is Review.ACCEPTED for d in decided if d.partner}
    seeds = replace(seeds, given={**reviewed, **seeds.given})
    stages = Stages(bundle)
    extractors = relearn_extractors(stages, passages, bundle.open(EXTRACTORS, ExtractorModels.from_json), seeds, report)
    genes = train_gene_models(
        passages, stages.reference, stages.candidates, feedback=feedback, old=stages.gene_models, report=report
    )
    report("Comparing contexts", 0.0)
    names = find_similar_names(passages)
    with store.write() as connection:
        similar.replace_all(connection, names)
    return bundle.replacing(EXTRACTORS, extractors.to_json()).replacing(GENE_MODELS, genes)
