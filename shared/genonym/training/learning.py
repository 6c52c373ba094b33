"""`learn`: a new bundle from the articles in a store."""

from dataclasses import replace

from genonym.bundle import Bundle
from genonym.corpora import name_pair
from genonym.curation import Review
from genonym.extractors.models import ExtractorModels
from genonym.home import EXTRACTORS
from genonym.progress import Report, no_report
from genonym.stages import Stages
from genonym.store import Store, decisions, queries, similar
from genonym.training.extractors import relearn_extractors
from genonym.training.seeds import Seeds
from genonym.training.similarity import find_similar_names

SAMPLE_DOCUMENTS = 50_000


def learn_bundle(store: Store, bundle: Bundle, seeds: Seeds, report: Report = no_report) -> Bundle:
    """The tagger and the reference stay as they are in `bundle`. Similar names go straight into the store."""
    with store.read() as connection:
        passages = queries.sample_passages(connection, SAMPLE_DOCUMENTS)
        decided = decisions.current(connection).values()
    reviewed = {name_pair(d.name, d.partner): d.verdict is Review.ACCEPTED for d in decided if d.partner}
    seeds = replace(seeds, given={**reviewed, **seeds.given})
    old = bundle.open(EXTRACTORS, ExtractorModels.from_json)
    new = relearn_extractors(Stages(bundle), passages, old, seeds, report)
    report("Comparing contexts", 0.0)
    names = find_similar_names(passages)
    with store.write() as connection:
        similar.replace_all(connection, names)
    return bundle.replacing(EXTRACTORS, new.to_json())
